"""A bot for the descent. It decides from each view afresh, so it copes when its last command was not the one played."""

from underlock.bots.descent.choosing import choose_card, shop
from underlock.bots.descent.exploring import Chances, Explorer, chances, offer_worth
from underlock.bots.descent.fighting import Duellist, oil_price
from underlock.bots.descent.guessing import guess, is_lost, note_worths
from underlock.bots.descent.style import DESCENT_STYLES, Skills
from underlock.core.dice import stream
from underlock.core.doors import MECHANISMS
from underlock.core.knowledge.forecast import catches, forecast
from underlock.core.model.commands import (
    DRINK,
    EXIT,
    FLEE,
    FORCE,
    GO,
    INTERACT,
    LEAVE,
    LOOT,
    Ambush,
    Command,
    Take,
    Try,
)
from underlock.core.model.view import DoorView, View
from underlock.core.space import Pos, distance, toward


class DescentBot:
    def __init__(self, name: str, seed: str) -> None:
        self._skills, self._dice = DESCENT_STYLES[name], stream(seed, "bot")
        self._duellist = Duellist(self._skills or Skills())
        self._odds: tuple[object, dict[Pos, Chances]] = None, {}
        self._route: tuple[object, dict[Pos, Command]] = None, {}
        self._fled: set[tuple[int, Pos]] = set()

    def choose(self, view: View) -> Command:
        skills = self._skills
        if skills is None:
            return self._dice.pick(view.commands)
        if view.choice:
            return choose_card(view, view.choice, skills, self._dice)
        if view.foe:
            place = view.hero.level, view.at
            command = self._duellist.choose(view, view.foe, place not in self._fled and view.room.place != "lair")
            if command == FLEE:
                self._fled.add(place)
            return command
        if view.door:
            return self._at_door(view, view.door, skills)
        return self._in_room(view, skills) or self._step(view, skills)

    def _at_door(self, view: View, door: DoorView, skills: Skills) -> Command:
        mechanism = MECHANISMS[door.kind]
        if door.fuse == 0 or (view.turnkey and door.fuse and forecast(view, Try(1)).hp):
            return LEAVE
        if FORCE in view.commands:
            cost, tries = view.stats.force_hp(door.force or 0), max(1, door.par - door.counted)
            hunted = view.turnkey and tries > max(1, distance(view.turnkey.next, view.at))
            lost = not skills.locks and is_lost(view, door)
            if hunted or lost or cost <= 2 < tries:
                return FORCE
        return Try(mechanism.solve(door) if skills.locks else guess(door, self._dice))

    def _in_room(self, view: View, skills: Skills) -> Command | None:
        hero, room = view.hero, view.room
        missing, waiting = hero.max_hp - hero.hp, any(item.kind == "potion" for item in room.items)
        at_lair = any(
            other.place == "lair" and not other.slain and distance(other.at, view.at) == 1 for other in view.rooms
        )
        worths = {LOOT: offer_worth(view, room.loot) - oil_price(view), INTERACT: offer_worth(view, room.interact)}
        if not skills.locks:
            worths[INTERACT] += note_worths(view).get(view.at, 0)
        wishes = [command for command, worth in sorted(worths.items(), key=lambda pair: -pair[1]) if worth > 0]
        if missing >= view.stats.healing and (hero.hp * 5 < hero.max_hp * 3 or at_lair or waiting):
            wishes.append(DRINK)
        wishes += filter(None, [Take(1), shop(view, skills)])
        return next((wish for wish in wishes if wish in view.commands and not self._is_caught(view, wish)), None)

    @staticmethod
    def _is_caught(view: View, command: Command) -> bool:
        return bool(view.turnkey and catches(view.turnkey, view.room, view.shop, command))

    def _step(self, view: View, skills: Skills) -> Command:
        # Nothing is worked out again while the bot only crosses rooms that it has seen.
        known = view.hero.level, view.rooms
        if self._route[0] != (known, view.stats) or self._route[1].get(view.at) not in view.commands:
            if self._odds[0] != known:
                self._odds = known, chances(view, skills.reasoning)
            self._route = (known, view.stats), self._plan(Explorer(view, skills, self._odds[1]))
        command = self._route[1].pop(view.at)
        if self._is_caught(view, command):
            safe = [
                GO[way.direction]
                for way in view.room.ways
                if not way.door and not self._is_caught(view, GO[way.direction])
            ]
            return next((go for go in safe if forecast(view, command).fatal), command)
        return command

    @staticmethod
    def _plan(explorer: Explorer) -> dict[Pos, Command]:
        """The command for each room of the route, as far as the first room that may reveal something new."""
        view = explorer.view
        steps: dict[Pos, Command] = {}
        at = view.at
        for direction in explorer.route():
            to, way = toward(at, direction), explorer.rooms[at].way(direction)
            named = explorer.named(to) if view.hero.oil and way and not way.door else 0
            steps[at] = Ambush(direction, named) if named else GO[direction]
            if to not in explorer.rooms or not explorer.rooms[to].visited:
                break
            at = to
        return steps or {view.at: next(c for c in (EXIT, GO["down"], *view.commands) if c in view.commands)}
