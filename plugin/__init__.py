"""Connects Hermes to the Glance app, which holds every rule."""

from pathlib import Path
from typing import Any

from . import doctor, hook_copies, hooks, schemas
from .hermes import Hermes, is_set
from .tools import Tools


def register(ctx: Any) -> None:
    """Only registers: Hermes' validator runs this, so nothing may start or connect here."""
    hermes = Hermes(ctx)
    for name, hook in hooks.HOOKS.items():
        for callback in hook_copies.copies_of(name, hooks.fail_open(hook, hermes)):
            ctx.register_hook(name, callback)

    tools = Tools(hermes)
    for schema, handler in ((schemas.CHECK, tools.check), (schemas.BASELINE, tools.baseline)):
        ctx.register_tool(
            name=schema["name"],
            toolset="glance",
            schema=schema,
            handler=handler,
            check_fn=lambda: not is_set("GLANCE_OFF"),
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
        lambda options: doctor.main(hermes, options),
    )
