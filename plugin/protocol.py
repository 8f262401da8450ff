"""What the plugin and the app agree on."""

import re
from typing import Any

VERSION = "0.2.0"
PROTOCOL = 1
MAX_MESSAGE_BYTES = 8 * 1024 * 1024

Json = dict[str, Any]


class GlanceError(Exception):
    """A failure whose message is fit to show to the user or the agent."""


class NotRunError(GlanceError):
    """The app never ran the request, so sending it again is safe."""


class NoAnswerError(GlanceError):
    """The deadline passed."""


def is_older(build: str, than: str = VERSION) -> bool:
    """By version, and then by the time that follows it in a build such as `0.2.0+1767225600`."""
    return _numbers(build) < _numbers(than)


def describe_mismatch(version: str) -> str:
    fix = (
        'upgrade Glance, run "glance stop" and try again'
        if is_older(version)
        else 'run "glance install hermes" and restart Hermes'
    )
    return f"The Glance plugin ({VERSION}) and app ({version}) do not match; {fix}."


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)[:4]]
