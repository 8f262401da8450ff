"""One connection to the app: JSON-RPC 2.0, a message a line, a request at a time."""

import json
import socket
import sys
import time
from pathlib import Path

from .protocol import MAX_MESSAGE_BYTES, GlanceError, Json, NoAnswerError, NotRunError

SEND_AGAIN = -32001

NOT_RUNNING = 'The Glance app is not running; try again, or run "hermes glance doctor".'
NO_ANSWER = 'The Glance app did not answer in time; try again, or restart it with "glance stop".'
STOPPED = "The Glance app stopped before it answered; try again, which starts it anew."
NONSENSE = 'The Glance app sent an answer that makes no sense; restart it with "glance stop".'


class Connection:
    """Deadlines are on the clock of `time.monotonic`."""

    def __init__(self, data_dir: Path, deadline: float) -> None:
        self._last_id = 0
        self._unread = bytearray()
        try:
            record = json.loads((data_dir / "app.json").read_bytes())
            self._token = record["token"]
            self._stream = _open(record["socket"], _time_left(deadline))
        except (TimeoutError, BlockingIOError):
            # Someone listens, but has let the queue of connections fill up.
            raise NoAnswerError(NO_ANSWER) from None
        except (OSError, ValueError, KeyError, TypeError):
            raise NotRunError(NOT_RUNNING) from None

    def request(self, method: str, params: Json, deadline: float) -> Json:
        """Closes the connection on any failure, so a late answer is never taken for the next."""
        self._last_id += 1
        envelope = {"jsonrpc": "2.0", "id": self._last_id, "token": self._token}
        try:
            self._send({**envelope, "method": method, "params": params}, deadline)
            return _result_of(self._receive(deadline), self._last_id)
        except BaseException as error:
            self.close()
            if isinstance(error, TimeoutError):
                raise NoAnswerError(NO_ANSWER) from None
            raise

    def close(self) -> None:
        self._stream.close()

    def _send(self, message: Json, deadline: float) -> None:
        # Escaped to ASCII, because a lone surrogate has no UTF-8 form.
        line = json.dumps(message).encode("ascii") + b"\n"
        self._stream.settimeout(_time_left(deadline))
        try:
            self._stream.sendall(line)
        except ConnectionError:
            raise NotRunError(NOT_RUNNING) from None

    def _receive(self, deadline: float) -> object:
        searched = 0
        while (end := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            if searched > MAX_MESSAGE_BYTES:
                raise GlanceError(NONSENSE)
            self._stream.settimeout(_time_left(deadline))
            try:
                chunk = self._stream.recv(65536)
            except ConnectionError:
                chunk = b""
            if not chunk:
                raise GlanceError(STOPPED)
            self._unread += chunk
        line, self._unread = self._unread[:end], self._unread[end + 1 :]
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            raise GlanceError(NONSENSE) from None


def _result_of(answer: object, request_id: int) -> Json:
    match answer:
        case {"id": answered, "result": dict(result)} if answered == request_id:
            return result
        case {"error": {"code": code, "message": str(message)}}:
            raise NotRunError(NOT_RUNNING) if code == SEND_AGAIN else GlanceError(message)
    raise GlanceError(NONSENSE)


def _time_left(deadline: float) -> float:
    left = deadline - time.monotonic()
    if left <= 0:
        raise TimeoutError
    return left


if sys.platform == "win32":
    from .pipe import Pipe as _open
else:

    def _open(address: str, timeout: float) -> socket.socket:
        stream = socket.socket(socket.AF_UNIX)
        try:
            stream.settimeout(timeout)
            stream.connect(address)
        except BaseException:
            stream.close()
            raise
        return stream
