"""Input that was meant for what was on the screen a moment ago, and must not act on what is there now.

Each of these needs the time of the input. Without one, as when a program presses the keys, everything is meant.
"""

from collections.abc import Iterable

from underlock.ui.mouse import Mouse

_DOUBLE_CLICK, _BOUNCE = 0.5, 0.4  # seconds
_REACTION, _FIRST_REPEAT = 0.5, 0.7  # the time to see a change; the longest before a held key repeats
_NO_HAND = 0.05  # a key that follows the frame this closely comes from a program that has read it


class Echo:
    """The click or key that brought something up does not also answer it by coming again."""

    def __init__(self) -> None:
        self._cause: str | Mouse | None = None
        self._when, self._is_question = 0.0, False

    def expect(self, cause: str | Mouse, now: float, *, is_question: bool) -> None:
        # Enter twice is the quick way to the first entry of a menu, so only a question distrusts keys.
        if is_question or isinstance(cause, Mouse):
            self._cause, self._when, self._is_question = cause, now, is_question

    def hears(self, press: str | Mouse, now: float) -> bool:
        """Whether this only repeats the cause. Anything else but hovering in place shows that the player has seen."""
        cause = self._cause
        if isinstance(press, Mouse):
            near = isinstance(cause, Mouse) and self._is_near(cause, press)
            if press.kind == "hover":
                self._cause = None if isinstance(cause, Mouse) and not near else cause
                return False
            again = isinstance(cause, Mouse) and near and press.kind == cause.kind and now - self._when < _DOUBLE_CLICK
        else:
            again = press == cause and now - self._when < _BOUNCE
        self._cause, self._when = cause if again else None, now
        return again

    def _is_near(self, cause: Mouse, mouse: Mouse) -> bool:
        """A hand shakes between two clicks. In a menu, though, the next row is a choice of its own."""
        return abs(mouse.x - cause.x) <= 1 and abs(mouse.y - cause.y) <= self._is_question


class TypeAhead:
    """Keys that were typed for a phase which did not come, or has ended, until the player has had time to see that.

    Once one key is dropped, so is every key until a pause, since the rest of a sequence would play as something else.
    """

    def __init__(self) -> None:
        self._stale: set[str] = set()
        self._key = self._cause = ""
        self._now: float | None = None
        self._since = 0.0
        self._dropped: float | None = None  # when the last key was

    @property
    def key(self) -> str:
        """The key that is being answered, if it is a key."""
        return self._key

    def note(self, key: str, now: float | None) -> None:
        self._key, self._now = key, now

    def distrust(self, actions: Iterable[str]) -> None:
        if self._now is not None:
            self._stale = {*actions, *(self._stale if self._since == self._now else ())}
            self._cause, self._since = self._key, self._now

    def forget(self) -> None:
        self._stale, self._dropped = set(), None

    def drops(self, action: str) -> bool:
        now = self._now
        if now is None:
            return False
        if self._dropped is not None and self._key and action != "escape" and now - self._dropped < _REACTION:
            self._dropped = now
            return True
        if action not in self._stale:
            return False
        if not action.isdigit() and 0 < now - self._since < _NO_HAND:
            self.forget()
            return False
        if now >= self._since + (_FIRST_REPEAT if self._key == self._cause else _REACTION):
            return False
        self._dropped = now
        return True
