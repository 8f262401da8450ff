"""Each hook is one call to the app. None raises, and none outlasts its deadline."""

import logging
from collections.abc import Callable

from .hermes import Hermes, is_set
from .hook_copies import holds_up_others
from .notes import add_notes, append_lines, can_carry_notes
from .protocol import GlanceError, Json
from .trim import trim_arguments, trim_message, trim_result

logger = logging.getLogger(__name__)

# For calls that only tell the app something.
BRIEF_S = 1.0
# The promises are 3.6 s and 20 s for the whole hook; the rest is for the way back out.
BEFORE_EDIT_S = 3.5
LOOKING_S = 19.5

Hook = Callable[[Hermes, Json], object]


def fail_open(hook: Hook, hermes: Hermes) -> Callable[..., object]:
    """Newer Hermes blocks the tool when `pre_tool_call` raises, so nothing may escape."""
    last_failure = ""

    def callback(**event: object) -> object:
        nonlocal last_failure
        try:
            if is_set("GLANCE_OFF") or hermes.in_background_review():
                return None
            answer = hook(hermes, event)
        except Exception as error:
            if repr(error) != last_failure:
                unexpected = not isinstance(error, GlanceError)
                logger.warning("Glance skipped %s: %s", hook.__name__, error, exc_info=unexpected)
            last_failure = repr(error)
            return None
        last_failure = ""
        return answer

    callback.__name__ = f"glance_{hook.__name__}"
    return callback


def pre_llm_call(hermes: Hermes, event: Json) -> Json | None:
    deadline = hermes.app().deadline(BRIEF_S)
    params = {"caller": hermes.caller(event, deadline), "turn": str(event.get("turn_id") or "")}
    if prompt := trim_message(event.get("user_message")):
        params["prompt"] = prompt
    context = _text(hermes.app().announce("agent.turn", params, deadline), "context")
    return {"context": context} if context else None


def subagent_start(hermes: Hermes, event: Json) -> None:
    parent, child = event.get("parent_session_id"), event.get("child_session_id")
    if parent and child:
        params = {"parent": parent, "child": child}
        hermes.app().announce("agent.subagent", params, hermes.app().deadline(BRIEF_S))


def pre_tool_call(hermes: Hermes, event: Json) -> None:
    # A skipped `pre_tool_call` blocks its tool. The call that runs the script has been announced.
    if holds_up_others(event):
        return
    app, tool = hermes.app(), event["tool_name"]
    if app.ready_for == (event.get("session_id"), tool):
        return
    deadline = app.deadline(BEFORE_EDIT_S)
    if tool in app.greet(deadline).before:
        args = trim_arguments(event.get("args"))
        params = {"caller": hermes.caller(event, deadline), "tool": tool, "args": args}
        app.call("agent.before_tool", params, deadline)


def transform_tool_result(hermes: Hermes, event: Json) -> str | None:
    app, tool, result = hermes.app(), event["tool_name"], event.get("result")
    deadline = app.deadline(LOOKING_S)
    wanted = tool in app.greet(deadline).after
    if not wanted or holds_up_others(event):
        deadline = min(deadline, app.deadline(BRIEF_S))
    # A call with no session came from a script in `execute_code`; the model never reads its result.
    writable = bool(event.get("session_id")) and can_carry_notes(result)
    params = {
        "caller": hermes.caller(event, deadline),
        "tool": tool,
        "ok": event.get("status") in (None, "ok"),
        "duration_ms": event.get("duration_ms") or 0,
        "writable": writable,
    }
    if wanted:
        params |= {"args": trim_arguments(event.get("args")), "result": trim_result(result)}
    answer = app.call("agent.after_tool", params, deadline)
    if answer.get("ready") is True and (session := event.get("session_id")):
        app.ready_for = (session, tool)
    notes = {key: note for key in ("eyes", "glance") if (note := _text(answer, key))}
    return add_notes(str(result), notes) if notes and writable else None


def pre_verify(hermes: Hermes, event: Json) -> Json | None:
    deadline = hermes.app().deadline(LOOKING_S)
    paths = [str(path) for path in event.get("changed_paths") or ()]
    params: Json = {"caller": hermes.caller(event, deadline), "changed_paths": paths}
    if isinstance(attempt := event.get("attempt"), int):
        params["attempt"] = attempt
    message = _text(hermes.app().call("agent.verify", params, deadline), "message")
    return {"action": "continue", "message": message} if message else None


def transform_llm_output(hermes: Hermes, event: Json) -> str | None:
    deadline = hermes.app().deadline(LOOKING_S)
    params: Json = {"caller": hermes.caller(event, deadline)}
    if reply := trim_message(event.get("response_text")):
        params["reply"] = reply
    lines = _text(hermes.app().call("agent.reply", params, deadline), "append")
    return append_lines(event.get("response_text") or "", lines) if lines else None


HOOKS: dict[str, Hook] = {
    hook.__name__: hook
    for hook in (
        pre_llm_call,
        subagent_start,
        pre_tool_call,
        transform_tool_result,
        pre_verify,
        transform_llm_output,
    )
}


def _text(answer: Json, key: str) -> str:
    value = answer.get(key)
    return value if isinstance(value, str) else ""
