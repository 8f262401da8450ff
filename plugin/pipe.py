"""A Windows named pipe with the few methods of a socket that a connection uses."""

import sys

assert sys.platform == "win32"

# A pipe opened with `open` blocks for ever; only overlapped I/O can be given a deadline.
import _winapi  # noqa: E402


class Pipe:
    def __init__(self, address: str, timeout: float) -> None:
        self.settimeout(timeout)
        _winapi.WaitNamedPipe(address, self._timeout_ms)
        self._handle: int | None = _winapi.CreateFile(
            address,
            _winapi.GENERIC_READ | _winapi.GENERIC_WRITE,
            0,
            _winapi.NULL,
            _winapi.OPEN_EXISTING,
            _winapi.FILE_FLAG_OVERLAPPED,
            _winapi.NULL,
        )

    def settimeout(self, seconds: float) -> None:
        self._timeout_ms = max(1, round(seconds * 1000))

    def sendall(self, data: bytes) -> None:
        assert self._handle is not None
        self._finish(_winapi.WriteFile(self._handle, data, overlapped=True)[0])

    def recv(self, size: int) -> bytes:
        assert self._handle is not None
        operation = _winapi.ReadFile(self._handle, size, overlapped=True)[0]
        self._finish(operation)
        return operation.getbuffer() or b""

    def close(self) -> None:
        if self._handle is not None:
            _winapi.CloseHandle(self._handle)
            self._handle = None

    def _finish(self, operation: _winapi.Overlapped) -> None:
        if _winapi.WaitForSingleObject(operation.event, self._timeout_ms) == _winapi.WAIT_TIMEOUT:
            operation.cancel()
            operation.GetOverlappedResult(True)
            raise TimeoutError
        operation.GetOverlappedResult(True)
