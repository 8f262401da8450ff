"""What the plugin asks of Hermes. One process can serve several profiles, so nothing is cached."""

import os
import sys
import threading
import time
from pathlib import Path
from typing import Any

from .app import App
from .protocol import Json

# A gateway runs for months; only recent sessions can still be in a turn.
REMEMBERED_SESSIONS = 1000


def is_set(off_switch: str) -> bool:
    """Whether a variable such as GLANCE_OFF is set in Hermes' environment."""
    return os.getenv(off_switch, "").strip().lower() not in ("", "0", "false", "no")


class Hermes:
    def __init__(self, ctx: Any) -> None:
        self.ctx = ctx
        self._lock = threading.Lock()
        self._apps: dict[tuple[Path, str], App] = {}
        self._tasks: dict[str, str] = {}

    def home(self) -> Path:
        from hermes_constants import get_hermes_home

        return Path(get_hermes_home()).absolute()

    def app(self) -> App:
        home, chosen = key = self.home(), os.getenv("GLANCE_HOME", "")
        with self._lock:
            if key not in self._apps:
                data_dir = Path(chosen).expanduser() if chosen else home / "plugin-data" / "glance"
                self._apps[key] = App(home, data_dir.absolute())
            return self._apps[key]

    def caller(self, ids: Json, deadline: float) -> Json:
        """The contract's `Caller`, from the ids that Hermes gave a hook or tool."""
        session = str(ids.get("session_id") or "")
        task = self._task_of(session, str(ids.get("task_id") or ""))
        return {
            "session": session,
            "task": task,
            "cwd": self.cwd(task),
            "hermes_home": str(self.home()),
            "device": self.device(),
            "remote": self.remote(),
            "eyes": not is_set("EYES_OFF"),
            "deadline": round((time.time() + deadline - time.monotonic()) * 1000),
        }

    def cwd(self, task: str) -> str:
        """Where the agent's relative paths lead, in the order that Hermes' file tools use."""
        live = _call_private("tools.terminal_tool", "get_session_cwd", task)
        if not live and hasattr(self.ctx, "session_cwd"):
            live = self.ctx.session_cwd()
        if live:
            return str(live)
        # Hermes passes over a directory that is not on this machine, as a remote one is not.
        local = None if self.remote() else _call_private("agent.runtime_cwd", "resolve_agent_cwd")
        configured = os.path.expanduser(str(local or _terminal_setting("TERMINAL_CWD")))
        if os.path.isabs(configured):
            return configured
        try:
            return os.getcwd()
        except OSError:
            return str(self.home())

    def device(self) -> str | None:
        if hasattr(self.ctx, "get_config"):
            value = self.ctx.get_config("device")
        else:
            from hermes_cli.config import cfg_get, load_config_readonly

            keys = ("plugins", "entries", "glance", "settings", "device")
            value = cfg_get(load_config_readonly(), *keys)
        # YAML reads an all-digit adb serial as a number.
        return str(value or "").strip() or None

    def remote(self) -> bool:
        return _terminal_setting("TERMINAL_ENV").strip().lower() not in ("", "local")

    def in_background_review(self) -> bool:
        """Hermes reviews its memory in hidden turns that borrow the session's id."""
        return bool(_call_private("tools.skill_provenance", "is_background_review"))

    def _task_of(self, session: str, task: str) -> str:
        """The hooks at the end of a turn get no task id, yet the directory is filed under it."""
        with self._lock:
            if session and task:
                self._tasks.pop(session, None)
                self._tasks[session] = task
                if len(self._tasks) > REMEMBERED_SESSIONS:
                    del self._tasks[next(iter(self._tasks))]
            return task or self._tasks.get(session, session)


def _terminal_setting(name: str) -> str:
    """Newer Hermes keeps these for each profile, and the process has only the first profile's."""
    scoped = _call_private("tools.terminal_scope", "terminal_env", name)
    return scoped if isinstance(scoped, str) else os.getenv(name, "")


def _call_private(module: str, function: str, *args: object) -> object:
    """Calls a function of Hermes that is not public API and so may be gone, changed or failing.

    A module that Hermes has not loaded has nothing to tell, so none is imported.
    """
    try:
        return getattr(sys.modules[module], function)(*args)
    except Exception:
        return None
