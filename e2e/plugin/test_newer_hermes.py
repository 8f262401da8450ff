"""What Hermes does from 0.22 on, played by stand-ins."""

import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest
from agent import runtime_cwd
from conftest import EVENTS, Hermes, glance
from fake_app import FakeApp, Json

BLOCKED = {"action": "block"}


class Dispatcher:
    """Skips a callback that is still running for the same id, or for none. That blocks a tool."""

    def __init__(self) -> None:
        self.hooks: dict[str, list] = {}
        self._running: set[tuple[int, object]] = set()
        self._lock = threading.Lock()
        ignore = dict.fromkeys(
            ("register_tool", "register_skill", "register_cli_command"), lambda *_, **__: None
        )
        glance.register(SimpleNamespace(register_hook=self._register, **ignore))

    def _register(self, name: str, callback: object) -> None:
        self.hooks.setdefault(name, []).append(callback)

    def fire(self, hook: str, **changes: object) -> list[object]:
        event, results = EVENTS[hook] | changes, []
        for callback in self.hooks[hook]:
            key = (id(callback), event.get("tool_call_id") or event.get("turn_id"))
            with self._lock:
                busy = key in self._running
                self._running.add(key)
            if busy:
                results.append(BLOCKED if hook == "pre_tool_call" else None)
                continue
            results.append(callback(**event))
            self._running.remove(key)
        return [result for result in results if result is not None]


@pytest.fixture
def newer(hermes: Hermes, monkeypatch: pytest.MonkeyPatch) -> Dispatcher:
    monkeypatch.setitem(sys.modules, "hermes_cli.plugins_dispatch", ModuleType("dispatch"))
    return Dispatcher()


@pytest.mark.parametrize(
    ("hook", "method"), [("pre_verify", "agent.verify"), ("transform_llm_output", "agent.reply")]
)
def test_a_session_that_is_finishing_costs_no_other_its_gate(
    newer: Dispatcher, app: FakeApp, hook: str, method: str
) -> None:
    looking, done = threading.Event(), threading.Event()

    def answer(params: Json) -> Json:
        session = params["caller"]["session"]
        if session == "slow":
            looking.set()
            done.wait(60)
        return {"message": f"For {session}.", "append": f"For {session}."}

    app.answers[method] = answer
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(newer.fire, hook, session_id="slow")
        looking.wait(60)
        quick = [newer.fire(hook, session_id="quick") for _ in range(2)]
        done.set()
    for session, [result] in [("slow", slow.result()), ("quick", quick[0]), ("quick", quick[1])]:
        assert f"For {session}." in str(result)
    assert len(app.heard(method)) == 3


def test_a_write_from_a_script_never_waits(newer: Dispatcher, app: FakeApp) -> None:
    assert newer.fire("pre_tool_call", session_id="", tool_call_id="") == []
    assert app.requests == []
    newer.fire("pre_tool_call")
    assert app.methods() == ["agent.before_tool"]


def test_an_older_hermes_still_waits_for_a_scripts_baseline(hermes: Hermes, app: FakeApp) -> None:
    hermes.fire("pre_tool_call", session_id="", tool_call_id="")
    assert app.methods() == ["agent.before_tool"]


def test_the_terminal_is_that_of_the_profile_and_not_of_the_process(
    hermes: Hermes, app: FakeApp, monkeypatch: pytest.MonkeyPatch
) -> None:
    policy = {"TERMINAL_ENV": "ssh", "TERMINAL_CWD": "/work/shop"}
    scope = SimpleNamespace(terminal_env=lambda name, default="": policy.get(name, default))
    monkeypatch.setitem(sys.modules, "tools.terminal_scope", scope)
    monkeypatch.setenv("TERMINAL_CWD", "/another/profile")
    hermes.fire("pre_llm_call")
    policy.clear()
    monkeypatch.setenv("TERMINAL_ENV", "docker")
    hermes.fire("pre_llm_call")
    there, here = (turn["caller"] for turn in app.heard("agent.turn"))
    assert (there["remote"], there["cwd"], here["remote"]) == (True, "/work/shop", False)


def test_a_directory_that_a_gateway_pinned_is_used(
    hermes: Hermes, app: FakeApp, tmp_path: Path
) -> None:
    runtime_cwd.set_session_cwd(str(tmp_path))
    hermes.fire("pre_llm_call")
    runtime_cwd.clear_session_cwd()
    assert app.heard("agent.turn")[0]["caller"]["cwd"] == str(tmp_path)


def test_the_scratch_folder_is_not_the_apps_temporary_folder(
    hermes: Hermes, monkeypatch: pytest.MonkeyPatch
) -> None:
    for name in ("HERMES_SCRATCH_DIR", "TMPDIR", "TMP"):
        monkeypatch.setenv(name, str(hermes.home / "cache" / "scratch"))
    monkeypatch.setenv("TEMP", "/tmp")
    hermes.install()
    hermes.use("glance_baseline")
    assert {"TMPDIR", "TMP", "TEMP"} & hermes.starts()[0]["env"].keys() == {"TEMP"}


def test_a_cloned_profile_starts_an_app_of_its_own(hermes: Hermes, serve, tmp_path: Path) -> None:
    original = serve(tmp_path / "original", data_dir=str(tmp_path / "original"), version="0.0.9")
    record = json.loads((tmp_path / "original" / "app.json").read_text())
    (hermes.data_dir / "app.json").write_text(json.dumps(record))
    hermes.install()
    assert hermes.use("glance_baseline")["reason"] == "Taken."
    assert original.methods() == []
