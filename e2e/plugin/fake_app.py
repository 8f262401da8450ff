"""A small stand-in for the app. Run as a program, it serves $GLANCE_HOME until it is stopped."""

import contextlib
import json
import os
import shutil
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
# A result, raw bytes to send in its place, or None to hang up.
Answer = Json | bytes | None

FILTER = {"before": ["write_file", "terminal"], "after": ["write_file", "terminal"]}


class FakeApp:
    def __init__(self, data_dir: Path, /, frozen: bool = False, **status: object) -> None:
        self.status = {"pid": os.getpid(), "host": "headless", "protocol": 1, "filter": FILTER}
        self.status |= status
        self.answers: dict[str, Answer | Callable[[Json], Answer]] = {}
        self.requests: list[Json] = []
        self.largest_message = 0
        self.thawed = threading.Event()
        if not frozen:
            self.thawed.set()
        self.stopped = threading.Event()
        self._clients: list[socket.socket] = []
        self._folder = tempfile.mkdtemp(prefix="glance-")
        self._server = socket.socket(socket.AF_UNIX)
        self._server.bind(f"{self._folder}/socket")
        self._server.listen(64)
        data_dir.mkdir(parents=True, exist_ok=True)
        record = {"socket": f"{self._folder}/socket", "token": "open sesame"}
        (data_dir / "app.json").write_text(json.dumps(record | self.status))
        threading.Thread(target=self._accept, daemon=True).start()

    def heard(self, method: str) -> list[Json]:
        return [request["params"] for request in self.requests if request["method"] == method]

    def methods(self) -> list[str]:
        return [request["method"] for request in self.requests if request["method"] != "status"]

    def close(self) -> None:
        """Leaves app.json behind, as a crash would."""
        shutil.rmtree(self._folder, ignore_errors=True)
        for stream in [self._server, *self._clients]:
            with contextlib.suppress(OSError):
                stream.shutdown(socket.SHUT_RDWR)
        self._server.close()
        self.thawed.set()
        self.stopped.set()

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                client = self._server.accept()[0]
                self._clients.append(client)
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with contextlib.suppress(OSError), client, client.makefile("rb") as lines:
            for line in lines:
                self.largest_message = max(self.largest_message, len(line))
                request = json.loads(line.decode("utf-8"), parse_constant=_refuse)
                assert request["token"] == "open sesame"
                self.requests.append(request)
                self.thawed.wait()
                if request["method"] == "stop":
                    return self.close()
                default = self.status if request["method"] == "status" else {}
                answer = self.answers.get(request["method"], default)
                answer = answer(request["params"]) if callable(answer) else answer
                if answer is None:
                    return
                if isinstance(answer, dict):
                    answer = line_of(id=request["id"], result=answer)
                client.sendall(answer)


def line_of(**message: object) -> bytes:
    return json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n"


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")


if __name__ == "__main__":
    folder = Path(os.environ["GLANCE_HOME"])
    with (folder / "starts.jsonl").open("a") as starts:
        start = {"pid": os.getpid(), "args": sys.argv[1:], "env": dict(os.environ)}
        print(json.dumps(start), file=starts)
    # The test holds the start back for as long as this file exists.
    while (folder / "hold").exists():
        threading.Event().wait(0.02)
    if (folder / "start-error.txt").exists():
        sys.exit(2)
    app = FakeApp(folder, frozen=True, version=sys.argv[1])
    app.answers["agent.baseline"] = lambda _: {"reason": "Taken.", "heard": app.methods()}
    app.thawed.set()
    signal.signal(signal.SIGTERM, lambda *_: app.close())
    app.stopped.wait(120)
