"""The hint key at a lock: one more step of the reasoning for each press."""

from underlock.core.model.view import DoorView
from underlock.narration.doors import looks_of

NO_HINT = "There is no hint to be had here."
NO_SURE_LINE = "That key only repeats your weapon, or the moves that last slew this kind. Here they would cost HP."


class Adviser:
    def __init__(self) -> None:
        self._steps: list[str] = []
        self._given = 0

    def advice(self, door: DoorView) -> str:
        steps = looks_of(door.kind).advice(door)
        self._given = min(len(steps), self._given + 1) if steps == self._steps else 1
        self._steps = steps
        count = f" {self._given} of {len(steps)}" if len(steps) > 1 else ""
        return f"Hint{count}: {steps[self._given - 1]}"
