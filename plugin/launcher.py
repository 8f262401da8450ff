"""Starts the app, once for all threads, and remembers a start that failed."""

import subprocess
import sys
import threading
import time
from dataclasses import dataclass, replace
from pathlib import Path

from .command import app_environment, find_command, launch_record
from .protocol import GlanceError, NotRunError

# Hooks wait for a start only this long, all of them together.
START_S = 10.0
# A process that has not listened by now never will.
STUCK_S = 60.0
# A failed start costs a Node boot, too much to repeat on every tool call.
RETRY_S = 30.0
# A process that found the folder taken exits at once; the owner may have been on its way out.
RACE_S = 1.0

SLOW_START = 'The Glance app is slow to start; try again, or run "glance doctor" to see why.'


@dataclass
class _Start:
    process: subprocess.Popen[bytes]
    spawned_at: float
    # When the first of a run of processes that found the folder taken was spawned.
    began_at: float
    # The launch record's time, which tells a reinstall.
    recorded_at: float


class Launcher:
    def __init__(self, home: Path, data_dir: Path) -> None:
        self._home = home
        self._data_dir = data_dir
        self._lock = threading.Lock()
        self._start: _Start | None = None

    def ensure_starting(self, patient_since: float | None) -> None:
        """Returns while the app is worth waiting for, and raises when it is not.

        A patient caller gives the time of its call: no failure from before then puts it off.
        """
        with self._lock:
            start = self._start
            if start is None or self._should_begin_anew(start, patient_since):
                if start:
                    start.process.kill()
                self._start = self._spawn()
            elif start.process.returncode:
                raise NotRunError(self._explain(start.process.returncode))
            elif patient_since is None and time.monotonic() - start.began_at > START_S:
                raise NotRunError(SLOW_START)
            elif start.process.returncode == 0 and time.monotonic() - start.spawned_at > RACE_S:
                self._start = replace(self._spawn(), began_at=start.began_at)

    def started(self) -> None:
        self._start = None

    def _should_begin_anew(self, start: _Start, patient_since: float | None) -> bool:
        if _modified_at(launch_record(self._home)) != start.recorded_at:
            return True
        age = time.monotonic() - start.spawned_at
        if start.process.returncode is None:
            return age > STUCK_S
        return age > RETRY_S or (patient_since is not None and start.spawned_at < patient_since)

    def _spawn(self) -> _Start:
        recorded_at = _modified_at(launch_record(self._home))
        try:
            command = find_command(self._home)
            process = subprocess.Popen(
                command,
                env=app_environment(command[0], self._home, self._data_dir),
                # The agent's folder may be deleted while the app still runs.
                cwd=self._data_dir.anchor,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=_DETACHED,
            )
        except GlanceError as error:
            raise NotRunError(str(error)) from None
        except (OSError, ValueError) as error:
            fix = 'run "glance install hermes" again'
            raise NotRunError(f"The Glance app could not be started ({error}); {fix}.") from None
        threading.Thread(target=process.wait, name="glance-app", daemon=True).start()
        now = time.monotonic()
        return _Start(process, now, now, recorded_at)

    def _explain(self, exit_code: int) -> str:
        try:
            cause = (self._data_dir / "start-error.txt").read_text("utf-8", "replace").strip()
        except OSError:
            cause = ""
        fallback = f'it exited with code {exit_code}; run "glance serve" to see why.'
        return f"The Glance app could not start: {cause[:1000] or fallback}"


def _modified_at(file: Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0


if sys.platform == "win32":
    _DETACHED = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _DETACHED = 0
