"""A bot: where it goes next, and what it does at a door."""

from underlock.bots.delve.exploring import Barren, Explorer, detour
from underlock.bots.delve.fighting import fight
from underlock.bots.delve.style import Style
from underlock.bots.delve.worth import offers_worth, oil_worth, tidy, trade
from underlock.core.dice import stream
from underlock.core.doors import MECHANISMS
from underlock.core.model.commands import EXIT, FLEE, FORCE, GO, LEAVE, Command, Try
from underlock.core.model.view import DoorView, View
from underlock.core.space import Pos


class DelveBot:
    def __init__(self, style: Style, seed: str) -> None:
        self._style = style
        self._dice = stream(seed, "bot")
        self._route: list[Command] = []
        self._fled: set[tuple[int, Pos]] = set()
        self._barren: Barren = set()

    def choose(self, view: View) -> Command:
        style = self._style
        if view.foe:
            self._route.clear()
            oil, returned = oil_worth(view), (view.hero.level, view.at) in self._fled
            choice = fight(view, view.foe, style, oil, returned, lambda: Explorer(view, style, oil).going_round())
            if choice == FLEE:
                self._fled.add((view.hero.level, view.at))
            return choice
        if view.door:
            self._route.clear()
            return self._at_door(view, view.door, style)
        command = tidy(view, style) or trade(view, style) or self._take(view, style)
        if command:
            self._route.clear()
            return command
        if not self._route or self._route[-1] not in view.commands:
            self._route = self._plan(view, style)[::-1]
        return self._route.pop()

    def _at_door(self, view: View, door: DoorView, style: Style) -> Command:
        mechanism = MECHANISMS[door.kind]
        if FORCE in view.commands:
            cost = view.stats.force_hp(door.force or 0)
            if style.forces and cost * 2 < view.hero.hp:
                return FORCE
            left = mechanism.answers_left(door) if style.clues else len(door.options) - len(door.tries)
            gamble = door.fuse and left > 3 and len(door.tries) >= view.stats.free_tries
            if gamble and door.fuse == 1 and cost * 2.5 < view.hero.hp:
                return FORCE
            if (
                cost < oil_worth(view) * (door.par * 0.6 if style.clues else len(door.options) / 2)
                and cost * 3 < view.hero.hp
            ):
                return FORCE
        if door.fuse == 0 and LEAVE in view.commands:
            return LEAVE
        return Try(mechanism.solve(door) if style.clues else mechanism.guess(door, self._dice))

    def _take(self, view: View, style: Style) -> Command | None:
        options = {c: worth for c, worth in offers_worth(view, view.room, style).items() if c in view.commands}
        if not options:
            self._barren.add((view.hero.level, view.at, len(view.hero.pack)))
        return max(options, key=options.__getitem__, default=None)

    def _plan(self, view: View, style: Style) -> list[Command]:
        explorer = Explorer(view, style, oil_worth(view))
        goal = explorer.way_on(view.at)
        onward = explorer.router.route_to(goal.at) if goal else ()
        aside = detour(view, explorer, style, goal, self._barren) if style.detours else ()
        if not aside and not onward:
            return [EXIT if EXIT in view.commands else GO["down"] if GO["down"] in view.commands else view.commands[0]]
        return list(explorer.router.commands(aside or onward).values())
