"""Runs a command in a fresh network namespace, where the model's port is all there is to reach.

Usage: unshare -rn python3 loopback-only.py PORT SOCKET COMMAND...
"""

import contextlib
import fcntl
import socket
import struct
import subprocess
import sys
import threading

SIOCSIFFLAGS = 0x8914
IFF_UP = 1


def copy(source: socket.socket, sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


def forward(server: socket.socket, path: str) -> None:
    while True:
        inside, _ = server.accept()
        outside = socket.socket(socket.AF_UNIX)
        outside.connect(path)
        for ends in ((inside, outside), (outside, inside)):
            threading.Thread(target=copy, args=ends, daemon=True).start()


port, model, *command = sys.argv[1:]
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
listener = socket.create_server(("127.0.0.1", int(port)))
threading.Thread(target=forward, args=(listener, model), daemon=True).start()
sys.exit(subprocess.call(command))
