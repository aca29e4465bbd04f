"""The pin door. The cursor points at a place, and `picked` is a place and a pin for each pin set, in turn."""

from msgspec.structs import replace

from underlock.core.doors.pins import PIN_NAMES, PLACES, pin_count, shown
from underlock.core.doors.pins_false import CLASH_SIZES
from underlock.core.doors.pins_orders import orders
from underlock.core.model.facts import Reply
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Pressed
from underlock.narration.doors.puzzle_lock import POINTED, WIDTH, PuzzleLockLooks, Spans, as_part, words_of
from underlock.text import listed, sentence

_INKS = dict(zip(PIN_NAMES, ("bone", "gold", "iron", "moss", "ice"), strict=True))
_WARNING = "One line is false.", "bold"


def _set(cursor: Cursor) -> dict[int, int]:
    return dict(zip(cursor.picked[::2], cursor.picked[1::2], strict=True))


def _inked(text: str, style: str) -> Spans:
    return [(f" {word}", _INKS.get(word.lower(), style)) for word in text.split()]


class _Pins(PuzzleLockLooks):
    kind, name, has_key = "pins", "Pin door", True
    success = "The pins drop in turn, like a scale, and the door opens."

    def examine(self, size: int) -> str:
        if size in CLASH_SIZES:
            return "Lines that clash give the false one away. Set the pins to fit the rest."
        return "Every line is true. Set the pins in the one order that fits them all."

    def clue(self, answer: Reply) -> str:
        return f"that breaks line {answer}"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return f"{PIN_NAMES[known[0] - 1]} is {PLACES[known[1] - 1]}"

    def state(self, door: DoorView) -> list[str]:
        puzzle = shown(door)
        lines = [f"Line {number}: {sentence(said.text)}" for number, said in enumerate(puzzle.statements, 1)]
        warning = ["Exactly one line is false."] if puzzle.false_lines else []
        return [f"The pins are {listed(puzzle.pins)}. The 1st place is on the left.", *warning, *lines]

    def history(self, door: DoorView) -> list[tuple[str, str]]:
        return [(door.options[tried.option - 1], f"broke line {tried.clue}") for tried in door.tries]

    def how_to_type(self, door: DoorView) -> str:
        return f"Type all {len(shown(door).pins)} pins from left to right, by name or by first letter"

    def read(self, door: DoorView, text: str) -> int | None:
        words = words_of(text, "try", "set", "and", "then")
        names = {name[0]: name for name in PIN_NAMES}
        return super().read(door, " ".join(names.get(w, w) for w in (words[0] if len(words) == 1 else words)))

    def label(self, door: DoorView, cursor: Cursor) -> str:
        return "Turn the key" if self.ready(door, cursor) else "Set every pin first"

    def keys(self, door: DoorView, cursor: Cursor) -> list[tuple[str, str]]:
        initials = " ".join(name[0] for name in shown(door).pins)
        return [(initials, "set"), ("←→", "place"), ("Enter", "next pin"), ("↓", "key")]

    def ready(self, door: DoorView, cursor: Cursor) -> int | None:
        order, count = tuple(pin for _, pin in sorted(_set(cursor).items())), pin_count(door.size)
        return orders(count).index(order) + 1 if len(order) == count else None

    def move(self, door: DoorView, cursor: Cursor, across: int, down: int) -> Cursor | None:
        return None if down else replace(cursor, pointed=(cursor.pointed + across) % pin_count(door.size))

    def press(self, door: DoorView, cursor: Cursor) -> Pressed:
        """The place takes each loose pin in turn, and then is empty again."""
        pins = _set(cursor)
        later = range(pins.pop(cursor.pointed, -1) + 1, pin_count(door.size))
        if loose := [pin for pin in later if pin not in pins.values()]:
            pins[cursor.pointed] = loose[0]
        return replace(cursor, picked=sum(pins.items(), ())), None

    def digit(self, door: DoorView, cursor: Cursor, digit: int) -> Pressed:
        return (replace(cursor, pointed=digit - 1) if 0 < digit <= pin_count(door.size) else cursor), None

    def letter(self, door: DoorView, cursor: Cursor, key: str) -> Cursor | None:
        """A pin's initial puts it in this place, even from another, and the cursor goes on to an empty one.

        When every place is full, it begins a new order, so that one can be typed straight over another.
        """
        count = pin_count(door.size)
        pin = next((pin for pin in range(count) if PIN_NAMES[pin][0] == key), None)
        if pin is None:
            return None
        if len(_set(cursor)) == count:
            cursor = Cursor()
        pins = {place: other for place, other in _set(cursor).items() if other != pin} | {cursor.pointed: pin}
        onward = [place % count for place in range(cursor.pointed, cursor.pointed + count) if place % count not in pins]
        return Cursor(onward[0] if onward else cursor.pointed, sum(pins.items(), ()))

    def click(self, door: DoorView, cursor: Cursor, part: int, *, backwards: bool = False) -> Pressed:
        """The parts are the places, which give up their pins, and then the pins."""
        count = pin_count(door.size)
        if part >= count:
            return self.letter(door, cursor, PIN_NAMES[part - count][0]) or cursor, None
        return Cursor(part, sum([pair for pair in _set(cursor).items() if pair[0] != part], ())), None

    def undo(self, door: DoorView, cursor: Cursor) -> Cursor:
        return Cursor(cursor.picked[-2], cursor.picked[:-2])

    def drawing(self, door: DoorView, cursor: Cursor, pointing: bool, height: int) -> list[Spans]:
        puzzle, pins = shown(door), {place: PIN_NAMES[pin] for place, pin in _set(cursor).items()}
        edge = " " * ((WIDTH - 1 - 7 * len(puzzle.pins)) // 2), ""
        springs, heads, slots, places = [edge], [edge], [edge, ("═", "iron")], [edge]
        for place in range(len(puzzle.pins)):
            name, here = pins.get(place, ""), pointing and place == cursor.pointed
            ink = _INKS.get(name, "quiet")
            springs.append(("   ≈≈  ", "quiet"))
            heads += as_part([("  ▐██▌ " if name else "   ≈≈  ", ink)], place)
            slots += as_part(
                [("[", "iron"), (f"{name or '····':4}", POINTED if here else f"{ink} bold"), ("]═", "iron")], place
            )
            places.append((f" {'▲' if here else ' '}{PLACES[place]}  ", "gold bold" if here else "quiet"))
        loose = [
            span
            for part, name in enumerate(puzzle.pins, len(puzzle.pins))
            if name not in pins.values()
            for span in as_part(_inked(name, ""), part)
        ]
        tray = [("Loose:", "quiet"), *loose] if loose else [("All set: ↓ to the key.", "quiet")]
        # The complaint is about the order that was tried, so it goes when a pin is moved.
        broken = next((tried.clue for tried in door.tries if tried.option == self.ready(door, cursor)), None)
        lines: list[Spans] = [
            [("×", "bad bold"), (f" {said.text}", "bad")]
            if number == broken
            else [(str(number), "quiet"), *_inked(said.text, "")]
            for number, said in enumerate(puzzle.statements, 1)
        ]
        if puzzle.false_lines and height > 3 + len(lines):
            lines.insert(0, [_WARNING])
        elif puzzle.false_lines:  # the warning cannot be spared, so the loose pins shrink to their initials
            tray = [_WARNING, (" Loose:" if loose else " ↓ to the key.", "quiet")]
            tray += [(name[:2], ink) for name, ink in loose]
        spare = height - 3 - len(lines)
        ornament: list[Spans] = [springs, heads] if spare > 2 else [heads] if spare > 0 else []
        return [*ornament, slots, places, tray, *([[]] if spare > 1 else []), *lines]


LOOKS = _Pins()
