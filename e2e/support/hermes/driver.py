"""Runs real Hermes for process.ts: a JSON command a line in, a JSON event a line out."""

import json
import os
import sys
import threading
import time
import traceback
from typing import Any

# Hermes and its tools use the standard streams, so the commands move out of their way.
commands = os.fdopen(os.dup(0), encoding="utf-8")
events = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
events_lock = threading.Lock()


def emit(**event: object) -> None:
    with events_lock:
        print(json.dumps(event, default=str), file=events, flush=True)


class Driver:
    def __init__(self, options: dict[str, Any]) -> None:
        from hermes_cli.plugins import get_plugin_manager
        from run_agent import AIAgent

        get_plugin_manager()._hooks.setdefault("subagent_stop", []).append(
            lambda **_: emit(event="subagent_stopped")
        )
        self.session = options["session_id"]
        self.agent = AIAgent(
            api_key="none",
            provider="custom",
            api_mode="chat_completions",
            platform="cli",
            quiet_mode=True,
            skip_context_files=True,
            skip_memory=True,
            max_iterations=60,
            **options,
        )

    def turn(self, text: str, history: list[Any]) -> object:
        # Like Hermes' own command line and gateway, which use the session's id as the task's.
        result = self.agent.run_conversation(
            text, conversation_history=history, task_id=self.session
        )
        return {"response": result["final_response"], "messages": result["messages"]}

    def tool(self, name: str, args: dict[str, Any]) -> object:
        from model_tools import handle_function_call

        ids = {"task_id": self.session, "session_id": self.session, "tool_call_id": "direct"}
        began = time.perf_counter()
        result = handle_function_call(name, args, **ids)
        ms = (time.perf_counter() - began) * 1000
        return {"result": result, "ms": ms}


def main() -> None:
    driver = Driver(json.loads(sys.argv[1]))
    emit(event="answer", value=None)
    for line in commands:
        command = json.loads(line)
        try:
            emit(event="answer", value=getattr(driver, command.pop("command"))(**command))
        except Exception:
            emit(event="failure", value=traceback.format_exc())
    # Ends what the agent left running in the background.
    driver.agent.close()
    os._exit(0)


main()
