"""Choosing what to do at a door. Arrows only ever move the selection."""

from underlock.core.commands import FORCE, LEAVE, Command, Try
from underlock.core.doors import runes
from underlock.core.view import DoorView, View
from underlock.narration.choices import other_door_choices, try_choice
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.keys import HORIZONTAL, VERTICAL, Bindings
from underlock.ui.layout import Hints
from underlock.ui.panels.door import draw_door
from underlock.ui.panels.mechanisms import possible
from underlock.ui.panels.menu import menu_row


class Lockpick:
    def __init__(self, view: View, door: DoorView) -> None:
        self.pointed = 0  # an option, or a rune
        self.row = 0  # 0 is the mechanism; then come forcing and stepping back
        self.spelled: tuple[int, ...] = ()
        self._typed = ""
        self.update(view, door)

    def update(self, view: View, door: DoorView) -> None:
        self.view, self.door, self.others = view, door, other_door_choices(view, door)
        # With nothing else to choose, a few options are listed one under another.
        self.listed = not self.others and door.kind not in ("combo", "runes")
        if door.kind == "combo":
            left = possible(door)
            self.pointed = max(left[0], min(left[-1], self.pointed + 1)) - 1

    def hints(self, keys: Bindings) -> Hints:
        digits = [(f"1-{self.door.size}", "try")] if self.door.kind not in ("combo", "runes") else []
        back = [("Esc", "undo" if self.spelled else "step back")] * bool(self.spelled or self.others)
        return [("←→", "pick"), *[("↑↓", "choose")] * bool(self.others), ("Enter", "do it"), *back, *digits]

    def draw(self, canvas: Canvas, rect: Rect, keys: Bindings) -> None:
        view, door, most = self.view, self.door, rect.w - 4
        menu = []
        for option in range(self.door.size) if self.listed else (self.pointed,):
            choice = try_choice(view, door, option + 1)
            label, key = choice.label, str(option + 1) if self.listed else "←→"
            if door.kind == "runes":
                label = f"Touch {runes.NAMES[option]} ({len(self.spelled) + 1} of {runes.LENGTH})"
            menu.append(menu_row(key, label, choice.cost, most, selected=not self.row and option == self.pointed))
        for row, choice in enumerate(self.others, 1):
            key = keys.key(str(choice.command)).ljust(2)
            menu.append(menu_row(key, choice.label, choice.cost, most, selected=row == self.row, enabled=choice.legal))
        draw_door(canvas, rect, view, door, None if self.row else self.pointed, self.spelled, menu)

    def act(self, action: str) -> Command | None:
        typed, self._typed = self._typed, ""
        if action in VERTICAL and self.others:
            self.row = (self.row + VERTICAL[action]) % (1 + len(self.others))
        elif action in HORIZONTAL or action in VERTICAL:
            self._turn(HORIZONTAL.get(action) or VERTICAL[action])
        elif action == "enter":
            return self.others[self.row - 1].command if self.row else self._pick()
        elif action == "escape" and self.spelled:
            self.spelled = self.spelled[:-1]
        elif action == "escape" and self.others:
            return LEAVE
        elif action == "force" and self.door.force is not None:
            return FORCE
        elif action.isdigit():
            return self._digit(typed, action)
        return None

    def _turn(self, step: int) -> None:
        self.row, self.pointed = 0, (self.pointed + step) % self.door.size
        while self.pointed in self.spelled:
            self.pointed = (self.pointed + step) % self.door.size

    def _digit(self, typed: str, digit: str) -> Command | None:
        if self.door.kind == "combo":
            # A number on the dial may have two digits, so it waits for Enter.
            self._typed = typed + digit if 0 < int(typed + digit) <= self.door.size else digit
            self.row, self.pointed = 0, max(1, min(self.door.size, int(self._typed))) - 1
        elif 0 < int(digit) <= self.door.size and int(digit) - 1 not in self.spelled:
            self.row, self.pointed = 0, int(digit) - 1
            return self._pick()
        elif self.door.kind != "runes":
            return Try(int(digit))  # to be told that there is no such choice
        return None

    def _pick(self) -> Command | None:
        if self.door.kind != "runes":
            return Try(self.pointed + 1)
        self.spelled += (self.pointed,)
        if len(self.spelled) < runes.LENGTH:
            self._turn(1)
            return None
        option, self.spelled, self.pointed = runes.secrets(self.door.size).index(self.spelled) + 1, (), 0
        return Try(option)
