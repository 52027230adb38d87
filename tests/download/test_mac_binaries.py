"""The checks that stand in for a Mac, on small binaries made here."""

import hashlib
import struct

import pytest

from scripts.download.macos import macho
from scripts.download.macos.macho import MachO, faults_of

PAGE, INTEL = 4096, 0x01000007


def naming(kind, text):
    return struct.pack("<III52s", kind, 64, 12, text.encode())


def binary(*needed, processor=macho.ARM64, macos=11):
    commands = [
        naming(macho.RPATH, "@loader_path/lib"),
        *(naming(macho.LOAD_DYLIB, name) for name in needed),
        struct.pack("<IIII", macho.BUILD_VERSION, 16, 1, macos << 16),
        struct.pack("<IIII", macho.CODE_SIGNATURE, 16, 2 * PAGE, 124),
    ]
    code = (macho.THIN + struct.pack("<I8xI12x", processor, len(commands)) + b"".join(commands)).ljust(
        2 * PAGE
    )
    directory = struct.pack(">I12xI8xIIBBxB", macho.CODE_DIRECTORY, 40, 2, len(code), 32, 2, 12)
    hashes = hashlib.sha256(code[:PAGE]).digest() + hashlib.sha256(code[PAGE:]).digest()
    return code + struct.pack(">8xIII", 1, 0, 20) + directory + hashes


def universal(part):
    return macho.UNIVERSAL + struct.pack(">II4xII4x", 1, macho.ARM64, 28, len(part)) + part


def rewritten(content):
    return content[: PAGE + 9] + b"!" + content[PAGE + 10 :]


CASES = {
    "sound": (binary("/usr/lib/libSystem.B.dylib", "@rpath/z.dylib", "@loader_path/lib/z.dylib"), []),
    "universal": (universal(binary()), []),
    "for Intel": (binary(processor=INTEL), ["is not for Apple silicon"]),
    "rewritten": (rewritten(binary()), ["has no signature, or a broken one"]),
    "too new": (binary(macos=15), ["needs macOS 15"]),
    "incomplete": (binary("@rpath/x.dylib", "/opt/z.dylib"), ["lacks @rpath/x.dylib", "lacks /opt/z.dylib"]),
}


@pytest.mark.parametrize("case", CASES)
def test_each_fault_is_found(tmp_path, case):
    content, faults = CASES[case]
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "z.dylib").touch()
    (tmp_path / "python").write_bytes(content)
    python = MachO(tmp_path / "python")
    assert list(faults_of(python, python, 13)) == faults
