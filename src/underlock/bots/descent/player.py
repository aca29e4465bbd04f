"""A bot for the descent. It decides from each view afresh, so it copes when its last command was not the one played."""

from underlock.bots.descent.choosing import choose_card, shop
from underlock.bots.descent.exploring import Explorer
from underlock.bots.descent.fighting import Duellist, is_boss_fight, oil_price
from underlock.bots.descent.locks import at_door, at_wards, note_worths
from underlock.bots.descent.reading import Reader
from underlock.bots.descent.stakes import RELIC, Stakes, offer_worth
from underlock.bots.descent.style import Skills
from underlock.bots.wards import answer_roll_call
from underlock.core.dice import stream
from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.forecast import catches, forecast
from underlock.core.model.commands import (
    DRINK,
    FLEE,
    GO,
    INTERACT,
    LOOT,
    Choose,
    Command,
    Take,
)
from underlock.core.model.view import View
from underlock.core.space import Pos, distance


class DescentBot:
    def __init__(self, skills: Skills, seed: str) -> None:
        self._skills, self._dice = skills, stream(seed, "bot")
        self._duellist = Duellist(skills)
        self._reader: Reader | None = None
        self._rooms: object = None  # those that the reader last read
        self._route: tuple[object, dict[Pos, Command]] = None, {}
        self._fled: set[tuple[int, Pos]] = set()
        self._dodged: set[object] = set()

    def choose(self, view: View) -> Command:
        skills = self._skills
        if view.choice and view.choice.at:
            giving_up = Choose(len(view.choice.options))
            return answer_roll_call(view.choice.at, self._read(view).odds) if skills.roll_call else giving_up
        if view.choice:
            return choose_card(view, view.choice, skills, self._dice)
        if view.foe:
            place = view.hero.level, view.at
            command = self._duellist.choose(view, view.foe, place not in self._fled and not is_boss_fight(view))
            if command == FLEE:
                self._fled.add(place)
            return command
        if view.door and wards_of(view.door):
            return at_wards(view, view.door, self._read(view).odds)
        if view.door:
            return at_door(view, view.door, skills, self._dice)
        return self._in_room(view, skills) or self._step(view, skills)

    def _read(self, view: View) -> Reader:
        if self._reader is None or view.rooms is not self._rooms:
            if self._reader and self._reader.follows(view):
                self._reader.read(view)
            else:
                self._reader = Reader(view, self._skills)
            self._rooms = view.rooms
        return self._reader

    def _in_room(self, view: View, skills: Skills) -> Command | None:
        hero, room = view.hero, view.room
        missing, waiting = hero.max_hp - hero.hp, any(item.kind == "potion" for item in room.items)
        at_lair = any(
            other.place == "lair" and not other.slain and distance(other.at, view.at) == 1 for other in view.rooms
        )
        worths = {LOOT: offer_worth(view, room.loot) - oil_price(view), INTERACT: offer_worth(view, room.interact)}
        if not skills.locks:
            worths[INTERACT] += note_worths(view).get(view.at, 0)
        if room.place == "vault":
            worths[LOOT] += RELIC
        wishes = [command for command, worth in sorted(worths.items(), key=lambda pair: -pair[1]) if worth > 0]
        if missing >= view.stats.healing and (hero.hp * 5 < hero.max_hp * 3 or at_lair or waiting):
            wishes.append(DRINK)
        wishes += filter(None, [Take(1), shop(view, skills)])
        return next((wish for wish in wishes if wish in view.commands and not self._is_caught(view, wish)), None)

    @staticmethod
    def _is_caught(view: View, command: Command) -> bool:
        return bool(view.turnkey and catches(view.turnkey, view.room, view.shop, command, view.door))

    def _step(self, view: View, skills: Skills) -> Command:
        # Nothing is worked out again while the bot only crosses rooms that it has seen.
        known = view.hero.level, view.rooms
        if self._route[0] != (known, view.stats) or self._route[1].get(view.at) not in view.commands:
            self._route = (known, view.stats), Explorer(Stakes(view, skills, self._read(view))).plan()
        command = self._route[1].pop(view.at)
        if self._is_caught(view, command):
            safe = [
                GO[way.direction]
                for way in view.room.ways
                if not way.door and not self._is_caught(view, GO[way.direction])
            ]
            for go in safe if forecast(view, command).fatal else ():
                # A dodge that has come round again gains nothing, and the chase would never end.
                if (dodge := (view.hero.level, view.at, view.turnkey, go)) not in self._dodged:
                    self._dodged.add(dodge)
                    return go
        return command
