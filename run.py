#!/usr/bin/env python3
"""Install Jarnac Festival beside this file, then run it. It needs only Python.

python3 run.py                  serve the site
python3 run.py COMMAND …        run any `jarnac` command
python3 run.py install photos   add the reader of scoresheets' photos
python3 run.py test …           run the tests
python3 run.py --version        print the version, and install nothing
"""

import hashlib
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = "constraints.txt"
PHOTOS = "requirements-photos.txt"
OLDEST_PYTHON = (3, 11)
# The newest that Django supports. scripts/pin_versions.py checks that every pin has a wheel up to it.
NEWEST_PYTHON = (3, 14)
IN_A_HURRY = "--retries=0", "--timeout=5"
# What pip prints when it finds nothing to install, and when it gives up on a connection.
NOTHING_FITS = re.compile("No matching distribution|ResolutionImpossible")
CONNECTION_LOST = re.compile(r"Retry\(total=0|ReadTimeoutError|IncompleteRead|incomplete-download")


class CannotStart(Exception):
    pass


class NoConnection(CannotStart):
    pass


class NoWheel(CannotStart):
    pass


def both(french: str, english: str) -> str:
    """The translations are not installed yet."""
    return f"{french}\n{english}"


def named(version: tuple) -> str:  # type: ignore[type-arg]
    return ".".join(map(str, version[:2]))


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


def tell(french: str, english: str) -> None:
    print(both(french, english), file=sys.stderr)


def pip_complaint(*arguments: str) -> str:
    """What pip said if it failed, and nothing if it did not."""
    command = [str(PYTHON), "-m", "pip", *arguments, "-q", "--disable-pip-version-check", "--no-input"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, errors="replace")
    return (done.stderr.strip() or f"pip: {done.returncode}") if done.returncode else ""


def is_index_in_reach() -> bool:
    return not pip_complaint("index", "versions", "django", "--no-cache-dir", *IN_A_HURRY)


def install_wheels(*options: str) -> None:
    # Never from source: an organiser's laptop has no compiler.
    complaint = pip_complaint("install", "--only-binary=:all:", *options)
    if not complaint:
        return
    nothing_fits = NOTHING_FITS.search(complaint)
    # An index that is out of reach looks to pip like one that has no wheel.
    if CONNECTION_LOST.search(complaint) or (nothing_fits and not is_index_in_reach()):
        raise NoConnection(
            both(
                "L’installation a échoué. Le premier lancement demande une connexion à internet.",
                "The installation failed. The first start needs a connection to the internet.",
            )
        )
    if nothing_fits:
        raise NoWheel(f"{complaint}\n\n{no_wheel_advice()}")
    advice = both(
        "L’installation a échoué, pour la raison donnée ci-dessus.",
        "The installation failed, for the reason given above.",
    )
    raise CannotStart(f"{complaint}\n\n{advice}")


def no_wheel_advice() -> str:
    platform = sysconfig.get_platform()
    this, newest = named(sys.version_info), named(NEWEST_PYTHON)
    if platform == "win-arm64":
        french = "Python pour ARM64. Désinstallez-le, et installez Python {} « 64-bit » (sous Windows 11)"
        english = 'Python for ARM64. Uninstall it, and install Python {} "64-bit" (on Windows 11)'
    elif platform == "win32":
        french = "un Python 32 bits. Désinstallez-le, et installez Python {} « 64-bit »"
        english = 'a 32-bit Python. Uninstall it, and install Python {} "64-bit"'
    elif sys.version_info[:2] > NEWEST_PYTHON:
        french = f"Python {this}, qui est trop récent. Désinstallez-le, et installez Python {{}}"
        english = f"Python {this}, which is too new. Uninstall it, and install Python {{}}"
    else:
        french = f"Python {this} sur {platform}. Prenez un système 64 bits récent, avec Python {{}}"
        english = f"Python {this} on {platform}. Use a recent 64-bit system, with Python {{}}"
    return both(
        f"Une bibliothèque nécessaire n’existe pas pour {french.format(newest)}, puis relancez run.py.",
        f"A library that is needed does not exist for {english.format(newest)}, then start run.py again.",
    )


def install_pins_or_ranges(*options: str) -> None:
    try:
        install_wheels(*options, "-c", PINS)
    except NoWheel:
        install_wheels(*options)
        tell(
            "Les versions testées n’existent pas pour ce Python. D’autres sont installées : faites un essai.",
            "The tested versions do not exist for this Python. Others are installed: rehearse first.",
        )


def stamp_of(requirements: str) -> Path:
    return VENV / f"installed-{requirements}"


def install(requirements: str) -> None:
    stamp = stamp_of(requirements)
    wanted = hashlib.sha256((ROOT / requirements).read_bytes() + (ROOT / PINS).read_bytes()).hexdigest()
    is_update = stamp.exists()
    if is_update and stamp.read_text() == wanted:
        return
    tell("Installation en cours, une ou deux minutes…", "Installing, a minute or two…")
    try:
        install_pins_or_ranges("-r", requirements, *(IN_A_HURRY if is_update else ()))
    except CannotStart as error:
        if not is_update:
            raise
        if not isinstance(error, NoConnection):
            print(error, file=sys.stderr)
        tell(
            "La mise à jour a échoué. Démarrage avec ce qui est déjà installé.",
            "The update failed. Starting with what is installed.",
        )
    else:
        stamp.write_text(wanted)


def install_photos() -> None:
    try:
        install(PHOTOS)
    except NoWheel:
        newest = named(NEWEST_PYTHON)
        raise NoWheel(
            both(
                "Le lecteur de photos n’existe pas pour cet ordinateur. Il lui faut au plus Python "
                f"{newest}, et sur un Mac au moins macOS 13 (14 avec Intel). Tout le reste fonctionne.",
                "The photo reader does not exist for this computer. It needs Python "
                f"{newest} at most, and on a Mac at least macOS 13 (14 with Intel). All else works.",
            )
        ) from None


def sit_out_ctrl_c() -> None:
    """Ctrl+C reaches the child too. Left to itself, `subprocess` would kill it before its last backup."""
    for name in ("SIGINT", "SIGBREAK"):
        signal.signal(getattr(signal, name), lambda *_: None)


def run(arguments: list) -> int:  # type: ignore[type-arg]  # An old Python must get as far as the message.
    if arguments == ["--version"]:
        print(runpy.run_path(str(ROOT / "jarnac_site" / "__init__.py"))["__version__"])
        return 0
    oldest, newest = named(OLDEST_PYTHON), named(NEWEST_PYTHON)
    if sys.version_info < OLDEST_PYTHON:
        raise CannotStart(
            both(
                f"Il faut Python {oldest} à {newest} : https://www.python.org/downloads/",
                f"Python {oldest} to {newest} is needed: https://www.python.org/downloads/",
            )
        )
    if sys.version_info[:2] > NEWEST_PYTHON:
        tell(
            f"Ce Python est plus récent que ceux que Django prend en charge. Préférez Python {newest}.",
            f"This Python is newer than those that Django supports. Prefer Python {newest}.",
        )
    make_environment()
    try:
        install("requirements.txt")
    except NoWheel:
        # Or the next start would keep this Python, whichever one it is made with.
        shutil.rmtree(VENV, ignore_errors=True)
        raise
    if arguments[:1] == ["install"]:
        if arguments[1:] != ["photos"]:
            raise CannotStart("python3 run.py install photos")
        install_photos()
        arguments = ["install_photo_model"]
    elif stamp_of(PHOTOS).exists():
        install_photos()
    command = [str(PYTHON), str(ROOT / "manage.py"), *(arguments or ["serve"])]
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        try:
            install_photos()
        except NoWheel as error:
            print(error, file=sys.stderr)
        os.chdir(ROOT)
        spread = "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"
        command = [str(PYTHON), "-m", "pytest", *spread, *arguments[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    sit_out_ctrl_c()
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
