"""Results of every size and shape reach the app, and come back unharmed."""

import json
import random

import pytest
from agent.tool_result_classification import file_mutation_result_landed
from conftest import Hermes, glance
from fake_app import FakeApp

add_notes, append_lines = glance.notes.add_notes, glance.notes.append_lines

HUGE = {
    "one string": lambda: {"output": "first.mp4 " + "x" * 30_000_000 + " last.mp4", "exit_code": 0},
    "escapes": lambda: {"output": "first.mp4 " + '😀"\\' * 1_500_000 + " last.mp4"},
    "many items": lambda: {"files": ["first.mp4", *["other.txt"] * 700_000, "last.mp4"]},
    "many strings": lambda: {"files": ["first.mp4", *["y" * 100_000] * 150, "last.mp4"]},
}


@pytest.mark.parametrize("kind", HUGE)
def test_a_huge_result_keeps_its_head_and_tail(hermes: Hermes, app: FakeApp, kind: str) -> None:
    app.answers["agent.after_tool"] = {"eyes": "A note."}
    huge = HUGE[kind]()
    noted = hermes.fire("transform_tool_result", args=huge, result=json.dumps(huge))
    [heard] = app.heard("agent.after_tool")
    assert app.largest_message < glance.protocol.MAX_MESSAGE_BYTES
    for trimmed in (heard["args"], json.loads(heard["result"])):
        assert trimmed.keys() == huge.keys()
        assert all(name in json.dumps(trimmed) for name in ("first.mp4", "last.mp4"))
    assert json.loads(noted) == {"eyes": "A note.", **huge}


def test_huge_plain_text_is_trimmed_too() -> None:
    trimmed = glance.trim.trim_result("head " + "é" * 9_000_000 + " tail")
    assert (trimmed[:5], trimmed[-5:]) == ("head ", " tail")
    assert len(json.dumps(trimmed)) <= glance.trim.BUDGET


def test_lone_surrogates_pass_both_ways(hermes: Hermes, app: FakeApp) -> None:
    app.answers["agent.after_tool"] = {"eyes": "caf\udce9.png 写真"}
    result = json.dumps({"output": "caf\udce9.png"})
    noted = hermes.fire("transform_tool_result", args={"command": "ls \ud800"}, result=result)
    [heard] = app.heard("agent.after_tool")
    assert (heard["args"], heard["result"]) == ({"command": "ls \ud800"}, result)
    assert json.loads(noted.encode()) == {"eyes": "caf?.png 写真", "output": "caf\udce9.png"}


def test_arguments_that_are_not_json_still_arrive(hermes: Hermes, app: FakeApp) -> None:
    loop: list[object] = []
    loop.append(loop)
    hermes.fire("pre_tool_call", args={"path": "a.css", "n": float("nan"), "b": b"", "loop": loop})
    assert app.heard("agent.before_tool")[0]["args"]["path"] == "a.css"


def test_a_note_leaves_the_edit_visible_to_hermes() -> None:
    noted = add_notes(' {"bytes_written": 1}\n', {"eyes": 'A "note"\n}'})
    assert file_mutation_result_landed("write_file", noted)


def test_a_field_of_the_same_name_is_kept() -> None:
    noted = add_notes('{"eyes": 2}', {"eyes": "A note."})
    assert json.loads(noted) == {"eyes": 2, "eyes_note": "A note."}


@pytest.mark.parametrize("text", ["", "plain", '{"cut": ', '{"a": 1}\n\n[Hint: more]'])
def test_text_that_is_not_json_gains_a_paragraph(text: str) -> None:
    assert glance.notes.can_carry_notes(text)
    assert add_notes(text, {"eyes": "[eyes] a.png"}) == f"{text}\n\n[eyes] a.png"


def test_any_object_survives_a_note() -> None:
    seeded = random.Random(1)

    def word() -> str:
        return "".join(seeded.choices('{}[]",:\\\n é😀\x00', k=seeded.randrange(6)))

    for _ in range(2000):
        fields = {word(): seeded.choice([word(), [word()], {}, None]) for _ in word()}
        text = json.dumps(fields, indent=seeded.choice([None, 2]), ensure_ascii=bool(word()))
        note = word()
        assert json.loads(add_notes(text, {"glance": note})) == {"glance": note, **fields}


@pytest.mark.parametrize(
    ("reply", "closing"),
    [
        ("```js\ncode\n```", ""),
        ("```js\ncode", "\n```"),
        ("~~~\ncode\n```", "\n~~~"),
        ("````md\n```js\ncode\n```", "\n````"),
        ("```inline``` code", ""),
        ("> A quote", ""),
    ],
)
def test_lines_land_outside_any_fence(reply: str, closing: str) -> None:
    assert append_lines(reply, "MEDIA:/a.png") == f"{reply}{closing}\n\nMEDIA:/a.png"


def test_an_image_that_the_model_attached_is_not_attached_again() -> None:
    reply = "Done.\nMEDIA:/a.png"
    assert append_lines(reply, "MEDIA:/a.png") == reply
    assert append_lines(reply, "Glance: Oh.\n\nMEDIA:/a.png") == f"{reply}\n\nGlance: Oh."
