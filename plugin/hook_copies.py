"""Keeps one session's hook from costing another session its own.

Newer Hermes skips a callback that is still running for the same call, and it cannot tell apart
two calls that have no id, such as two sessions' `pre_verify`. It does go on to the next callback.
So such a hook is registered several times, and the first copy that Hermes reaches does the work.
"""

import sys
import threading
from collections.abc import Callable

from .protocol import Json

Callback = Callable[..., object]

# How many sessions of one Hermes process can be finishing at the same moment.
COPIES = 8
HOOKS_WITHOUT_ID = ("pre_verify", "transform_llm_output")
# A session is forgotten at the last copy, so this only bounds those whose last copy was busy.
REMEMBERED = 1000


def hermes_skips_busy_hooks() -> bool:
    # The skipping first lived in the second module, beside this message.
    return "hermes_cli.plugins_dispatch" in sys.modules or hasattr(
        sys.modules.get("hermes_cli.plugins"), "_PRE_TOOL_CALL_TIMEOUT_BLOCK_MESSAGE"
    )


def holds_up_others(event: Json) -> bool:
    """Whether Hermes skips this hook for every other call without an id, while it runs."""
    return not (event.get("tool_call_id") or event.get("turn_id")) and hermes_skips_busy_hooks()


def copies_of(name: str, callback: Callback) -> list[Callback]:
    """What to register for a hook. Together they call `callback` once for each event."""
    if name not in HOOKS_WITHOUT_ID or not hermes_skips_busy_hooks():
        return [callback]
    lock = threading.Lock()
    # For each session, the last copy that it passed and the event that it came with.
    passed: dict[object, tuple[int, Json]] = {}

    def copy(index: int) -> Callback:
        def run_if_first(**event: object) -> object:
            session = event.get("session_id")
            with lock:
                last_index, last_event = passed.pop(session, (COPIES, {}))
                if index < COPIES - 1:
                    passed[session] = (index, event)
                if len(passed) > REMEMBERED:
                    del passed[next(iter(passed))]
            return None if last_index < index and last_event == event else callback(**event)

        run_if_first.__name__ = callback.__name__
        return run_if_first

    return [copy(index) for index in range(COPIES)]
