"""Finds the DLLs that a download lacks. A test under Wine cannot, as Wine has some that Windows lacks."""

import struct
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from scripts.download.workshop import files_in

OF_WINDOWS = {
    *("advapi32", "bcrypt", "bcryptprimitives", "comdlg32", "crypt32", "d3d11", "dxgi", "gdi32", "iphlpapi"),
    *("kernel32", "msvcrt", "ntdll", "ole32", "oleaut32", "pdh", "powrprof", "propsys", "psapi", "rpcrt4"),
    *("shell32", "shlwapi", "user32", "userenv", "version", "winmm", "ws2_32", "wsock32"),
    # Media Foundation, for OpenCV. The N editions have it only with the Media Feature Pack.
    *("mf", "mfplat", "mfreadwrite"),
}


def imported_dlls(binary: Path) -> list[str]:
    """List the DLLs in the import table of a 64-bit PE file, in lower case."""
    data = binary.read_bytes()
    (header,) = struct.unpack_from("<I", data, 0x3C)
    section_count, optional_size = struct.unpack_from("<H12xH", data, header + 6)
    optional = header + 24
    sections = [
        struct.unpack_from("<8xII4xI", data, optional + optional_size + 40 * n) for n in range(section_count)
    ]

    def offset(address: int) -> int:
        return next(int(address - start + at) for size, start, at in sections if 0 <= address - start < size)

    (table,) = struct.unpack_from("<I", data, optional + 120)
    names = []
    for entry in count(offset(table), 20) if table else ():
        (name,) = struct.unpack_from("<12xI", data, entry)
        if not name:
            break
        names.append(data[offset(name) : data.index(0, offset(name))].decode().lower())
    return names


def missing_dlls(program: Path) -> Iterator[tuple[Path, str]]:
    """Yield (binary, DLL) for each DLL that a binary needs and would not find.

    A DLL may be part of Windows, beside Python, beside the binary, or in a wheel's `.libs` folder.
    """
    for binary in files_in(program):
        if binary.suffix in (".exe", ".dll", ".pyd"):
            places = program, binary.parent, *program.glob("Lib/site-packages/*.libs")
            present = {path.name.lower() for place in places for path in place.iterdir()}
            for name in imported_dlls(binary):
                if not (name in present or name.startswith("api-ms-win-") or Path(name).stem in OF_WINDOWS):
                    yield binary, name
