#!/usr/bin/env python3
"""Install Jarnac Festival beside this file, then run it. It needs only Python.

python3 run.py             serve the site
python3 run.py COMMAND …   run any `jarnac` command
python3 run.py test …      run the tests
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


class CannotStart(Exception):
    pass


def both(french: str, english: str) -> str:
    """The translations are not installed yet."""
    return f"{french}\n{english}"


def succeeds(*command: object) -> bool:
    try:
        return subprocess.call([str(part) for part in command], cwd=ROOT, stdout=sys.stderr) == 0
    except OSError:
        return False


def make_environment() -> None:
    # An environment breaks when its folder is copied to another laptop, or its Python is removed.
    if (VENV / "made").exists() and succeeds(PYTHON, "-S", "-c", ""):
        return
    if not succeeds(PYTHON, "-c", "import pip") and not succeeds(
        sys.executable, "-m", "venv", "--clear", VENV
    ):
        raise CannotStart(
            both(
                f"Impossible de créer {VENV}. Sous Debian ou Ubuntu, installez python3-venv.",
                f"{VENV} could not be made. On Debian or Ubuntu, install python3-venv.",
            )
        )
    (VENV / "made").touch()


def install(requirements: str) -> None:
    stamp = VENV / f"installed-{requirements}"
    wanted = hashlib.sha256((ROOT / requirements).read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(
        both("Installation en cours, une ou deux minutes…", "Installing, a minute or two…"), file=sys.stderr
    )
    hurry = ["--retries=0", "--timeout=5"] if stamp.exists() else []
    if succeeds(
        PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", *hurry, "-r", requirements
    ):
        stamp.write_text(wanted)
    elif stamp.exists():
        french = "La mise à jour a échoué. Démarrage avec ce qui est déjà installé."
        print(both(french, "The update failed. Starting with what is installed."), file=sys.stderr)
    else:
        raise CannotStart(
            both(
                "L’installation a échoué. Le premier lancement demande une connexion à internet.",
                "The installation failed. The first start needs a connection to the internet.",
            )
        )


def run(arguments: list) -> int:  # type: ignore[type-arg]  # An old Python must get as far as the message.
    if sys.version_info < OLDEST_PYTHON:
        raise CannotStart(
            both(
                "Il faut Python 3.11 ou plus récent : https://www.python.org/downloads/",
                "Python 3.11 or later is needed: https://www.python.org/downloads/",
            )
        )
    make_environment()
    install("requirements.txt")
    command = [str(PYTHON), str(ROOT / "manage.py"), *(arguments or ["serve"])]
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        spread = "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"
        command = [str(PYTHON), "-m", "pytest", *spread, *arguments[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


def main() -> int:
    try:
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        return 130
    except CannotStart as error:
        print(error, file=sys.stderr)
        status = 1
    # A window opened by a double-click would close on its error.
    if status and os.name == "nt" and len(sys.argv) == 1 and sys.stdin.isatty():
        input(both("Appuyez sur Entrée pour fermer.", "Press Enter to close."))
    return status


if __name__ == "__main__":
    sys.exit(main())
