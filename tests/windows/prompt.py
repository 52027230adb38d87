"""Run by the download's Python: each line of standard input is a `jarnac` command, as a JSON list.

They share one process, since under Wine a start takes ten times as long as a command.
"""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout

from jarnac_site.bundled import main


def outcome():
    streams, status = [io.TextIOWrapper(io.BytesIO(), write_through=True) for _ in range(2)], 0
    with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        try:
            main()
        except SystemExit as end:
            status = end.code
    return status, *(stream.buffer.getvalue().decode() for stream in streams)


if __name__ == "__main__":
    for line in sys.stdin:
        sys.argv[1:] = json.loads(line)
        print(json.dumps(outcome()), flush=True)
