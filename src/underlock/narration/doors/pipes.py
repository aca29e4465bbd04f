"""The pipe door. The cursor points at a tile. While that is gripped, `picked` is its quarter turns so far."""

from itertools import product

from underlock.core.doors.pipes import position, shown, tile_name
from underlock.core.doors.pipes_routes import SIDES, turned
from underlock.core.model.facts import Reply
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Pressed
from underlock.narration.doors.puzzle_lock import HELD, POINTED, WIDTH, PuzzleLockLooks, Spans, as_part, words_of
from underlock.text import listed, plural

# By the bits of the open sides.
_DRY, _OILED = "   └ │┌├ ┘─┴┐┤┬ ", "   ┗ ┃┏┣ ┛━┻┓┫┳ "
_QUARTERS = {"clockwise": 1, "right": 1, "around": 2, "round": 2, "anticlockwise": 3, "counterclockwise": 3, "left": 3}
_PITCH, _LEFT = 6, 3


def _twisted(door: DoorView, name: str, quarters: int) -> int | None:
    """The option that leaves a tile as so many quarter turns would. There is none if they change nothing."""
    for tile in shown(door).tiles:
        if tile.name == name:
            return _opening(door, name, {SIDES[(SIDES.index(side) + quarters) % 4] for side in tile.opens})
    return None


def _opening(door: DoorView, name: str, sides: set[str]) -> int | None:
    return next((move.option for move in shown(door).moves if move.tile == name and set(move.opens) == sides), None)


class _Pipes(PuzzleLockLooks):
    kind, name = "pipes", "Pipe door"
    success = "Oil finds the last bolt, which gives in with a sigh."

    def examine(self, size: int) -> str:
        return "Oil every bolt; leaks do no harm. A tile turned, however far, is a try."

    def clue(self, answer: Reply) -> str:
        assert isinstance(answer, int)
        return f"{plural(answer, 'bolt') if answer else 'no bolt'} oiled"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return f"for par, turn tile {tile_name(*known)}"

    def state(self, door: DoorView) -> list[str]:
        puzzle = shown(door)
        bolts = [f"{bolt.side} of {bolt.tile} ({'oiled' if bolt.oiled else 'dry'})" for bolt in puzzle.bolts]
        rows = [
            f"Row {row}: "
            + "; ".join(f"{tile.name} {' '.join(tile.opens)}" for tile in puzzle.tiles if tile.row == row)
            + "."
            for row in range(1, puzzle.rows + 1)
        ]
        return [
            f"Tiles run from A1 in the north-west to {puzzle.tiles[-1].name} in the south-east. Their open sides:",
            *rows,
            f"Oil enters from the west of {puzzle.funnel.tile}. The bolts are {listed(bolts)}.",
            f"Oil has reached {listed([tile.name for tile in puzzle.tiles if tile.oiled]) or 'no tile'}.",
        ]

    def how_to_type(self, door: DoorView) -> str:
        return (
            "Type a tile and the sides to open, as in B2 north east, or a tile and clockwise, anticlockwise or around"
        )

    def read(self, door: DoorView, text: str) -> int | None:
        name, *rest = words_of(text, "try", "turn", "to", "open", "and") or [""]
        if len(rest) == 1 and rest[0] in _QUARTERS:
            return _twisted(door, name.upper(), _QUARTERS[rest[0]])
        sides = {side[0]: side for side in SIDES}
        return _opening(door, name.upper(), {sides.get(word, word) for word in rest})

    def ready(self, door: DoorView, cursor: Cursor) -> int | None:
        return _twisted(door, shown(door).tiles[cursor.pointed].name, cursor.picked[0]) if cursor.picked else None

    def label(self, door: DoorView, cursor: Cursor) -> str:
        name = shown(door).tiles[cursor.pointed].name
        if self.ready(door, cursor):
            return f"Set tile {name} like this"
        return f"Turn tile {name} with ← →" if cursor.picked else f"Grip tile {name}"

    def keys(self, door: DoorView, cursor: Cursor) -> list[tuple[str, str]]:
        if cursor.picked:
            return [("←→", "turn, for free"), ("Enter", "set it" if self.ready(door, cursor) else "let go")]
        return [("←↑↓→", "tile"), ("Enter", "grip")]

    def settle(self, door: DoorView, cursor: Cursor) -> Cursor:
        return Cursor(cursor.pointed if door.tries else position(door)[0].funnel)

    def move(self, door: DoorView, cursor: Cursor, across: int, down: int) -> Cursor | None:
        if cursor.picked:
            return Cursor(cursor.pointed, ((cursor.picked[0] + across + down) % 4,))
        puzzle = shown(door)
        row, column = divmod(cursor.pointed, puzzle.columns)
        if not 0 <= row + down < puzzle.rows:
            return None
        return Cursor((row + down) * puzzle.columns + (column + across) % puzzle.columns)

    def press(self, door: DoorView, cursor: Cursor) -> Pressed:
        return Cursor(cursor.pointed, () if cursor.picked else (0,)), self.ready(door, cursor)

    def click(self, door: DoorView, cursor: Cursor, part: int, *, backwards: bool = False) -> Pressed:
        """It grips a tile and turns it a quarter, for free."""
        quarters = sum(cursor.picked) if part == cursor.pointed else 0
        return Cursor(part, ((quarters + (-1 if backwards else 1)) % 4,)), None

    def drawing(self, door: DoorView, cursor: Cursor, pointing: bool, height: int) -> list[Spans]:
        plumbing, now = position(door)
        columns, tiles = plumbing.columns, list(now)
        tiles[cursor.pointed] = turned(now[cursor.pointed], sum(cursor.picked))
        oiled, left = plumbing.oiled(tuple(tiles)), _LEFT + (5 - columns) * _PITCH // 2
        grid = [[(" ", "")] * WIDTH for _ in range(2 * plumbing.rows + 1)]

        def put(x: int, y: int, text: str, style: str) -> None:
            grid[y][x : x + len(text)] = [(char, style) for char in text]

        def centre(index: int) -> tuple[int, int]:
            return left + 2 + index % columns * _PITCH, 1 + index // columns * 2

        for index, tile in enumerate(tiles):
            (x, y), (signs, ink) = centre(index), (_OILED, "gold bold") if index in oiled else (_DRY, "iron")
            arm = signs[0b1010]
            put(x - 2, y, (arm if tile & 8 else " ") * 2 + signs[tile] + (arm if tile & 2 else " ") * 2, ink)
            if tile & 8 and index % columns and tiles[index - 1] & 2:
                put(x - 3, y, arm, ink)
            # Rivets at the corners show where one tile ends and the next begins.
            for across, down in product((-3, 3), (-1, 1)):
                put(x + across, y + down, "·", "quiet dim")
            # Two tiles share the row between them, and each draws its own half of the joint.
            if tile & 1:
                put(x, y - 1, signs[0b0101] if grid[y - 1][x][0] != " " else "╷", ink)
            if tile & 4:
                put(x, y + 1, "╵", ink)
        for y in range(1, len(grid), 2):
            put(left - 3, y, str(y // 2 + 1), "quiet")
        letters = [(" " * left, ""), ("  " + (" " * (_PITCH - 1)).join("ABCDE"[:columns]), "quiet")]
        put(left - 2, centre(plumbing.funnel)[1], "≈▶", "gold bold")
        for (index, side), fed in zip(plumbing.bolts, plumbing.fed(tuple(tiles)), strict=True):
            (x, y), ink = centre(index), "good bold" if fed else "bad bold"
            if SIDES[side] == "east":
                put(x + 3, y, "(≈≈)" if fed else "[■■]", ink)
            else:
                put(x - 2, y + 1, "(≈≈≈)" if fed else "[■■■]", ink)
                if tiles[index] & 4 and not fed:
                    put(x, y + 1, "│", "iron")
        if pointing:
            x, y = centre(cursor.pointed)
            style = HELD if cursor.picked else POINTED
            put(x - 2, y, "".join(char for char, _ in grid[y][x - 2 : x + 3]), style)
            if cursor.picked:
                put(x - 2, y - 1, "←", "fire bold")
                put(x + 2, y - 1, "→", "fire bold")
        for index in range(len(tiles)):
            x, y = centre(index)
            grid[y][x - 2 : x + 3] = as_part(grid[y][x - 2 : x + 3], index)
        if height > len(grid):
            return [letters, *grid]
        for column in range(columns):
            put(left + column * _PITCH + 1, 0, "ABCDE"[column], "quiet")
        return list(grid)


LOOKS = _Pipes()
