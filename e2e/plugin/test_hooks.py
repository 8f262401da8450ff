"""What each hook tells a healthy app, and what it does with the answer."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import EVENTS, Hermes, glance
from fake_app import FakeApp
from hermes_constants import reset_hermes_home_override, set_hermes_home_override
from tools import skill_provenance, terminal_tool

PROMISED = {name: getattr(glance.hooks, name) for name in ("BEFORE_EDIT_S", "LOOKING_S")}


def test_each_hook_is_one_call(hermes: Hermes, app: FakeApp) -> None:
    assert [hermes.fire(hook) for hook in EVENTS] == [None] * 6
    names = ["turn", "subagent", "before_tool", "after_tool", "verify", "reply"]
    assert app.methods() == [f"agent.{name}" for name in names]
    assert len(app.heard("status")) == 1


def test_a_tool_that_the_app_is_ready_for_is_not_announced(hermes: Hermes, app: FakeApp) -> None:
    app.answers = {"agent.after_tool": {"ready": True}}
    hermes.fire("transform_tool_result")
    hermes.fire("pre_tool_call")
    assert app.heard("agent.before_tool") == []

    hermes.fire("pre_tool_call", session_id="another")
    hermes.fire("transform_tool_result")
    hermes.fire("pre_llm_call")
    hermes.fire("pre_tool_call")
    assert len(app.heard("agent.before_tool")) == 2


def test_answers_take_the_shapes_that_hermes_wants(hermes: Hermes, app: FakeApp) -> None:
    app.answers = {
        "agent.turn": {"context": "The user says: bluer."},
        "agent.after_tool": {"eyes": "[eyes] a.png", "glance": "Check it."},
        "agent.verify": {"message": "Look first."},
        "agent.reply": {"append": "MEDIA:/a.png"},
    }
    assert hermes.fire("pre_llm_call") == {"context": "The user says: bluer."}
    noted = {"bytes_written": 1, "eyes": "[eyes] a.png", "glance": "Check it."}
    assert json.loads(hermes.fire("transform_tool_result")) == noted
    assert hermes.fire("pre_verify") == {"action": "continue", "message": "Look first."}
    assert hermes.fire("transform_llm_output") == "Done.\n\nMEDIA:/a.png"


@pytest.mark.parametrize(
    ("hook", "promised_s"),
    [("pre_tool_call", 3.6), *((hook, 20) for hook in list(EVENTS)[3:])],
)
def test_the_deadline_is_within_the_promise(
    hermes: Hermes, app: FakeApp, monkeypatch: pytest.MonkeyPatch, hook: str, promised_s: float
) -> None:
    hermes.fire("pre_llm_call")
    for name, seconds in PROMISED.items():
        monkeypatch.setattr(glance.hooks, name, seconds)
    began = time.time()
    hermes.fire(hook)
    deadline = app.requests[-1]["params"]["caller"]["deadline"] / 1000
    assert began + promised_s / 2 < deadline < time.time() + promised_s


def test_the_app_hears_the_prompt_the_attempt_and_the_reply(hermes: Hermes, app: FakeApp) -> None:
    parts = [{"type": "text", "text": "Like this"}, {"type": "image_url", "image_url": {}}]
    for message in ("Go red", parts, None):
        hermes.fire("pre_llm_call", user_message=message)
    hermes.fire("pre_verify", attempt=2)
    hermes.fire("transform_llm_output")
    assert [turn.get("prompt") for turn in app.heard("agent.turn")] == ["Go red", "Like this", None]
    assert app.heard("agent.verify")[0]["attempt"] == 2
    assert app.heard("agent.reply")[0]["reply"] == "Done."


@pytest.mark.parametrize("filler", ["x", "😀", "\ud83d"], ids=["letters", "emoji", "halves"])
def test_a_long_reply_is_sent_with_its_cut_marked(
    hermes: Hermes, app: FakeApp, filler: str
) -> None:
    app.answers["agent.reply"] = {"append": "MEDIA:/a.png"}
    text = f"Start{filler * 30_000}end"
    assert hermes.fire("transform_llm_output", response_text=text) == f"{text}\n\nMEDIA:/a.png"
    reply = app.heard("agent.reply")[0]["reply"]
    assert reply.startswith("Start") and reply.endswith("end") and "[trimmed]" in reply
    assert 19_900 < len(reply.encode("utf-16-le")) / 2 <= 20_000


def test_a_tool_outside_the_filter_is_only_named(hermes: Hermes, app: FakeApp) -> None:
    app.answers["agent.after_tool"] = {"glance": "The user says: bluer."}
    hermes.fire("pre_tool_call", tool_name="read_file")
    assert "bluer" in hermes.fire("transform_tool_result", tool_name="read_file")
    assert app.methods() == ["agent.after_tool"]
    assert not {"args", "result"} & app.heard("agent.after_tool")[0].keys()


@pytest.mark.parametrize(("status", "ok"), [("ok", True), ("error", False), ("blocked", False)])
def test_a_failed_call_is_not_ok(hermes: Hermes, app: FakeApp, status: str, ok: bool) -> None:
    hermes.fire("transform_tool_result", status=status)
    assert app.heard("agent.after_tool")[0]["ok"] is ok


@pytest.mark.parametrize(
    "change", [{"session_id": ""}, {"result": {"_multimodal": True}}, {"result": "[1, 2]"}]
)
def test_no_note_is_spent_where_none_is_read(
    hermes: Hermes, app: FakeApp, change: dict[str, object]
) -> None:
    app.answers["agent.after_tool"] = {"glance": "A note."}
    assert hermes.fire("transform_tool_result", **change) is None
    assert app.heard("agent.after_tool")[0]["writable"] is False


def test_the_caller_carries_hermes_settings(
    hermes: Hermes, app: FakeApp, monkeypatch: pytest.MonkeyPatch
) -> None:
    settings = "plugins: {entries: {glance: {settings: {device: 12345}}}}"
    (hermes.home / "config.yaml").write_text(settings)
    for name, value in {"TERMINAL_ENV": "docker", "TERMINAL_CWD": "/shop", "EYES_OFF": "1"}.items():
        monkeypatch.setenv(name, value)
    hermes.fire("pre_llm_call")
    caller = app.heard("agent.turn")[0]["caller"]
    del caller["deadline"]
    assert caller == {
        **{"session": "s1", "task": "t1", "cwd": "/shop", "hermes_home": str(hermes.home)},
        **{"device": "12345", "remote": True, "eyes": False},
    }


def test_a_newer_hermes_is_asked_through_its_ctx(
    hermes: Hermes, app: FakeApp, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(hermes, "get_config", {"device": "emulator-5554"}.get, raising=False)
    monkeypatch.setattr(hermes, "session_cwd", lambda: "/workspace", raising=False)
    hermes.fire("pre_llm_call")
    caller = app.heard("agent.turn")[0]["caller"]
    assert (caller["device"], caller["cwd"]) == ("emulator-5554", "/workspace")


def test_the_directory_follows_the_terminal_to_the_gate(
    hermes: Hermes, app: FakeApp, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setitem(terminal_tool._session_cwd, "t1", "/shop/web")
    hermes.fire("pre_llm_call")
    hermes.fire("pre_verify")
    assert app.heard("agent.verify")[0]["caller"]["cwd"] == "/shop/web"


def test_glance_off_turns_everything_off(
    hermes: Hermes, app: FakeApp, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("GLANCE_OFF", "1")
    assert [hermes.fire(hook) for hook in EVENTS] == [None] * 6
    assert not hermes.tools["glance_check"]["check_fn"]()
    assert "GLANCE_OFF" in hermes.use("glance_check")["error"]
    assert app.requests == []


def test_a_background_review_is_not_a_turn(hermes: Hermes, app: FakeApp) -> None:
    origin = skill_provenance.set_current_write_origin("background_review")
    for hook in EVENTS:
        hermes.fire(hook)
    skill_provenance.reset_current_write_origin(origin)
    assert app.requests == []


def test_threads_each_get_their_own_answer(hermes: Hermes, app: FakeApp) -> None:
    app.answers["agent.verify"] = lambda params: {"message": params["caller"]["session"]}
    sessions = [f"session-{number}" for number in range(400)]
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda name: hermes.fire("pre_verify", session_id=name), sessions))
    assert [answer["message"] for answer in answers] == sessions


def test_each_profile_talks_to_its_own_app(
    hermes: Hermes, app: FakeApp, serve: Callable[..., FakeApp]
) -> None:
    profile = hermes.home / "profiles" / "work"
    other = serve(profile / "plugin-data" / "glance")
    hermes.fire("pre_llm_call")
    override = set_hermes_home_override(profile)
    hermes.fire("pre_verify")
    reset_hermes_home_override(override)
    hermes.fire("transform_llm_output")
    assert app.methods() == ["agent.turn", "agent.reply"]
    assert other.heard("agent.verify")[0]["caller"]["hermes_home"] == str(profile)


def test_glance_home_names_the_data_folder(
    hermes: Hermes, serve: Callable[..., FakeApp], tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("GLANCE_HOME", "~/elsewhere")
    app = serve(tmp_path / "elsewhere")
    hermes.fire("pre_verify")
    assert app.methods() == ["agent.verify"]
