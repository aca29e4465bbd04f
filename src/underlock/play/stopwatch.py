"""Time spent playing, which goes on from one sitting to the next."""

from time import monotonic

_LONGEST_THOUGHT = 600  # seconds. A longer wait for a move or a mark is a walk away from the desk.


class Stopwatch:
    def __init__(self, milliseconds: int) -> None:
        self.milliseconds = milliseconds
        self._last: float | None = None

    def lap(self) -> None:
        """Add the time since the last lap. The first only starts the watch."""
        last, self._last = self._last, monotonic()
        if last is not None:
            self.milliseconds += round(1000 * min(self._last - last, _LONGEST_THOUGHT))
