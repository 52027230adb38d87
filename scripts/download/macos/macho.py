"""What can be known of a Mac's binaries without a Mac: their processor, libraries and signatures."""

import hashlib
import struct
from collections.abc import Iterator
from pathlib import Path

from scripts.download.workshop import files_in

THIN, UNIVERSAL = b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
ARM64 = 0x0100000C
LOAD_DYLIB, REEXPORT_DYLIB, LOAD_UPWARD_DYLIB = 0xC, 0x8000001F, 0x80000023
RPATH, CODE_SIGNATURE, BUILD_VERSION = 0x8000001C, 0x1D, 0x32
CODE_DIRECTORY = 0xFADE0C02
HASHES = {1: "sha1", 2: "sha256", 3: "sha256", 4: "sha384"}
OF_MACOS = "/usr/lib/", "/System/Library/"


class MachO:
    """The Apple silicon part of a Mac binary. `code` is empty if the binary has no such part."""

    def __init__(self, path: Path) -> None:
        self.path, self.code = path, _arm64_part(path.read_bytes())

    def missing_libraries(self, executable: "MachO") -> list[str]:
        folders = [one._located(name) for one in (self, executable) for name in one._texts(RPATH)]

        def is_there(name: str) -> bool:
            if rest := name.partition("@rpath/")[2]:
                return any(folder and (folder / rest).is_file() for folder in folders)
            return name.startswith(OF_MACOS) or bool((path := self._located(name)) and path.is_file())

        needed = self._texts(LOAD_DYLIB, REEXPORT_DYLIB, LOAD_UPWARD_DYLIB)
        return [name for name in needed if not is_there(name)]

    def oldest_macos(self) -> int:
        return max((struct.unpack_from("<14xH", one)[0] for one in self._commands(BUILD_VERSION)), default=0)

    def is_signature_intact(self) -> bool:
        """Whether the binary is signed and every page matches its hash. Apple silicon kills it otherwise."""
        directories = []
        for command in self._commands(CODE_SIGNATURE):
            start, size = struct.unpack_from("<8xII", command)
            signature = self.code[start : start + size]
            (count,) = struct.unpack_from(">8xI", signature)
            blobs = (signature[at:] for _, at in struct.iter_unpack(">II", signature[12 : 12 + 8 * count]))
            directories += [blob for blob in blobs if int.from_bytes(blob[:4]) == CODE_DIRECTORY]
        return bool(directories) and all(map(self._matches, directories))

    def _matches(self, directory: bytes) -> bool:
        start, count, limit, size, kind, page_bits = struct.unpack_from(">16xI8xIIBBxB", directory)
        signed, page = self.code[:limit], 2**page_bits
        hashes = (hashlib.new(HASHES[kind], signed[at : at + page]).digest() for at in range(0, limit, page))
        return b"".join(one[:size] for one in hashes) == directory[start : start + count * size]

    def _located(self, name: str) -> Path | None:
        """Resolve a path that starts with "@loader_path".

        Any other leads out of the download, and gives None.
        """
        anchor, _, rest = name.partition("/")
        return self.path.parent / rest if anchor == "@loader_path" else None

    def _texts(self, *kinds: int) -> list[str]:
        texts = (command[struct.unpack_from("<8xI", command)[0] :] for command in self._commands(*kinds))
        return [text.partition(b"\0")[0].decode() for text in texts]

    def _commands(self, *kinds: int) -> Iterator[bytes]:
        at = 32
        for _ in range(int.from_bytes(self.code[16:20], "little")):
            kind, size = struct.unpack_from("<II", self.code, at)
            if kind in kinds:
                yield self.code[at : at + size]
            at += size


def _arm64_part(data: bytes) -> bytes:
    if data.startswith(UNIVERSAL):
        parts = struct.iter_unpack(">I4xII4x", data[8 : 8 + 20 * int.from_bytes(data[4:8])])
        return next((data[at : at + size] for processor, at, size in parts if processor == ARM64), b"")
    return data if data.startswith(THIN + ARM64.to_bytes(4, "little")) else b""


def binaries_in(folder: Path) -> Iterator[MachO]:
    for path in files_in(folder):
        with path.open("rb") as file:
            is_binary = path.suffix in (".so", ".dylib") or file.read(4) in (THIN, UNIVERSAL)
        if is_binary and not path.is_symlink():
            yield MachO(path)


def faults_of(binary: MachO, executable: MachO, macos: int) -> Iterator[str]:
    if not binary.code:
        yield "is not for Apple silicon"
        return
    if not binary.is_signature_intact():
        yield "has no signature, or a broken one"
    if binary.oldest_macos() > macos:
        yield f"needs macOS {binary.oldest_macos()}"
    for name in binary.missing_libraries(executable):
        yield f"lacks {name}"
