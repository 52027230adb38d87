"""Phones that leave the wifi in mid-send, on loopback."""

import socket
from contextlib import ExitStack, contextmanager


def begin_upload(port, announced, sent, path="/r/code/photo/"):
    head = (
        f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Language: en\r\nContent-Length: {announced}\r\n"
    )
    head += "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
    phone = socket.create_connection(("127.0.0.1", port), timeout=60)
    phone.sendall(head.encode() + sent)
    return phone


@contextmanager
def stalled_uploads(port, count, sent=b"code=" + b"A" * 200_000):
    with ExitStack() as stack:
        yield [stack.enter_context(begin_upload(port, 5_000_000, sent)) for _ in range(count)]
