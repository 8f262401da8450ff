"""The two tools, and the doctor command."""

import argparse
import json
import threading

import pytest
from agent.display import _detect_tool_failure
from conftest import Hermes, glance
from fake_app import FakeApp, line_of

CHECK = {"check_id": "c1", "verdict": "PASS", "reason": "Removed it.", "changes": []}
FIELDS = {**CHECK, "next": "Look at it."}
SHOW = {"image": "/compare.png", "question": "Is it right?"}
IMAGE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}


@pytest.fixture
def passing(app: FakeApp) -> FakeApp:
    app.answers["agent.check"] = {"check": CHECK, "next": "Look at it.", "show": SHOW}
    return app


def test_a_check_is_its_fields_and_what_to_do_next(hermes: Hermes, app: FakeApp) -> None:
    app.answers["agent.check"] = {"check": CHECK, "next": "Look at it."}
    assert hermes.use("glance_check", route="/cart", target="", reason=None, other=1) == FIELDS
    assert app.heard("agent.check")[0].keys() == {"route", "caller"}
    assert app.methods() == ["agent.check"]


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        (["click Menu", "", "press Tab"], ["click Menu", "press Tab"]),
        ("click Save, then close", ["click Save, then close"]),
        ('["click Menu", "press Tab"]', ["click Menu", "press Tab"]),
        ([], None),
    ],
)
def test_a_view_is_passed_on(hermes: Hermes, app: FakeApp, given: object, sent: object) -> None:
    view = {"viewport": "390x844", "scheme": "dark", "expect": "as_is", "reason": "A marquee."}
    hermes.use("glance_check", steps=given, **view)
    [heard] = app.heard("agent.check")
    assert heard.items() >= view.items()
    assert heard.get("steps") == sent


@pytest.mark.parametrize(("given", "sent"), [(False, False), ("false", False), (None, None)])
def test_a_view_can_be_signed_out(
    hermes: Hermes, app: FakeApp, given: object, sent: object
) -> None:
    hermes.use("glance_check", login=given)
    assert app.heard("agent.check")[0].get("login") is sent


def view(key: str, **changes: object) -> dict[str, object]:
    return {
        **{"key": key, "route": "/", "viewport": {"width": 1280, "height": 800}, "steps": []},
        **{"scheme": "light", "url": "http://localhost:5173/", "verdict": "PASS", "changes": []},
        **{"reason": "Removed it.", "before_png": "/before.png", "after_png": "/after.png"},
        **changes,
    }


def defect(key: str, text: str, new: bool = False) -> dict[str, object]:
    place = {"region": {"x": 0, "y": 0, "w": 1, "h": 1}, "selector": None, "view": key}
    return {"kind": "clipped", "text": text, "new": new, **place}


def told(hermes: Hermes, app: FakeApp, **more: object) -> dict[str, object]:
    app.answers["agent.check"] = {"check": CHECK | more, "next": "Look at it."}
    result = hermes.use("glance_check")
    assert result.items() >= FIELDS.items()
    return {name: value for name, value in result.items() if name not in FIELDS}


def test_views_and_defects_say_only_what_is_news(hermes: Hermes, app: FakeApp) -> None:
    narrow = {"route": "/cart", "scheme": "dark", "steps": ["click Menu"]}
    login = {"url": "http://localhost:5173/login", "verdict": "BROKEN"}
    views = [view("a", viewport={"width": 390, "height": 844}, **narrow, **login), view("b")]
    defects = [defect("b", "Old."), defect("a", "Cut off.", new=True)]
    narrow |= {"viewport": "390x844"}
    assert told(hermes, app, views=views, defects=defects) == {
        "views": [narrow | login, {"route": "/", "viewport": "1280x800", "verdict": "PASS"}],
        "defects": [{"kind": "clipped", "text": "Cut off.", "new": True, "view": narrow}],
    }


def test_with_no_before_the_first_defects_are_told(hermes: Hermes, app: FakeApp) -> None:
    defects = [defect("a", text) for text in "ABCDE"]
    result = told(hermes, app, views=[view("a", before_png=None)], defects=defects)
    assert result["defects"] == [{"kind": "clipped", "text": text} for text in "ABC"]
    assert result["more_defects"] == 2


def test_a_control_tells_what_it_did_only_if_that_is_news(hermes: Hermes, app: FakeApp) -> None:
    menu = {"name": 'button "Menu"', "steps": ["click Menu"]}
    seen = {"view": "a", "before": [], "after": [{"kind": "shows", "text": 'shows "Cart"'}]}
    controls = [menu | seen | {"outcome": outcome} for outcome in ("same", "changed")]
    assert told(hermes, app, controls=controls)["controls"] == [
        menu | {"outcome": "same"},
        menu | {"outcome": "changed", "after": ['shows "Cart"']},
    ]


def test_a_phone_has_no_views_to_tell(hermes: Hermes, app: FakeApp) -> None:
    phone = view("a", route=None, viewport=None, scheme=None, url=None)
    assert told(hermes, app, views=[phone], defects=[]) == {}


def test_the_word_error_on_a_screen_does_not_fail_the_call(hermes: Hermes, app: FakeApp) -> None:
    changes = [{"kind": "added", "text_after": "Error"}]
    check = {**CHECK, "reason": 'Added "Error".', "changes": changes}
    app.answers["agent.check"] = {"check": check, "next": "Go on."}
    result = hermes.tools["glance_check"]["handler"]({}, session_id="s1")
    assert _detect_tool_failure("glance_check", result) == (False, "")
    assert json.loads(result)["changes"] == changes


def test_a_model_that_can_see_gets_the_image(hermes: Hermes, passing: FakeApp) -> None:
    hermes.dispatch_tool = lambda *_, **__: {"content": [{"type": "text", "text": "Hi"}, IMAGE]}
    result = hermes.use("glance_check")
    text, image = result["content"]
    assert image == IMAGE
    assert json.loads(text["text"]) == {**FIELDS, "question": "Is it right?"}
    assert json.loads(result["text_summary"]).items() >= FIELDS.items()
    assert passing.heard("agent.shown")[0].items() >= {"check_id": "c1", "shown": True}.items()


def test_a_text_only_model_gets_the_analysis(hermes: Hermes, passing: FakeApp) -> None:
    hermes.dispatch_tool = lambda *_, **__: '{"success": true, "analysis": "A blue button."}'
    assert hermes.use("glance_check")["image_analysis"] == "A blue button."
    assert passing.heard("agent.shown")[0]["shown"] is True


@pytest.mark.parametrize("fault", ["refuses", "raises", "hangs", "babbles"])
def test_the_verdict_outlives_a_vision_fault(
    hermes: Hermes, passing: FakeApp, monkeypatch: pytest.MonkeyPatch, fault: str
) -> None:
    over = threading.Event()
    faults = {
        "refuses": lambda: '{"success": false, "error": "No provider."}',
        "raises": lambda: 1 / 0,
        "hangs": over.wait,
        "babbles": lambda: "hello",
    }
    hermes.dispatch_tool = lambda *_, **__: faults[fault]()
    monkeypatch.setattr(glance.vision, "VISION_S", 0.2)
    result = hermes.use("glance_check")
    over.set()
    assert "vision_analyze" in result.pop("image_not_shown")
    assert result == FIELDS
    assert passing.heard("agent.shown")[0]["shown"] is False


def test_an_error_of_the_app_is_passed_on(hermes: Hermes, app: FakeApp) -> None:
    app.answers["agent.baseline"] = line_of(id=2, error={"code": -32000, "message": "Unplugged."})
    assert hermes.use("glance_baseline", target="emulator-5554") == {"error": "Unplugged."}


@pytest.mark.parametrize(("status", "exit_code"), [("ok", 0), ("note", 0), ("fault", 2)])
def test_doctor_prints_each_finding_with_its_fix(
    hermes: Hermes, app: FakeApp, capsys: pytest.CaptureFixture[str], status: str, exit_code: int
) -> None:
    finding = {"title": "ffmpeg", "status": status, "detail": "Gone\x1b[2J.", "fix": "Install it."}
    app.answers["doctor"] = {"findings": [finding], "log": "/glance.log"}
    with pytest.raises(SystemExit) as ended:
        hermes.command(argparse.Namespace(json=False))
    assert ended.value.code == exit_code
    printed = capsys.readouterr().out
    assert all(text in printed for text in ("ffmpeg: Gone [2J.", "Fix: Install it.", "/glance.log"))
