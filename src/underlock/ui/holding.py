"""A key that is held down stops when what it was doing ends.

A terminal never says that a key has been let go. But a held key repeats faster than any hand can press, so it shows
as a run of one key with short gaps. When such a run is about to do something new, its next key is kept back for a
moment. If another follows, the key is being held, and the rest of the run is dropped. If not, it is played after all.
"""

_FIRST_REPEAT, _REPEAT = 0.7, 0.1  # seconds: the longest wait for the first repeat, and for each one after
_AT_ONCE = 0.012  # keys closer than this came in one burst, and may have been typed at any pace
_SOONEST_REPEAT = 0.15  # no keyboard begins to repeat sooner
_LONG_BURST = 12


class Holding:
    def __init__(self) -> None:
        self._key, self._when, self._count = "", 0.0, 0
        self._began: object = None
        self._stopped = False
        self.deadline: float | None = None  # until which a key is being kept back

    def released(self, now: float, next_key: str = "") -> str:
        """The key that was kept back, once time or another key has shown that it is not being held."""
        if self.deadline is None or next_key == self._key or (not next_key and now < self.deadline):
            return ""
        key, self._key, self.deadline = self._key, "", None
        return key

    def presume(self, key: str, now: float) -> None:
        """The key was pressed before the program could hear it, and may still be down."""
        self.allows(key, now - _SOONEST_REPEAT, None)

    def allows(self, key: str, now: float, situation: object, *, answers: bool = False) -> bool:
        """`situation` is equal for as long as the key would go on doing the same thing.

        `answers` says that the key would act on a screen which its last press brought up.
        """
        gap, self._when, self.deadline = now - self._when, now, None
        if key != self._key or gap > (_FIRST_REPEAT if self._count == 1 else _REPEAT):
            self._key, self._count, self._began, self._stopped = key, 0, situation, False
        self._count += 1
        # The second of a held key looks just like a second press, so it is kept back only where it would answer.
        free = _LONG_BURST if gap <= _AT_ONCE else 1 if answers and gap >= _SOONEST_REPEAT else 2
        if not self._stopped and self._count > free and situation != self._began:
            self._stopped, self.deadline = True, now + min(_REPEAT, 0.03 + 1.5 * gap)
        return not self._stopped
