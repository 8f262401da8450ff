"""What the plugin and the app agree on."""

import re
from typing import Any

VERSION = "0.1.0"
PROTOCOL = 1
MAX_MESSAGE_BYTES = 8 * 1024 * 1024

Json = dict[str, Any]


class GlanceError(Exception):
    """A failure whose message is fit to show to the user or the agent."""


class NotRunError(GlanceError):
    """The app never ran the request, so sending it again is safe."""


class NoAnswerError(GlanceError):
    """The deadline passed."""


def is_older(version: str) -> bool:
    """Whether an app of this version came before this plugin."""
    return _numbers(version) < _numbers(VERSION)


def describe_mismatch(version: str) -> str:
    fix = (
        'upgrade Glance, run "glance stop" and try again'
        if is_older(version)
        else 'run "glance install hermes" and restart Hermes'
    )
    return f"The Glance plugin ({VERSION}) and app ({version}) do not match; {fix}."


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)[:3]]
