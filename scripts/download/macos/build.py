"""Builds the Mac's download: Python, the libraries, the scripts and the ZIP."""

from pathlib import Path

from scripts.build_download import PYTHON
from scripts.download.archive import write_zip
from scripts.download.bytecode import compile_libraries, zip_standard_library
from scripts.download.conda import CondaPython
from scripts.download.libraries import install_libraries
from scripts.download.licences import Component, write_licences
from scripts.download.macos.macho import MachO, binaries_in, faults_of
from scripts.download.read_me import READ_ME, read_me_text
from scripts.download.workshop import NAME, Workshop, refuse, step, write

HERE = Path(__file__).parent
# The oldest macOS for which OpenCV has a wheel.
MACOS = 13
FOR_THAT_MACOS = {"CONDA_OVERRIDE_OSX": f"{MACOS}.0", "MACOSX_DEPLOYMENT_TARGET": f"{MACOS}.0"}


def build_for_macos(shop: Workshop) -> list[Path]:
    python = CondaPython("osx-arm64", shop.scratch, FOR_THAT_MACOS)
    libraries = shop.program / "lib" / f"python{PYTHON}" / "site-packages"
    executable = MachO(_take_python(shop, python))
    install_libraries(libraries, "aarch64-apple-darwin", shop.scratch, FOR_THAT_MACOS)
    compile_libraries(libraries)
    _check_binaries(shop, executable)
    write_scripts(shop)
    write(shop.folder / READ_ME, read_me_text(shop, HERE / "read_me.txt"))
    write_licences(shop, python.used, libraries, _video_codecs(python))
    return [write_zip(shop, shop.product("macos-arm64-untested", ".zip"))]


def write_scripts(shop: Workshop) -> None:
    for source, target in {
        "jarnac.sh": shop.program / "bin" / "jarnac",
        "launcher.sh": shop.folder / f"{NAME}.command",
        "install.sh": shop.tools / "Installer - Install.command",
        "commands.sh": shop.tools / "Commandes - Commands.command",
        "reader.sh": shop.tools / "Lecteur de photos - Photo reader.command",
    }.items():
        write(target, (HERE / source).read_text(encoding="utf-8"))
        target.chmod(0o755)


def _take_python(shop: Workshop, python: CondaPython) -> Path:
    lib, standard = shop.program / "lib", f"lib/python{PYTHON}"
    executable = MachO(python.take(python.folder / "bin" / "python3", shop.program / "bin"))
    python.take_extensions(f"{standard}/lib-dynload/*.so", shop.program / standard / "lib-dynload")
    zip_standard_library(python.folder / standard, lib / f"python{PYTHON.replace('.', '')}.zip", shop.scratch)
    offered = {f"@rpath/{path.name}": path for path in python.find("lib/*.dylib")}
    while wanted := [
        offered.pop(name)
        for binary in binaries_in(shop.program)
        for name in binary.missing_libraries(executable)
        if name in offered
    ]:
        for library in wanted:
            python.take(library, lib)
    return executable.path


def _check_binaries(shop: Workshop, executable: MachO) -> None:
    binaries = list(binaries_in(shop.program))
    step(f"Checking {len(binaries)} binaries")
    faults = (f"{one.path} {fault}" for one in binaries for fault in faults_of(one, executable, MACOS))
    refuse("A Mac would not run this", faults)


def _video_codecs(python: CondaPython) -> Component:
    """Describe the GPL video codecs that OpenCV's Mac wheel needs, which its own notice leaves out."""
    gpl = python.folder_of("readline") / "info" / "licenses" / "COPYING"
    sources = "https://ffmpeg.org/, as built by Homebrew for https://github.com/opencv/opencv-python"
    return Component(
        "FFmpeg, x264 and x265 (in OpenCV)", "", "GPL-3.0-or-later", sources, {"GPL-3.0.txt": gpl}
    )
