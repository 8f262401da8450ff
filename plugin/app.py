"""The app of one data folder, as any number of threads see it."""

import contextlib
import threading
import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path

from .command import installed_build
from .connection import NO_ANSWER, NONSENSE, NOT_RUNNING, Connection
from .launcher import SLOW_START, Launcher
from .patience import Patience
from .protocol import (
    PROTOCOL,
    GlanceError,
    Json,
    NoAnswerError,
    NotRunError,
    describe_mismatch,
    is_older,
)

# No healthy app takes this long over `status`, however busy the machine.
GREETING_S = 10.0
POLL_S = 0.02
# How long a thread stands by to tell a starting app what it missed.
BACKLOG_S = 15.0


class NotHeardError(NotRunError):
    """An app is there but did not greet us, so starting another is of no use."""


@dataclass(frozen=True)
class Status:
    pid: int
    version: str
    build: str
    before: frozenset[str]
    after: frozenset[str]


class App:
    """Deadlines are on the clock of `time.monotonic`.

    Hooks give up early on an app that has just failed. A `patient` call, one that the agent or
    the user asked for, always tries in full.
    """

    def __init__(self, home: Path, data_dir: Path) -> None:
        self.status: Status | None = None
        # A session and a tool whose next call needs no announcing. Any other request voids it.
        self.ready_for: tuple[str, str] | None = None
        self._home = home
        self._data_dir = data_dir
        self._launcher = Launcher(home, data_dir)
        self._idle: deque[Connection] = deque()
        self._backlog: deque[tuple[str, Json]] = deque(maxlen=64)
        self._backlog_lock = threading.Lock()
        self._patience = Patience()
        # For each older build, the pid of the app that was stopped to make way for a newer.
        self._replaced: dict[str, int] = {}

    def deadline(self, wait: float) -> float:
        """For a hook that may take `wait` seconds."""
        return time.monotonic() + self._patience.for_hook(wait)

    def call(self, method: str, params: Json, deadline: float, *, patient: bool = False) -> Json:
        """Starts the app if need be, and repeats a request that a closing app did not run."""
        while True:
            connection = self._connect(deadline, patient)
            asked_at = time.monotonic()
            try:
                self._send_backlog(connection, deadline)
                result = connection.request(method, params, deadline)
            except NotRunError:
                self._forget_connections()
                _pause(deadline, NOT_RUNNING)
            except NoAnswerError:
                self._patience.unanswered(time.monotonic() - asked_at)
                self._forget_connections()
                raise
            except GlanceError:
                self._patience.restore()
                raise
            else:
                self._patience.restore()
                self._idle.append(connection)
                return result
            finally:
                self.ready_for = None

    def announce(self, method: str, params: Json, deadline: float) -> Json:
        """A call that the app must get even if it starts too late: it then precedes all others."""
        try:
            return self.call(method, params, deadline)
        except NotRunError:
            self._backlog.append((method, params))
            threading.Thread(target=self._await_start, name="glance-start", daemon=True).start()
            raise

    def greet(self, deadline: float) -> Status:
        """The app's status, which is asked for only when it is not known yet."""
        if self.status is None:
            self._idle.append(self._connect(deadline, patient=False))
        assert self.status is not None
        return self.status

    def _connect(self, deadline: float, patient: bool) -> Connection:
        if self.status and self._must_make_way(self.status.build, self.status.pid):
            self._forget_connections()
        with contextlib.suppress(IndexError):
            return self._idle.pop()
        patient_since = time.monotonic() if patient else None
        while True:
            try:
                return self._open(deadline, patient)
            except NotHeardError:
                raise
            except NotRunError:
                self._patience.restore()
                self._launcher.ensure_starting(patient_since)
                _pause(deadline - POLL_S, SLOW_START)

    def _open(self, deadline: float, patient: bool) -> Connection:
        wait = GREETING_S if patient else self._patience.for_greeting()
        asked_at = time.monotonic()
        greeted_by = min(deadline, asked_at + wait)
        try:
            connection = Connection(self._data_dir, greeted_by)
            answer = connection.request("status", {}, greeted_by)
        except NoAnswerError:
            self._patience.not_greeted(time.monotonic() - asked_at)
            raise NotHeardError(NO_ANSWER) from None
        self._patience.greeted()
        try:
            self.status = self._accept(answer, connection, deadline)
        except GlanceError:
            connection.close()
            raise
        self._launcher.started()
        return connection

    def _accept(self, answer: Json, connection: Connection, deadline: float) -> Status:
        pid, version = answer.get("pid"), answer.get("version")
        if not isinstance(pid, int) or not isinstance(version, str):
            raise GlanceError(NONSENSE)
        if _is_another_folder(answer.get("data_dir"), self._data_dir):
            # A cloned profile has a copy of the original's `app.json`.
            raise NotRunError(NOT_RUNNING)
        build = str(answer.get("build", version))
        if self._must_make_way(build, pid):
            with contextlib.suppress(GlanceError):
                connection.request("stop", {"handover": True}, deadline)
            raise NotRunError(NOT_RUNNING)
        if answer.get("protocol") != PROTOCOL:
            raise GlanceError(describe_mismatch(version))
        match answer.get("filter"):
            case {"before": list(before), "after": list(after)}:
                return Status(pid, version, build, frozenset(before), frozenset(after))
        raise GlanceError(NONSENSE)

    def _must_make_way(self, build: str, pid: int) -> bool:
        """If the same build comes back, there is no newer to start."""
        is_outdated = is_older(build, installed_build(self._home))
        return is_outdated and self._replaced.setdefault(build, pid) == pid

    def _await_start(self) -> None:
        with contextlib.suppress(GlanceError):
            self.call("status", {}, time.monotonic() + BACKLOG_S)

    def _send_backlog(self, connection: Connection, deadline: float) -> None:
        if not self._backlog:
            return
        if not self._backlog_lock.acquire(timeout=max(0, deadline - time.monotonic())):
            connection.close()
            raise NoAnswerError(NO_ANSWER)
        try:
            while self._backlog:
                try:
                    connection.request(*self._backlog[0], deadline)
                except NotRunError:
                    raise
                except GlanceError:
                    self._backlog.popleft()
                    raise NotRunError(NOT_RUNNING) from None
                self._backlog.popleft()
        finally:
            self._backlog_lock.release()

    def _forget_connections(self) -> None:
        with contextlib.suppress(IndexError):
            while True:
                self._idle.pop().close()


def _is_another_folder(served: object, ours: Path) -> bool:
    try:
        return isinstance(served, str) and not ours.samefile(served)
    except (OSError, ValueError):
        return False


def _pause(deadline: float, otherwise: str) -> None:
    if time.monotonic() + POLL_S >= deadline:
        raise NotRunError(otherwise)
    time.sleep(POLL_S)
