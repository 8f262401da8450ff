"""The tools as the model sees them."""

from .protocol import Json

_TARGET = {
    "type": "string",
    "description": "A simulator UDID, an adb serial or a URL. Leave out to use the usual one.",
}

CHECK: Json = {
    "name": "glance_check",
    "description": (
        "Look at the running app after editing its UI. Compares the screen with how it was before "
        "your edits and says what changed, or that nothing did, or that it shows an error or is "
        "blank. Call it after your last UI edit and before you finish. It waits for the reload."
    ),
    "parameters": {
        "type": "object",
        "properties": {
            "target": _TARGET,
            "route": {
                "type": "string",
                "description": "On the web, the page that shows your edit, such as /settings.",
            },
            "expect": {
                "type": "string",
                "enum": ["change", "no_change"],
                "description": "no_change, with a reason, for a refactor that looks the same.",
            },
            "reason": {
                "type": "string",
                "description": "Why no change is expected. The user reads this.",
            },
        },
    },
}

BASELINE: Json = {
    "name": "glance_baseline",
    "description": (
        "Retake the 'before' screenshot that glance_check compares with. One is taken for you "
        "before your first UI edit, so this is only for after you navigated to another screen or "
        "started the app late. It does not clear a failed check."
    ),
    "parameters": {"type": "object", "properties": {"target": _TARGET}},
}
