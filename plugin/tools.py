"""The handlers of `glance_check` and `glance_baseline`."""

import contextlib
import json
import re
import time

from . import schemas
from .hermes import Hermes, is_set
from .notes import encodable
from .protocol import VERSION, GlanceError, Json, describe_mismatch
from .result import format_check
from .vision import show_image

# A cold start of the app and its browser, a reload and a screen that never rests, with room over.
TOOL_S = 60.0
SHOWN_S = 5.0

IMAGE_DROPPED = "This model could not be given the image; go by the reason and the changes."

# Hermes takes any result with a quoted "error" or "failed" near its top for a failed call. Text
# read off a screen can be just that word, so its last letter is written as a JSON escape.
FAILURE_WORD = re.compile(r'(:"(?:erro|faile))([rd])(?=")', re.IGNORECASE)


class Tools:
    def __init__(self, hermes: Hermes) -> None:
        self._hermes = hermes

    def check(self, args: object, **ids: object) -> str | Json:
        try:
            answer = self._call("agent.check", _options(args, schemas.CHECK), ids, TOOL_S)
            fields = format_check(answer) | self._mismatch()
        except GlanceError as error:
            return _dump({"error": str(error)})
        show = answer.get("show")
        return self._show(fields, show, ids) if isinstance(show, dict) else _dump(fields)

    def baseline(self, args: object, **ids: object) -> str:
        try:
            answer = self._call("agent.baseline", _options(args, schemas.BASELINE), ids, TOOL_S)
        except GlanceError as error:
            return _dump({"error": str(error)})
        return _dump(answer | self._mismatch())

    def _call(self, method: str, params: Json, ids: Json, wait: float) -> Json:
        if is_set("GLANCE_OFF"):
            raise GlanceError("Glance is switched off by GLANCE_OFF; go on without it.")
        deadline = time.monotonic() + wait
        params = {**params, "caller": self._hermes.caller(ids, deadline)}
        return self._hermes.app().call(method, params, deadline, patient=True)

    def _show(self, fields: Json, show: Json, ids: Json) -> str | Json:
        seen = show_image(self._hermes.ctx, show, ids.get("task_id"))
        with contextlib.suppress(GlanceError):
            report = {"check_id": fields["check_id"], "shown": not seen.failure}
            self._call("agent.shown", report, ids, SHOWN_S)
        if seen.failure:
            return _dump(fields | {"image_not_shown": seen.failure})
        fields["question"] = show.get("question")
        if not seen.images:
            return _dump(fields | {"image_analysis": seen.analysis})
        return {
            "_multimodal": True,
            "content": [{"type": "text", "text": _dump(fields)}, *seen.images],
            # Hermes sends this in place of the parts if the provider turns out to refuse images.
            "text_summary": _dump(fields | {"image_not_shown": IMAGE_DROPPED}),
        }

    def _mismatch(self) -> Json:
        status = self._hermes.app().status
        if status is None or status.version == VERSION:
            return {}
        return {"version_note": describe_mismatch(status.version)}


def _options(args: object, schema: Json) -> Json:
    """Models often fill the options that they do not want with null or something empty."""
    given = args if isinstance(args, dict) else {}
    return {
        name: _typed(given[name], option["type"])
        for name, option in schema["parameters"]["properties"].items()
        if given.get(name) not in (None, "", [])
    }


def _typed(value: object, kind: str) -> object:
    if kind == "boolean":
        return str(value).strip().lower() != "false"
    return _strings(value) if kind == "array" else str(value)


def _strings(value: object) -> list[str]:
    """For a list, models also send its one item, or the list as JSON text."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(value)
    items = value if isinstance(value, list) else [value]
    return [str(item) for item in items if item not in (None, "")]


def _dump(fields: Json) -> str:
    text = encodable(json.dumps(fields, ensure_ascii=False, separators=(",", ":")))
    return FAILURE_WORD.sub(lambda word: f"{word[1]}\\u{ord(word[2]):04x}", text)
