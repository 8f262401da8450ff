"""Adds the app's words to a tool result or a reply without harming what is there."""

import json
import re

FENCE = re.compile(r"^[ \t]*(`{3,}|~{3,})(.*)$", re.MULTILINE)

_NOT_JSON = object()


def can_carry_notes(result: object) -> bool:
    """A JSON object takes a field and plain text a line. Other JSON would stop being what it is."""
    if not isinstance(result, str):
        return False
    return result.startswith("{") or (parsed := _parse(result)) is _NOT_JSON or type(parsed) is dict


def add_notes(result: str, notes: dict[str, str]) -> str:
    """Hermes parses a result to learn that an edit landed, so a JSON object has to stay one."""
    notes = {key: encodable(note) for key, note in notes.items()}
    fields = _parse(result)
    if not isinstance(fields, dict):
        return "\n\n".join([result, *notes.values()])
    if not fields or fields.keys() & notes.keys():
        added = {_free_key(key, fields): note for key, note in notes.items()}
        return encodable(json.dumps(added | fields, ensure_ascii=False))
    # In front, because Hermes shows the model only the head of a very long result.
    return f"{json.dumps(notes, ensure_ascii=False)[:-1]}, {result.lstrip()[1:]}"


def append_lines(reply: str, lines: str) -> str:
    """A `MEDIA:` line inside a code fence is not delivered, so a fence left open is closed."""
    fence = ""
    fences = FENCE.findall(reply)
    if not fences:
        # The model may have attached the image itself.
        lines = "\n\n".join(line for line in lines.split("\n\n") if line not in reply.splitlines())
    for marks, rest in fences:
        if not fence:
            fence = "" if marks[0] == "`" and "`" in rest else marks
        elif marks.startswith(fence) and not rest.strip():
            fence = ""
    closed = f"{reply.rstrip()}\n{fence}".rstrip()
    return "\n\n".join(filter(None, [closed, encodable(lines)]))


def encodable(text: str) -> str:
    """Without lone surrogates, which would fail the request to the model."""
    return text.encode("utf-8", "replace").decode("utf-8")


def _free_key(key: str, fields: dict[str, object]) -> str:
    return _free_key(f"{key}_note", fields) if key in fields else key


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _NOT_JSON
