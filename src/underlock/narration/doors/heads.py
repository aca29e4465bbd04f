"""The door of heads. The cursor points at a keyhole, or up among the heads, which can be chalked as true or lying.

`picked` is the keyhole that holds the key.
"""

from msgspec.structs import replace

from underlock.core.doors.heads import HEAD_NAMES, liars_in_words, shown
from underlock.core.doors.mechanism import options_done
from underlock.core.model.facts import Reply
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Pressed
from underlock.narration.doors.puzzle_lock import POINTED, WIDTH, PuzzleLockLooks, Spans, as_part, words_of
from underlock.text import sentence

_FACES = ("{O,O}", "^>.<^", "@'v'@", "=^.^=", "<(oo)", "^v.v^")
_INKS = dict(zip(HEAD_NAMES, ("wood", "fire", "bone", "ice", "violet", "moss"), strict=True))
_CHALK = (None, ("true ", "good bold"), ("LIAR ", "bad bold"))


class _Heads(PuzzleLockLooks):
    kind, name, has_key, numbered = "heads", "Door of heads", True, True
    success = "The key turns. The liars look away, and the door opens."

    def examine(self, size: int) -> str:
        return "One keyhole opens it. The heads know which, but some of them lie."

    def clue(self, answer: Reply) -> str:
        return "it sticks, and somebody sniggers"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return f"{HEAD_NAMES[known[0] - 1]} {'lies' if known[1] else 'is honest'}"

    def state(self, door: DoorView) -> list[str]:
        puzzle = shown(door)
        said = [f'{head.name} says: "{head.text}."' for head in puzzle.heads]
        return [f"Which of keyholes 1 to {puzzle.keyholes} is it? {sentence(liars_in_words(puzzle))}", *said]

    def history(self, door: DoorView) -> list[tuple[str, str]]:
        return [(f"keyhole {tried.option}", "no") for tried in door.tries]

    def how_to_type(self, door: DoorView) -> str:
        return "Turn the key in that keyhole"

    def read(self, door: DoorView, text: str) -> int | None:
        return super().read(door, " ".join(words_of(text, "turn", "the", "key", "in", "keyhole", "hole")))

    def label(self, door: DoorView, cursor: Cursor) -> str:
        return f"Turn the key in {cursor.picked[0] + 1}" if cursor.picked else "Put the key in first"

    def keys(self, door: DoorView, cursor: Cursor) -> list[tuple[str, str]]:
        if cursor.above:
            return [("↑↓", "head"), ("Enter", "chalk it true or liar")]
        if cursor.picked == (cursor.pointed,):
            return [("↓ Enter", "turn the key"), ("←→", "keyhole"), ("↑", "heads")]
        return [("←→", "keyhole"), ("Enter", "key in"), ("↑", "heads"), ("↓", "to the key")]

    def ready(self, door: DoorView, cursor: Cursor) -> int | None:
        return cursor.picked[0] + 1 if cursor.picked else None

    def settle(self, door: DoorView, cursor: Cursor) -> Cursor:
        return replace(cursor, picked=())

    def move(self, door: DoorView, cursor: Cursor, across: int, down: int) -> Cursor | None:
        puzzle = shown(door)
        if across:
            return replace(
                cursor, pointed=(cursor.pointed + (0 if cursor.above else across)) % puzzle.keyholes, above=0
            )
        return replace(cursor, above=cursor.above - down) if 0 <= cursor.above - down <= len(puzzle.heads) else None

    def press(self, door: DoorView, cursor: Cursor) -> Pressed:
        if not cursor.above:
            return replace(cursor, picked=(cursor.pointed,)), None
        marks = list(cursor.marks or [0] * len(shown(door).heads))
        marks[-cursor.above] = (marks[-cursor.above] + 1) % len(_CHALK)
        return replace(cursor, marks=tuple(marks)), None

    def digit(self, door: DoorView, cursor: Cursor, digit: int) -> Pressed:
        if 0 < digit <= shown(door).keyholes:
            return self.press(door, replace(cursor, pointed=digit - 1, above=0))
        return cursor, None

    def click(self, door: DoorView, cursor: Cursor, part: int, *, backwards: bool = False) -> Pressed:
        """The parts are the keyholes, and then the heads."""
        puzzle = shown(door)
        if part < puzzle.keyholes:
            return self.digit(door, cursor, part + 1)
        return self.press(door, replace(cursor, above=len(puzzle.heads) + puzzle.keyholes - part))

    def drawing(self, door: DoorView, cursor: Cursor, pointing: bool, height: int) -> list[Spans]:
        puzzle, tried = shown(door), options_done(door.tries)
        heads: list[Spans] = []
        for index, head in enumerate(puzzle.heads):
            here, ink = pointing and cursor.above == len(puzzle.heads) - index, _INKS[head.name]
            face = _CHALK[cursor.marks[index] if cursor.marks else 0] or (_FACES[index], ink)
            words = [(f" {word}", _INKS.get(word, "")) for word in head.text.split()]
            name = head.name, POINTED if here else f"{ink} bold"
            said = [face, ("▶" if here else " ", "gold bold"), name, (":", "quiet"), *words]
            heads.append(as_part(said, puzzle.keyholes + index))
        edge = " " * ((WIDTH - 7 * puzzle.keyholes) // 2), ""
        tops, plates, feet, below = [edge], [edge], [edge], [edge]
        for hole in range(puzzle.keyholes):
            here, keyed = pointing and not cursor.above and hole == cursor.pointed, hole in cursor.picked
            ink = "gold" if keyed else "quiet" if hole + 1 in tried else "iron"
            tops += as_part([(" ╭───╮ ", ink)], hole)
            number = f" {'×' if hole + 1 in tried else hole + 1} ", POINTED if here else "bone bold"
            plates += as_part([(" (", ink), number, (") ", ink)], hole)
            feet += as_part([(" ╰┐█┌╯ " if keyed else " ╰┐ ┌╯ ", ink)], hole)
            below.append((("(O)" if keyed else "▲" if here else "").center(7), "gold bold"))
        count = [(f"Which keyhole? {sentence(liars_in_words(puzzle))}", "bold")]
        spare = height - len(heads) - 4
        keyholes = [*([tops] if spare > 0 else []), plates, *([feet] if spare >= 0 or len(heads) < 6 else []), below]
        return [count, *([[]] if spare > 1 else []), *heads, *keyholes]


LOOKS = _Heads()
