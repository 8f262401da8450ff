"""With the app broken in each way, no hook raises, the tools say why, and the next call works."""

import threading
import time
from collections.abc import Callable

import pytest
from conftest import EVENTS, VERSION, Hermes, glance, set_waits
from fake_app import Answer, FakeApp, Json, line_of

NONSENSE = {
    "text": b"hello\n",
    "not UTF-8": b"\xff\xfe\x00\n",
    "an array": b"[1]\n",
    "another id": line_of(id=99, result={"message": "Not for you."}),
    "no result": line_of(id=1),
    "a broken error": line_of(id=1, error="no"),
    "deep nesting": b"[" * 100_000 + b"\n",
    "a flood": b"x" * 9_000_000,
}


def assert_quiet(hermes: Hermes) -> None:
    assert [hermes.fire(hook) for hook in EVENTS] == [None] * 6


def assert_works(hermes: Hermes, app: FakeApp) -> None:
    app.answers = {"agent.verify": {"message": "Look."}}
    assert hermes.fire("pre_verify") == {"action": "continue", "message": "Look."}


@pytest.mark.parametrize("record", [None, "", "{", "[]", '{"socket": 1, "token": 1}'])
def test_absent(hermes: Hermes, serve: Callable[..., FakeApp], record: str | None) -> None:
    if record is not None:
        (hermes.data_dir / "app.json").write_text(record)
    assert_quiet(hermes)
    assert 'run "glance install hermes"' in hermes.use("glance_check")["error"]
    assert_works(hermes, serve())


def test_killed_mid_request(hermes: Hermes, app: FakeApp) -> None:
    app.answers["agent.check"] = lambda _: app.close()
    hermes.install()
    assert "stopped before it answered" in hermes.use("glance_check")["error"]
    assert hermes.use("glance_baseline")["heard"] == ["agent.baseline"]


def test_a_request_that_may_have_run_is_not_sent_twice(hermes: Hermes, app: FakeApp) -> None:
    app.answers["agent.verify"] = None
    assert hermes.fire("pre_verify") is None
    assert app.methods() == ["agent.verify"]
    assert_works(hermes, app)


def test_gone_between_calls(hermes: Hermes, app: FakeApp, serve: Callable[..., FakeApp]) -> None:
    assert_works(hermes, app)
    app.close()
    assert_works(hermes, serve())


def test_handed_over(hermes: Hermes, app: FakeApp, serve: Callable[..., FakeApp]) -> None:
    def hand_over(_: Json) -> Answer:
        serve(host="window").answers["agent.verify"] = {"message": "From the window."}
        return line_of(id=2, error={"code": -32001, "message": "Send it again."})

    app.answers["agent.verify"] = hand_over
    assert hermes.fire("pre_verify")["message"] == "From the window."


@pytest.mark.parametrize("warm", [True, False])
@pytest.mark.parametrize("hook", ["pre_llm_call", "pre_tool_call", "transform_tool_result"])
def test_frozen_costs_one_deadline_only(
    hermes: Hermes, app: FakeApp, monkeypatch: pytest.MonkeyPatch, hook: str, warm: bool
) -> None:
    if warm:
        assert_works(hermes, app)
    app.thawed.clear()
    monkeypatch.setattr(glance.patience, "PROBE_S", 0.02)
    monkeypatch.setattr(glance.patience, "SILENCE_S", 0.6)
    set_waits(monkeypatch, 0.5)
    assert hermes.fire(hook) is None

    # A later hook that waited out its deadline would now never return.
    set_waits(monkeypatch, 3600)
    monkeypatch.setattr(glance.app, "GREETING_S", 3600)
    later = threading.Thread(target=assert_quiet, args=[hermes], daemon=True)
    later.start()
    later.join(60)
    assert not later.is_alive()

    monkeypatch.setattr(glance.patience, "PROBE_S", 60)
    app.thawed.set()
    assert_works(hermes, app)


def test_an_app_that_only_greets_is_given_up_on(
    hermes: Hermes, app: FakeApp, monkeypatch: pytest.MonkeyPatch
) -> None:
    assert_works(hermes, app)
    released = threading.Event()
    names = ["turn", "subagent", "before_tool", "after_tool", "verify", "reply"]
    app.answers = {f"agent.{name}": lambda _: {} if released.wait() else None for name in names}
    monkeypatch.setattr(glance.patience, "PROBE_S", 0.5)
    monkeypatch.setattr(glance.patience, "SILENCE_S", 0.9)
    set_waits(monkeypatch, 1)
    assert [hermes.fire("pre_verify"), hermes.fire("pre_verify")] == [None, None]

    set_waits(monkeypatch, 3600)
    later = threading.Thread(target=assert_quiet, args=[hermes], daemon=True)
    later.start()
    later.join(60)
    assert not later.is_alive()

    released.set()
    assert_works(hermes, app)
    assert hermes.fire("pre_verify")
    assert app.heard("agent.verify")[-1]["caller"]["deadline"] > (time.time() + 3000) * 1000


def test_frozen_is_explained(hermes: Hermes, app: FakeApp, monkeypatch: pytest.MonkeyPatch) -> None:
    app.thawed.clear()
    set_waits(monkeypatch, 2)
    assert "did not answer in time" in hermes.use("glance_check")["error"]


def test_a_late_answer_is_not_taken_for_the_next(
    hermes: Hermes, app: FakeApp, monkeypatch: pytest.MonkeyPatch
) -> None:
    assert_works(hermes, app)
    late = threading.Event()
    app.answers["agent.verify"] = lambda _: {"message": "Late."} if late.wait() else None
    set_waits(monkeypatch, 0.3)
    assert hermes.fire("pre_verify") is None
    late.set()
    set_waits(monkeypatch, 60)
    assert_works(hermes, app)


@pytest.mark.parametrize("at_greeting", [True, False])
@pytest.mark.parametrize("kind", NONSENSE)
def test_talking_nonsense(hermes: Hermes, app: FakeApp, kind: str, at_greeting: bool) -> None:
    names = ["turn", "subagent", "before_tool", "after_tool", "verify", "reply", "check"]
    methods = ["status"] if at_greeting else [f"agent.{name}" for name in names]
    app.answers = dict.fromkeys(methods, NONSENSE[kind])
    assert_quiet(hermes)
    assert "makes no sense" in hermes.use("glance_check")["error"]
    assert_works(hermes, app)


def test_answers_of_the_wrong_shape(hermes: Hermes, app: FakeApp) -> None:
    wrong = {"context": 1, "eyes": [], "glance": {}, "message": 2, "append": True, "check": 3}
    names = ["turn", "after_tool", "verify", "reply", "check"]
    app.answers = {f"agent.{name}": wrong for name in names}
    assert_quiet(hermes)
    assert "makes no sense" in hermes.use("glance_check")["error"]


def test_a_hook_given_nothing_that_it_expects(hermes: Hermes, app: FakeApp) -> None:
    assert [callback(surprise=1) for callback in hermes.hooks.values()] == [None] * 6


def test_another_protocol(hermes: Hermes, serve: Callable[..., FakeApp]) -> None:
    app = serve(version="9.0.0", protocol=2)
    assert_quiet(hermes)
    assert f"plugin ({VERSION}) and app (9.0.0) do not match" in hermes.use("glance_check")["error"]
    assert app.methods() == []


@pytest.mark.parametrize("host", ["headless", "window"])
def test_an_older_app_is_replaced(hermes: Hermes, serve: Callable[..., FakeApp], host: str) -> None:
    older = serve(version="0.0.9", host=host)
    hermes.install()
    assert hermes.use("glance_baseline") == {"reason": "Taken.", "heard": ["agent.baseline"]}
    assert older.methods() == ["stop"]


def test_an_older_app_that_comes_back_is_kept(hermes: Hermes) -> None:
    hermes.install("0.0.9")
    for _ in range(2):
        assert "upgrade Glance" in hermes.use("glance_baseline")["version_note"]
    assert len(hermes.starts()) == 2


def test_an_upgrade_of_the_same_version_replaces_an_app_in_use(
    hermes: Hermes, serve: Callable[..., FakeApp]
) -> None:
    app = serve(version=VERSION, build=f"{VERSION}+20")
    for build in (10, 20, 30):
        hermes.install(f"{VERSION}+{build}")
        hermes.use("glance_baseline")
    assert app.methods() == ["agent.baseline", "agent.baseline", "stop"]
    assert len(hermes.starts()) == 1
