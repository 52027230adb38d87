import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.whole_files import write_whole

on_posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes, and locks open files")


def test_a_write_that_fails_names_the_file_and_leaves_it_as_it_was(tmp_path, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space")

    write_whole(b"old", path := tmp_path / "file")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space") as raised:
        write_whole(b"new", path)
    assert (raised.value.filename, list(tmp_path.iterdir()), path.read_bytes()) == (str(path), [path], b"old")


@on_posix
def test_threads_that_write_one_file_at_once_leave_one_whole_version(tmp_path):
    path, versions = tmp_path / "file", [bytes([number]) * 50_000 * number for number in range(1, 9)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda content: write_whole(content, path), versions))
    assert (path.read_bytes() in versions, list(tmp_path.iterdir())) == (True, [path])


@on_posix
def test_only_a_private_file_is_kept_from_other_users(tmp_path):
    (usual := tmp_path / "usual").touch()
    write_whole(b"", shared := tmp_path / "shared")
    write_whole(b"", private := tmp_path / "private", private=True)
    assert (shared.stat().st_mode, private.stat().st_mode & 0o777) == (usual.stat().st_mode, 0o600)
