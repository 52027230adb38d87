import sys
from glob import glob


def named_files(names: list[str]) -> list[str]:
    """Expand `*.txt`, which Windows's prompt leaves to the program."""
    if sys.platform != "win32":
        return names
    patterns = (name.replace("[", "[[]") for name in names)
    return [found for name, one in zip(names, patterns, strict=True) for found in sorted(glob(one)) or [name]]  # noqa: PTH207
