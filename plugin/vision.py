"""Gets an image to the model through Hermes' `vision_analyze`."""

import contextvars
import json
import queue
import threading
from dataclasses import dataclass, field
from typing import Any

from .protocol import Json

# For a text-only model this is a whole call to the auxiliary one.
VISION_S = 60.0


@dataclass(frozen=True)
class VisionResult:
    """Image parts for a model that can see, an analysis for one that cannot, or why neither."""

    images: list[Json] = field(default_factory=list)
    analysis: str = ""
    failure: str = ""


def show_image(ctx: Any, show: Json, task_id: object) -> VisionResult:
    args = {"image_url": show.get("image"), "question": show.get("question")}
    outcome: queue.SimpleQueue[VisionResult] = queue.SimpleQueue()

    def analyze() -> None:
        try:
            outcome.put(_read(ctx.dispatch_tool("vision_analyze", args, task_id=task_id)))
        except Exception as error:
            outcome.put(VisionResult(failure=f"vision_analyze failed: {error}"))

    # The copied context carries the active profile and model into the thread.
    context = contextvars.copy_context()
    threading.Thread(target=context.run, args=[analyze], name="glance-vision", daemon=True).start()
    try:
        return outcome.get(timeout=VISION_S)
    except queue.Empty:
        return VisionResult(failure=f"vision_analyze gave no answer in {VISION_S:g} s.")


def _read(result: object) -> VisionResult:
    match json.loads(result) if isinstance(result, str) else result:
        case {"content": list(parts)}:
            if images := [part for part in parts if part.get("type") == "image_url"]:
                return VisionResult(images=images)
        case {"success": True, "analysis": str(analysis)} if analysis.strip():
            return VisionResult(analysis=analysis)
        case {"error": error}:
            return VisionResult(failure=f"vision_analyze failed: {str(error)[:300]}")
    return VisionResult(failure="vision_analyze gave neither an image nor an analysis.")
