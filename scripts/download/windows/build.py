"""Builds the download for Windows: Python, the libraries, the launcher, the ZIP and the installer."""

from pathlib import Path

from jarnac_site import __version__
from scripts.build_download import PYTHON
from scripts.download.archive import write_zip
from scripts.download.bytecode import compile_libraries, zip_standard_library
from scripts.download.conda import CondaPython
from scripts.download.libraries import install_libraries
from scripts.download.licences import Component, write_licences
from scripts.download.read_me import READ_ME, read_me_text
from scripts.download.windows.icon import draw_icon
from scripts.download.windows.imports import missing_dlls
from scripts.download.workshop import NAME, Workshop, files_in, refuse, run, step, write

HERE = Path(__file__).parent
STEM = f"python{PYTHON.replace('.', '')}"
SCRIPTS = {"commands.cmd": "Commandes - Commands.cmd", "reader.cmd": "Lecteur de photos - Photo reader.cmd"}
# Their code is in the two programs and in the installer. Debian's packages have their notices.
TOOLCHAIN = (
    ("mingw-w64", "https://www.mingw-w64.org/", Path("/usr/share/doc/mingw-w64-common/copyright")),
    ("NSIS", "https://nsis.sourceforge.io/", Path("/usr/share/doc/nsis-common/copyright")),
)


def build_for_windows(shop: Workshop) -> list[Path]:
    python, libraries = CondaPython("win-64", shop.scratch), shop.program / "Lib" / "site-packages"
    _take_python(shop, python)
    install_libraries(libraries, "x86_64-pc-windows-msvc", shop.scratch)
    compile_libraries(libraries)
    _compile_programs(shop)
    _take_dlls(shop, python)
    for source, name in SCRIPTS.items():
        write(shop.tools / name, (HERE / source).read_text(encoding="ascii"), newline="\r\n")
    write(shop.folder / READ_ME, read_me_text(shop, HERE / "read_me.txt"), "utf-8-sig", "\r\n")
    toolchain = (
        Component(name, "", "See its notice", source, {"copyright.txt": notice} if notice.is_file() else {})
        for name, source, notice in TOOLCHAIN
    )
    write_licences(shop, python.used, libraries, *toolchain)
    return [write_zip(shop, shop.product("windows", ".zip")), _make_installer(shop)]


def _take_python(shop: Workshop, python: CondaPython) -> None:
    for name in ("python.exe", "python3.dll", f"{STEM}.dll"):
        python.take(python.folder / name, shop.program)
    python.take_extensions("DLLs/*.pyd", shop.program / "DLLs")
    zip_standard_library(python.folder / "Lib", shop.program / f"{STEM}.zip", shop.scratch)
    # With this file, Python looks nowhere else, whatever the registry and the environment say.
    write(shop.program / f"{STEM}._pth", f"{STEM}.zip\nDLLs\nLib\\site-packages\n", newline="\r\n")


def _take_dlls(shop: Workshop, python: CondaPython) -> None:
    offered = {path.name.lower(): path for path in python.find("Library/bin/*.dll")}
    while missing := list(missing_dlls(shop.program)):
        refuse(
            "A DLL is missing", (f"{name}, for {binary}" for binary, name in missing if name not in offered)
        )
        for _, name in missing:
            python.take(offered[name], shop.program)


def _compile_programs(shop: Workshop) -> None:
    step("Compiling the launcher")
    draw_icon(shop.scratch / "icon.ico")
    resources = shop.scratch / "resources.o"
    version = f"-DVERSION={__version__}", f"-DNUMBERS={__version__.replace('.', ',')},0"
    folders = f"--include-dir={shop.scratch}", f"--include-dir={HERE}"
    run("x86_64-w64-mingw32-windres", *version, *folders, HERE / "resources.rc", resources)
    # python.exe has a stack of 4 MB too.
    gcc = "x86_64-w64-mingw32-gcc", "-municode", "-Os", "-s", "-Wall", "-Wl,--stack,4194304", resources
    run(*gcc, HERE / "launcher.c", "-lshlwapi", "-o", shop.folder / f"{NAME}.exe")
    run(*gcc, HERE / "jarnac.c", shop.program / f"{STEM}.dll", "-o", shop.program / "jarnac.exe")


def _make_installer(shop: Workshop) -> Path:
    step("Writing the installer")
    target = shop.product("windows", "-setup.exe")
    defined = {
        "VERSION": __version__,
        "FOLDER": shop.folder,
        "ICON": shop.scratch / "icon.ico",
        "OUTPUT": target,
        "KILOBYTES": sum(path.stat().st_size for path in files_in(shop.folder)) // 1024,
        "COMPRESSES": int(shop.compresses),
        "HAS_MODEL": int(shop.has_model),
    }
    options = (f"-D{name}={value}" for name, value in defined.items())
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *options, HERE / "installer.nsi")
    return target
