"""Fits arguments and results into one message, keeping the head and tail of what is long."""

import json
import math

from .protocol import Json

# For arguments and result each. Escaped once more, the two stay under the 8 MB of a message.
BUDGET = 2 * 1024 * 1024
MAX_DEPTH = 32
# For a prompt or a reply, counted as JavaScript counts: an emoji is two.
MAX_MESSAGE_LENGTH = 20_000
CUT = "\n[trimmed]\n"


def trim_arguments(args: object) -> Json:
    trimmed = _fit(args)
    return trimmed if isinstance(trimmed, dict) else {}


def trim_result(result: object) -> str:
    """JSON stays JSON. An image envelope has nothing to tell."""
    if not isinstance(result, str):
        return ""
    if len(result) <= BUDGET and len(json.dumps(result)) <= BUDGET:
        return result
    try:
        return json.dumps(_fit(json.loads(result)))
    except (ValueError, RecursionError):
        return str(_fit(result))


def trim_message(message: object) -> str:
    """The text of a prompt or a reply. One with images comes as a list of parts."""
    if isinstance(message, list):
        texts = [part.get("text") if isinstance(part, dict) else part for part in message]
        message = "\n".join(text for text in texts if isinstance(text, str))
    units = message.encode("utf-16-le", "replace") if isinstance(message, str) else b""
    if len(units) <= 2 * MAX_MESSAGE_LENGTH:
        return units.decode("utf-16-le")
    half = 2 * ((MAX_MESSAGE_LENGTH - len(CUT)) // 2)
    return CUT.join(part.decode("utf-16-le", "ignore") for part in (units[:half], units[-half:]))


def _fit(value: object) -> object:
    limit = BUDGET
    while len(json.dumps(trimmed := _shorten(value, limit, MAX_DEPTH))) > BUDGET:
        limit //= 4
    return trimmed


def _shorten(value: object, limit: int, depth: int) -> object:
    """Strings keep `limit` characters, and collections a hundredth as many items."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict | list | tuple):
        half = limit // 200 if depth else 0
        items = list(value.items() if isinstance(value, dict) else value)
        if len(items) > 2 * half:
            items = items[:half] + items[len(items) - half :]
        if isinstance(value, dict):
            return {str(key)[:limit]: _shorten(item, limit, depth - 1) for key, item in items}
        return [_shorten(item, limit, depth - 1) for item in items]
    text, half = str(value), limit // 2
    return text if len(text) <= limit else text[:half] + CUT + text[len(text) - half :]
