"""How long hooks wait for an app, given how it has answered so far."""

# Hooks take an app for hung once they have waited this long, all together, and heard nothing.
# A single short wait that runs out means only that it is busy.
SILENCE_S = 5.0
# What a hook then spends to learn whether it is back.
PROBE_S = 0.3


class Patience:
    """A frozen app fails the greeting. A stuck one greets, and then leaves requests unanswered."""

    def __init__(self) -> None:
        self._silent_s = 0.0
        self._unanswered_s = 0.0
        # An app that was only frozen greets again too, so it gets one more request in full.
        self._on_trial = False
        self._stuck = False

    def for_greeting(self) -> float:
        return max(PROBE_S, SILENCE_S - self._silent_s)

    def for_hook(self, wanted: float) -> float:
        return min(wanted, PROBE_S) if self._stuck else wanted

    def greeted(self) -> None:
        self._silent_s = 0
        self._on_trial = self._unanswered_s >= SILENCE_S

    def not_greeted(self, waited: float) -> None:
        self._silent_s += waited

    def unanswered(self, waited: float) -> None:
        self._silent_s += waited
        self._unanswered_s += waited
        self._stuck = self._on_trial

    def restore(self) -> None:
        """The app has answered a request, or is gone."""
        self._unanswered_s = 0
        self._on_trial = self._stuck = False
