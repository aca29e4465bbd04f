"""Choosing what to do at a door. Arrows only ever move the selection; the door's looks say where to."""

from collections.abc import Mapping, Sequence

from underlock.core.doors.wards import wards_of
from underlock.core.model.commands import FORCE, LEAVE, Command, Try
from underlock.core.model.view import DoorView, View
from underlock.core.space import Pos
from underlock.narration.choices import other_door_choices, try_choice
from underlock.narration.doors import looks_of
from underlock.narration.doors.looks import Cursor
from underlock.narration.doors.puzzle_lock import PuzzleLockLooks
from underlock.narration.doors.wards import UNSET
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span
from underlock.ui.keys import HORIZONTAL, VERTICAL, Bindings
from underlock.ui.layout import Hints
from underlock.ui.mouse import MouseKind, Target, linked
from underlock.ui.panels.door import draw_door, draw_puzzle_lock
from underlock.ui.panels.menu import menu_row

KEY_ROW = -1  # where a try that has been set up is made
_LONGEST_TRY = 6  # keys
_BACK_WIDTH = 13  # of the row that it shares with forcing


class Lockpick:
    def __init__(self, view: View, door: DoorView, marks: Mapping[Pos, int] | None = None) -> None:
        # The dials of the wards' lock start at what the map and the pencil say.
        named = dict(marks or {}) | view.known if wards_of(door) else {}
        self.named = tuple([named.get(at, UNSET) for at in wards_of(door)])
        self.looks, self.cursor = looks_of(door.kind), Cursor(marks=self.named)
        self.row = 0  # 0 is the mechanism; then come forcing and stepping back
        self.update(view, door)

    def update(self, view: View, door: DoorView) -> None:
        self.view, self.door, self.others = view, door, other_door_choices(view, door)
        self.cursor = self.looks.settle(door, self.cursor)

    def keep_dials_of(self, left: "Lockpick") -> None:
        """On coming back to the same wards, a dial is as it was left, unless its ward has been marked anew."""
        here, there = ((each.view.hero.level, each.view.floor.title, wards_of(each.door)) for each in (self, left))
        if here == there:
            faces = zip(self.named, left.named, left.cursor.marks, strict=True)
            dials = tuple([dial if now == then else now for now, then, dial in faces])
            self.cursor = self.looks.settle(self.door, Cursor(marks=dials))

    def hints(self, keys: Bindings) -> Hints:
        if isinstance(self.looks, PuzzleLockLooks):
            return self._puzzle_lock_hints(self.looks)
        hints = [("←→", "pick"), *([("↑↓", "choose")] if self.others else []), ("Enter", "do it")]
        if self.cursor.picked or self.others:
            hints.append(("Esc", "undo" if self.cursor.picked else "step back"))
        return [*hints, (f"1-{len(self.door.options)}", "try")] if self.looks.listed else hints

    def draw(self, canvas: Canvas, rect: Rect, keys: Bindings) -> None:
        if isinstance(self.looks, PuzzleLockLooks):
            menu = self._puzzle_lock_menu(self.looks, rect.w - 4, keys)
            draw_puzzle_lock(canvas, rect, self.view, self.door, self.cursor, not self.row, menu)
            return
        door, most, cost = self.door, rect.w - 4, try_choice(self.view, self.door, 1).cost
        # With nothing else to choose, a few options are listed one under another.
        if self.looks.listed and not self.others:
            cursors = {str(option + 1): Cursor(option) for option in range(len(door.options))}
        else:
            cursors = {"←→": self.cursor}
        menu = [
            linked(
                menu_row(
                    key, self.looks.label(door, cursor), cost, most, selected=not self.row and cursor == self.cursor
                ),
                *(("part", cursor.pointed) if key.isdigit() else ("pick", 0)),
            )
            for key, cursor in cursors.items()
        ]
        for row, choice in enumerate(self.others, 1):
            key = keys.key(str(choice.command)).ljust(2)
            drawn = menu_row(key, choice.label, choice.cost, most, selected=row == self.row, enabled=choice.legal)
            menu.append(linked(drawn, "pick", row))
        draw_door(canvas, rect, self.view, door, None if self.row else self.cursor, menu)

    def act(self, action: str, key: str = "") -> Command | None:
        looks, door, option = self.looks, self.door, None
        if action in HORIZONTAL or action in VERTICAL:
            self._move(HORIZONTAL.get(action, 0), VERTICAL.get(action, 0))
        elif action == "enter" and self.row == KEY_ROW:
            assert isinstance(looks, PuzzleLockLooks)
            # Back to the mechanism, so that a held Enter cannot try again.
            self.row, option = 0, looks.ready(door, self.cursor)
        elif action == "enter" and self.row:
            return self.others[self.row - 1].command
        elif action == "enter":
            self.cursor, option = looks.press(door, self.cursor)
        elif action == "escape" and self.cursor.picked:
            self.cursor = looks.undo(door, self.cursor)
        elif action == "escape" and self.others:
            return LEAVE
        elif action == "force" and door.force is not None:
            return FORCE
        elif lettered := looks.letter(door, self.cursor, key.lower()):
            self.cursor = lettered
            self.row = KEY_ROW if isinstance(looks, PuzzleLockLooks) and looks.ready(door, lettered) else 0
        elif action.isdigit():
            self.row, (self.cursor, option) = 0, looks.digit(door, self.cursor, int(action))
            # A digit that sets up a whole try leaves only the key to turn, as typing the last pin does.
            if isinstance(looks, PuzzleLockLooks) and looks.has_key and looks.ready(door, self.cursor):
                self.row = KEY_ROW
        return None if option is None else Try(option)

    def understands(self, action: str, key: str) -> bool:
        always = action in HORIZONTAL or action in VERTICAL or action == "enter"
        return always or bool(
            (action == "escape" and (self.cursor.picked or self.others))
            or (action == "force" and self.door.force is not None)
            or self.looks.letter(self.door, self.cursor, key.lower())
            or (action.isdigit() and self.looks.digit(self.door, self.cursor, int(action)) != (self.cursor, None))
        )

    def is_spelling(self, keys: Sequence[str]) -> bool:
        """Whether they are its own letters and digits, and no more of them than a hand would press at once."""
        if self.looks.listed:
            options = {str(number + 1) for number in range(len(self.door.options))}
            return len(keys) <= len(options) and set(keys) <= options
        own = (self.looks.letter(self.door, self.cursor, key.lower()) or key.isdigit() for key in keys)
        return len(keys) <= _LONGEST_TRY and all(own)

    def point(self, kind: MouseKind, target: Target) -> Command | None:
        if target.kind == "pick" and kind == "click":
            self.row = int(target.value)
            return self.act("enter")
        if target.kind == "part" and kind in ("click", "right"):
            self.row = 0
            self.cursor, option = self.looks.click(self.door, self.cursor, int(target.value), backwards=kind == "right")
            return None if option is None else Try(option)
        return None

    def _move(self, across: int, down: int) -> None:
        if isinstance(self.looks, PuzzleLockLooks):
            self._move_in_puzzle_lock(self.looks, across, down)
            return
        moved = None if self.row and down else self.looks.move(self.door, self.cursor, across, down)
        if moved:
            self.row, self.cursor = 0, moved
        elif self.others:
            self.row = (self.row + down) % (1 + len(self.others))
        elif self.looks.listed:
            self._move(down, 0)

    def _move_in_puzzle_lock(self, looks: PuzzleLockLooks, across: int, down: int) -> None:
        """Nothing wraps from top to bottom, and an arrow too many lands on stepping back, which is free."""
        stops = [0, *([KEY_ROW] if looks.has_key else []), *([len(self.others)] if self.others else [])]
        if self.row > 0 and across:
            self.row = (self.row - 1 + across) % len(self.others) + 1
        elif (across or not self.row) and (moved := looks.move(self.door, self.cursor, across, down)):
            self.row, self.cursor = 0, moved
        else:
            here = len(stops) - 1 if self.row > 0 else stops.index(self.row)
            if 0 <= here + down < len(stops):
                self.row = stops[here + down]

    def _puzzle_lock_hints(self, looks: PuzzleLockLooks) -> Hints:
        hints = looks.keys(self.door, self.cursor)
        if self.row:
            hints = [("←→", "choose")] if self.row > 0 and self.others[1:] else []
            hints += [("Enter", "do it"), ("↑", "back to the lock")]
        if self.cursor.picked or self.others:
            hints.append(("Esc", "undo" if self.cursor.picked else "step back"))
        return hints

    def _puzzle_lock_menu(self, looks: PuzzleLockLooks, most: int, keys: Bindings) -> list[Row]:
        """What Enter would try, with a cost only once it would. Forcing and stepping back share the row below."""
        door, cursor = self.door, self.cursor
        option = looks.ready(door, cursor)
        cost = try_choice(self.view, door, option).cost if option else ""
        selected = self.row == KEY_ROW if looks.has_key else not self.row and bool(option)
        enabled = bool(option) or not looks.has_key
        drawn = menu_row("", looks.label(door, cursor), cost, most, selected=selected, enabled=enabled)
        menu = [linked(drawn, "pick", KEY_ROW if looks.has_key else 0)]
        shared: list[Span] = []
        for row, choice in reversed(list(enumerate(self.others, 1))):
            size = most if not self.others[1:] else _BACK_WIDTH if choice.command == LEAVE else most - _BACK_WIDTH
            key = keys.key(str(choice.command))
            drawn = menu_row(key, choice.label, choice.cost, size, selected=row == self.row, enabled=choice.legal)
            shared += linked(drawn, "pick", row)
        return [*menu, shared] if shared else menu
