"""Loads the plugin as Hermes does, with a stand-in `ctx`, in a scratch home."""

import contextlib
import importlib.util
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from fake_app import FakeApp, Json

PLUGIN = Path(__file__).parents[2] / "plugin"

sys.dont_write_bytecode = True
spec = importlib.util.spec_from_file_location("glance", PLUGIN / "__init__.py")
assert spec and spec.loader
glance = sys.modules["glance"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(glance)

VERSION: str = glance.protocol.VERSION
IDS = {"session_id": "s1", "task_id": "t1", "tool_call_id": "c1", "telemetry_schema_version": 1}
WRITE = {"tool_name": "write_file", "args": {"path": "App.tsx", "content": "x"}}
EVENTS: dict[str, Json] = {
    "pre_llm_call": {**IDS, "turn_id": "turn-1"},
    "subagent_start": {"parent_session_id": "s1", "child_session_id": "s2"},
    "pre_tool_call": {**IDS, **WRITE},
    "transform_tool_result": {**IDS, **WRITE, "result": '{"bytes_written": 1}', "status": "ok"},
    "pre_verify": {"session_id": "s1", "changed_paths": ["/shop/App.tsx"], "attempt": 0},
    "transform_llm_output": {"session_id": "s1", "response_text": "Done."},
}


class Hermes:
    """The `ctx` of Hermes 0.19, and ways to fire what was registered on it."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.data_dir = home / "plugin-data" / "glance"
        self.data_dir.mkdir(parents=True)
        self.hooks: dict[str, Callable[..., Any]] = {}
        self.tools: dict[str, Json] = {}
        self.dispatch_tool: Callable[..., object] = lambda *_, **__: "{}"
        glance.register(self)

    def register_hook(self, name: str, callback: Callable[..., Any]) -> None:
        self.hooks[name] = callback

    def register_tool(self, **tool: Any) -> None:
        self.tools[tool["name"]] = tool

    def register_skill(self, name: str, path: Path, description: str) -> None:
        assert path.is_file()

    def register_cli_command(self, name: str, help: str, setup: object, handler: Any) -> None:
        self.command = handler

    def fire(self, hook: str, **changes: object) -> Any:
        return self.hooks[hook](**EVENTS[hook] | changes)

    def use(self, tool: str, **args: object) -> Any:
        result = self.tools[tool]["handler"](args, session_id="s1", task_id="t1", user_task="")
        return json.loads(result) if isinstance(result, str) else result

    def install(self, version: str = VERSION) -> None:
        command = [sys.executable, str(Path(__file__).with_name("fake_app.py")), version]
        record: Json = {"command": command}
        if "+" in version:
            (self.data_dir / "build.txt").write_text(version)
            record["build_file"] = str(self.data_dir / "build.txt")
        (self.data_dir / "launch.json").write_text(json.dumps(record))

    def starts(self) -> list[Json]:
        record = self.data_dir / "starts.jsonl"
        return list(map(json.loads, record.read_text().splitlines())) if record.exists() else []


@pytest.fixture
def hermes(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Hermes]:
    for name in ("GLANCE_HOME", "GLANCE_OFF", "EYES_OFF", "TERMINAL_ENV", "TERMINAL_CWD"):
        monkeypatch.delenv(name, raising=False)
    home = tmp_path / "hermès home"
    monkeypatch.setenv("HERMES_HOME", str(home))
    monkeypatch.setenv("HOME", str(tmp_path))
    # No test may start a Glance that is really installed on this machine.
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    at_home = tuple(folder for folder in glance.command.USUAL_FOLDERS if folder.startswith("~"))
    monkeypatch.setattr(glance.command, "USUAL_FOLDERS", at_home)
    monkeypatch.setattr(glance.app, "BACKLOG_S", 0)
    # A busy machine must not decide a test. Those about time set their own limits.
    set_waits(monkeypatch, 60)
    monkeypatch.setattr(glance.patience, "SILENCE_S", 60)
    monkeypatch.setattr(glance.launcher, "START_S", 60)
    started: list[subprocess.Popen[bytes]] = []

    class Recorded(subprocess.Popen):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    yield Hermes(home)
    for process in started:
        process.terminate()


@pytest.fixture
def serve(hermes: Hermes) -> Iterator[Callable[..., FakeApp]]:
    with contextlib.ExitStack() as apps:

        def start(data_dir: Path = hermes.data_dir, /, **status: object) -> FakeApp:
            app = FakeApp(data_dir, **{"version": VERSION} | status)
            apps.callback(app.close)
            return app

        yield start


@pytest.fixture
def app(serve: Callable[..., FakeApp]) -> FakeApp:
    return serve()


def set_waits(monkeypatch: pytest.MonkeyPatch, seconds: float) -> None:
    for name in ("BRIEF_S", "BEFORE_EDIT_S", "LOOKING_S"):
        monkeypatch.setattr(glance.hooks, name, seconds)
    monkeypatch.setattr(glance.tools, "TOOL_S", seconds)
