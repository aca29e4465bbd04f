"""Brief feedback, a frame at a time. Any key ends it, and nothing wakes the program once it is over."""

from collections.abc import Sequence
from typing import NamedTuple

from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.events import Ambushed, Arrived, Called, Captured, Events, Listened, Opened, Slipped
from underlock.core.model.view import View
from underlock.core.puzzle.clue import Clue
from underlock.core.space import Pos, distance
from underlock.narration.threats import THREAT_INKS
from underlock.ui.app import App
from underlock.ui.board.overlay import Overlay
from underlock.ui.board.signs import missed_guesses
from underlock.ui.cells import Span
from underlock.ui.panels.flashes import FRAME_SECONDS, FRAMES, Flash, flash_for

_ROOM_SECONDS = 0.06


class Frame(NamedTuple):
    seconds: float = FRAME_SECONDS
    stamps: tuple[tuple[Pos, Span], ...] = ()
    veiled: tuple[Pos, ...] = ()
    flash: Flash | None = None  # over the scene
    dark: int = 0  # the rooms further than this from the hero are not lit yet, unless it is 0


class Animation:
    def __init__(self, app: App) -> None:
        self._app = app
        self._frames: list[Frame] = []

    @property
    def frame(self) -> Frame:
        return self._frames[0] if self._frames else Frame()

    def start(self, frames: Sequence[Frame]) -> None:
        if frames and self._app.settings["animation"] == "on":
            self._frames = list(frames)
            self._app.wake_in(self.frame.seconds)

    def stop(self) -> None:
        if self._frames:
            self._frames, self._app.deadline = [], None

    def tick(self) -> None:
        del self._frames[:1]
        if self._frames:
            self._app.wake_in(self.frame.seconds)

    def over(self, overlay: Overlay) -> Overlay:
        frame = self.frame
        return overlay._replace(stamps=frame.stamps, veiled=frame.veiled, dark=frame.dark) if self._frames else overlay


def frames_for(view: View, events: Events) -> list[Frame]:
    """What to show of a turn's events. `view` is the one that they led to."""
    for event in events:
        match event:
            case Called():
                return roll_call_frames(view)
            case Arrived():  # the lamp's light spreads from the foot of the stair
                return [
                    Frame(_ROOM_SECONDS, dark=far) for far in range(1, min(12, view.floor.width + view.floor.height))
                ]
            case Opened(kind="wards", forced=False):
                return _dials(view)
            case Slipped():
                return _stamped(event.at, "SLIP", "bad")
            case Captured():
                return _stamped(view.at, "GOT", THREAT_INKS[event.threat])
            case Ambushed(guessed=True):
                return _stamped(view.at, "GUESS", "bad")
            case Listened(instrument=True):  # the sound comes in from the rooms, the furthest first
                rings = sorted({distance(view.at, at) for at in event.rooms}, reverse=True)
                return [
                    Frame(stamps=tuple((at, ("(( ))", "ice")) for at in event.rooms if distance(view.at, at) == far))
                    for far in rings
                ]
            case Ambushed() if not any(isinstance(other, Captured) for other in events):
                return _stamped(view.at, *(("RIGHT", "good") if event.named == event.threat else ("WRONG", "bad")))
    flash = flash_for(events)
    return [Frame(flash=flash._replace(frame=frame)) for frame in range(FRAMES)] if flash else []


def _stamped(at: Pos, word: str, ink: str) -> list[Frame]:
    """A word that lands on a room, flares, and stays a moment."""
    beats = (("*", 0.05), ("* *", 0.05), (f"{word}!" if len(word) < 5 else word, 0.55))
    return [Frame(seconds, ((at, (text.center(5), ink)),)) for text, seconds in beats]


def _dials(view: View) -> list[Frame]:
    """Each dial falls into place in turn, with its ward, and then the door opens."""
    wards, threats = view.wards, tuple(view.shown[at] for at in view.wards)
    turning = [
        Frame(0.28, ((at, ("CLICK", "violet")),), wards[count:], Flash("dials", frame=count, dials=threats))
        for count, at in enumerate(wards, 1)
    ]
    return [*turning, *(Frame(flash=Flash("open", frame=frame)) for frame in range(FRAMES))]


def roll_call_frames(view: View) -> list[Frame]:
    """The floor is uncovered room by room, outwards from the stair. A wrong room holds the eye for longer."""
    answers, truth, guesses = dict(view.sheet.answers), view.shown, missed_guesses(view)
    rooms = sorted(answers, key=lambda at: distance(view.at, at))
    return [
        Frame(0.09, ((at, ("right", "good")),), tuple(rooms[count:]))
        if answers[at] == truth.get(at) and at not in guesses
        else Frame(0.4, ((at, ("GUESS" if at in guesses else "WRONG", "bad")),), tuple(rooms[count:]))
        for count, at in enumerate(rooms, 1)
    ]


def pulse_frames(before: Reckoning, after: Reckoning) -> list[Frame]:
    """The clues that a mark has just satisfied."""

    def is_met(reckoning: Reckoning) -> set[Clue]:
        return {clue for clue, left in reckoning.left.items() if left.silent or (left.totals and not left.rooms)}

    met = sorted({clue.at for clue in is_met(after) - is_met(before)})
    beats = (("fits", 0.2), ("", 0.08), ("fits", 0.3))
    return [Frame(seconds, tuple((at, (word, "good")) for at in met if word)) for word, seconds in beats if met]
