"""A check as the model reads it. The app sends all it knows, and every word costs context."""

from typing import Any
from urllib.parse import urlsplit

from .connection import NONSENSE
from .protocol import GlanceError, Json

# With no before, a defect may be older than the edit, so a few are enough of a hint.
MAX_DEFECTS_WITHOUT_BEFORE = 3


def format_check(answer: Json) -> Json:
    """The verdict and what to do about it come first."""
    match answer:
        case {"check": {"check_id": str(), "verdict": verdict, "reason": reason}, "next": step}:
            fields = {"verdict": verdict, "reason": reason, "next": step, **answer["check"]}
        case _:
            raise GlanceError(NONSENSE)
    views, defects = _objects(fields.pop("views", None)), _objects(fields.pop("defects", None))
    terse = {
        # A phone's one view says nothing that the check does not.
        "views": [_terse_view(view) for view in views if _settings_of(view)],
        **_terse_defects(defects, views),
        "controls": [_terse_control(one) for one in _objects(fields.pop("controls", None))],
    }
    return fields | _filled(terse)


def _terse_view(view: Json) -> Json:
    url = view.get("url")
    return _settings_of(view) | _filled(
        {"url": None if _is_at(url, view.get("route")) else url, "verdict": view.get("verdict")}
    )


def _terse_control(control: Json) -> Json:
    """Its steps repeat the trial. What it did is told only where that is news."""
    news = [] if control.get("outcome") == "same" else _objects(control.get("after"))
    fields = {name: control.get(name) for name in ("name", "steps", "outcome")}
    return _filled(fields | {"after": [effect.get("text") for effect in news]})


def _settings_of(view: Json) -> Json:
    """In the form of the tool's arguments, so that the model can ask for this view again."""
    size = view.get("viewport")
    settings = _filled(
        {
            "route": view.get("route"),
            "viewport": isinstance(size, dict) and f"{size.get('width')}x{size.get('height')}",
            "scheme": view.get("scheme") == "dark" and "dark",
            "steps": view.get("steps"),
        }
    )
    return {**settings, "login": False} if view.get("login") is False else settings


def _is_at(url: object, route: object) -> bool:
    try:
        return urlsplit(str(url))._replace(scheme="", netloc="").geturl() == (route or "/")
    except ValueError:
        return False


def _terse_defects(defects: list[Json], views: list[Json]) -> Json:
    by_key = {str(view.get("key")): view for view in views}

    def view_of(defect: Json) -> Json:
        return by_key.get(str(defect.get("view")), {})

    def terse(defect: Json) -> Json:
        where = "source" if defect.get("source") else "selector"
        fields = {name: defect.get(name) for name in ("kind", "text", where, "new")}
        return _filled(fields | {"view": len(views) > 1 and _settings_of(view_of(defect))})

    new = [defect for defect in defects if defect.get("new")]
    others = [one for one in defects if not one.get("new") and not view_of(one).get("before_png")]
    return {
        "defects": [terse(defect) for defect in new + others[:MAX_DEFECTS_WITHOUT_BEFORE]],
        "more_defects": len(others[MAX_DEFECTS_WITHOUT_BEFORE:]),
    }


def _objects(value: Any) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _filled(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}
