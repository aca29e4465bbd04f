"""The hint key at a lock: one more step of the reasoning for each press."""

from underlock.core.knowledge.hints import advice_for
from underlock.core.model.view import DoorView, View

NO_HINT = "There is no hint to be had here."
NO_SURE_LINE = "That key only repeats your weapon, or the moves that last slew this kind. Here they would cost HP."


class Adviser:
    def __init__(self) -> None:
        self._steps: list[str] = []
        self._given = 0

    def advice(self, view: View, door: DoorView) -> str:
        steps = advice_for(view, door)
        self._given = min(len(steps), self._given + 1) if steps == self._steps else 1
        self._steps = steps
        count = f" {self._given} of {len(steps)}" if len(steps) > 1 else ""
        return f"Hint{count}: {steps[self._given - 1]}"
