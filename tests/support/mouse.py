"""Playing with the mouse alone, and keeping the reports that a terminal would send for it."""

from copy import copy

from support.pilot import Player, TakesStair, dealt
from underlock import Ambush, Buy, Go, Listen, Sell, Try
from underlock.core.space import toward
from underlock.ui.mouse import Mouse, Target, room_target
from underlock.ui.screens.dealing import Dealing
from underlock.ui.screens.menus import Menu


class Mouser(Player):
    def __init__(self, app):
        self.app, self.reports = app, []

    def at(self, target, kind="click"):
        canvas = self.app.frame()
        x, y = next((r.x, r.y) for r, each in canvas.targets if each == target == canvas.target_at(r.x, r.y))
        button = {"click": 0, "right": 2, "hover": 35}[kind]
        report = f"\x1b[<{button};{x + 1};{y + 1}"
        # The pointer comes from the corner each time, so that no two clicks look like a double click.
        self.reports.append(f"\x1b[<35;1;1M{report}M" + (f"{report}m" if button < 3 else ""))
        self.app.point(Mouse("hover", 0, 0))
        self.app.point(Mouse(kind, x, y))
        if isinstance(self.app.screens[-1], Dealing):
            self.reports[-1] = TakesStair.to(self.reports[-1], dealt(self.app))
        return self.app.frame().text()

    def click(self, kind, value):
        return self.at(Target(kind, str(value)))

    def pick(self, wanted):
        self.click("pick", next(i for i, option in enumerate(self.app.screens[-1].options()) if wanted(option)))

    def give(self, command):
        session, scene = self.app.session, self.app.screens[-1].scene
        view = session.view
        if view.choice and view.choice.at:
            assert command.number == len(view.choice.options), "only giving up is one command"
            self.click("pick", 1), self.click("pick", 1)
        elif view.choice:
            self.click("pick", command.number - 1), self.click("pick", command.number - 1)
        elif view.foe:
            self.click("pick", [choice.command for choice in scene.choices].index(command))
        elif isinstance(command, Listen):
            self._listen(view, command)
        elif view.door:
            self._door(scene.lockpick, command)
        elif isinstance(command, Go | Ambush) and command.direction not in ("up", "down"):
            to = toward(view.at, command.direction)
            if isinstance(command, Ambush) and to not in view.known:
                self.mark(to, command.threat)
            self.at(room_target(to))
        else:
            self._menu(view, command)
        assert session.view.turn == view.turn + 1, command

    def mark(self, at, threat):
        for _ in range(6):
            if self.app.session.marks.get(at) != threat:
                self.at(room_target(at), "right")

    def call_the_roll(self):
        self.click("pick", 0)
        if isinstance(self.app.screens[-1], Menu):  # a pencil that breaks a clue asks first
            self.click("pick", 1)
        if not self.app.session.view.over:
            self.click("key", "enter")  # past the result

    def _listen(self, view, command):
        self.at(room_target(view.at))
        self.pick(lambda option: option.label == view.hero.instruments[command.number - 1].name)
        if self.app.screens[-1].direction != command.direction:
            self.at(room_target(toward(view.at, command.direction)))
        self.click("key", "enter")

    def _menu(self, view, command):
        self.at(room_target(view.at))
        if isinstance(command, Buy | Sell):
            self.pick(lambda option: option.action == "shop")
        elif str(command).startswith("drop"):
            self.pick(lambda option: option.action == "inventory")
            self.click("pick", command.number - 1)
        self.pick(lambda option: getattr(option.run, "args", ()) == (command,))
        if isinstance(self.app.screens[-1], Menu):
            self.click("key", "escape")

    def _door(self, lockpick, command):
        if not isinstance(command, Try):
            self.click("pick", 1 + [choice.command for choice in lockpick.others].index(command))
            return
        if lockpick.door.kind == "wards":
            for dial, face in enumerate(lockpick.door.options[command.number - 1].split()):
                while lockpick.cursor.marks[dial] != int(face):
                    self.click("part", dial)
            self.at(next(target for _, target in self.app.frame().targets if target.kind == "pick"))
            return
        targets = dict.fromkeys(each for _, each in self.app.frame().targets if each.kind in ("part", "pick"))
        queue, seen = [(lockpick, [])], set()
        for pick, path in queue:
            for target in targets:
                after = copy(pick)
                made = after.point("click", target)
                if made == command:
                    for each in (*path, target):
                        self.at(each)
                    return
                if made is None and after.cursor not in seen:
                    seen.add(after.cursor)
                    queue.append((after, [*path, target]))
        raise AssertionError(f"No clicks make {command}.")
