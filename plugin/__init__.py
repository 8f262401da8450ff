"""Connects Hermes to the Glance app, which holds every rule."""

from pathlib import Path
from typing import Any

from . import doctor, hooks, lanes, schemas
from .host import Host, switched_on
from .tools import Tools


def register(ctx: Any) -> None:
    """Only registers: Hermes' validator runs this, so nothing may start or connect here."""
    host = Host(ctx)
    for name, hook in hooks.HOOKS.items():
        for callback in lanes.copies_of(name, hooks.fail_open(hook, host)):
            ctx.register_hook(name, callback)

    tools = Tools(host)
    for schema, handler in ((schemas.CHECK, tools.check), (schemas.BASELINE, tools.baseline)):
        ctx.register_tool(
            name=schema["name"],
            toolset="glance",
            schema=schema,
            handler=handler,
            check_fn=lambda: switched_on("GLANCE_OFF"),
            description=schema["description"],
            emoji="👀",
        )

    ctx.register_skill(
        "glance",
        Path(__file__).parent / "skills" / "glance" / "SKILL.md",
        "Check UI edits and generated media with Glance before finishing.",
    )
    ctx.register_cli_command(
        "glance",
        "Check that Glance can see your screens",
        doctor.add_arguments,
        lambda options: doctor.main(host, options),
    )
