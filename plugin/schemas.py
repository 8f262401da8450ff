"""The tools as the model sees them."""

from .protocol import Json

_TARGET = {
    "type": "string",
    "description": "A simulator UDID, an adb serial or a URL. Leave out to use the usual one.",
}

CHECK: Json = {
    "name": "glance_check",
    "description": (
        "Look at the running app after editing its UI. Compares it with how it was before your "
        "edits and says what changed, or that nothing did, or what broke. On the web it finds the "
        "pages and tries wide, narrow and dark by itself. Call it after your last UI edit and "
        "before you finish. It waits for the reload."
    ),
    "parameters": {
        "type": "object",
        "properties": {
            "target": _TARGET,
            "route": {"type": "string", "description": "A page, or on a phone a deep link."},
            "viewport": {"type": "string", "description": "Web: WxH, such as 768x1024."},
            "scheme": {"type": "string", "enum": ["light", "dark"]},
            "steps": {
                "type": "array",
                "items": {"type": "string"},
                "description": (
                    "What to do first, to reach a menu or dialog. Each is 'click NAME', "
                    "'hover NAME', 'fill NAME=TEXT', 'press KEY', 'scroll NAME', 'wait NAME' or "
                    "'back'. NAME is visible text, a label or css=SELECTOR."
                ),
            },
            "login": {"type": "boolean", "description": "Web: false checks it signed out."},
            "expect": {
                "type": "string",
                "enum": ["change", "no_change", "as_is", "unseen"],
                "description": (
                    "no_change for a refactor that looks the same; as_is to keep the reported "
                    "defects on purpose; unseen for an edit that you cannot bring on screen. "
                    "Each needs a reason."
                ),
            },
            "reason": {"type": "string", "description": "Why you expect that. The user reads it."},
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
