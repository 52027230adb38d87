"""Run by Windows's Python: `console.py LOG COMMAND…` runs a command in a window of its own.

A line on standard input names what the user then does there. It exits as the command does.
"""

import _winapi
import ctypes
import struct
import subprocess
import sys
import threading
from pathlib import Path

CTRL_C_EVENT, CTRL_CLOSE_EVENT, EVERY_PROCESS = 0, 2, 0
KEY_EVENT, ENTER = 1, 13
windows = ctypes.windll.kernel32


def ctrl_c():
    assert windows.GenerateConsoleCtrlEvent(CTRL_C_EVENT, EVERY_PROCESS), ctypes.WinError()


def enter():
    keyboard = _winapi.CreateFile("CONIN$", _winapi.GENERIC_WRITE, 3, 0, _winapi.OPEN_EXISTING, 0, 0)
    key = struct.pack("<H2xiHHHHI", KEY_EVENT, True, 1, ENTER, 0, ENTER, 0)
    assert windows.WriteConsoleInputW(keyboard, key, 1, ctypes.byref(ctypes.c_ulong())), ctypes.WinError()


def close():
    """As Windows does, and Wine does not: run each process's handlers, and end it as soon as they return.

    At worst, whatever is left goes with the window's first process.
    """
    numbers = (ctypes.c_ulong * 64)()
    count = windows.GetConsoleProcessList(numbers, len(numbers))
    others = {*numbers[:count]} - {windows.GetCurrentProcessId(), command.pid}
    handles = [_winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, one) for one in (command.pid, *others)]
    handlers, event = ctypes.windll.kernelbase.CtrlRoutine, ctypes.c_void_p(CTRL_CLOSE_EVENT)
    threads = [windows.CreateRemoteThread(one, None, None, handlers, event, 0, None) for one in handles]
    assert threads[0], ctypes.WinError()
    for handle, thread in zip(handles, threads, strict=True):
        threading.Thread(target=end_after, args=(thread, [handle]), daemon=True).start()
    end_after(threads[0], handles)


def end_after(thread, processes):
    windows.WaitForSingleObject(thread, _winapi.INFINITE)
    for process in processes:
        windows.TerminateProcess(process, 1)


def act_when_told():
    if action := sys.stdin.buffer.raw.readline().decode().strip():
        windows.FreeConsole()
        assert windows.AttachConsole(command.pid), ctypes.WinError()
        windows.SetConsoleCtrlHandler(None, True)  # This process is on that console now, and must outlive it.
        {"Ctrl+C": ctrl_c, "Enter": enter, "close": close}[action]()


if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as log:
        command = subprocess.Popen(
            sys.argv[2:],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
    threading.Thread(target=act_when_told, daemon=True).start()
    sys.exit(command.wait())
