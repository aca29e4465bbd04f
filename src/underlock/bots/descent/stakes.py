"""What each thing on a floor is worth to a bot, in hit points: a fight, a find, a guard, and settling a room."""

from functools import cache, cached_property

from msgspec.structs import replace

from underlock.bots.descent.fighting import fight_cost, oil_price
from underlock.bots.descent.locks import luck, note_worths
from underlock.bots.descent.reading import Reader
from underlock.bots.descent.style import Skills
from underlock.core.doors.wards import wards_of
from underlock.core.model.ruleset import CardSource
from underlock.core.model.things import without_guards
from underlock.core.model.view import DoorView, OfferView, RoomView, View
from underlock.core.puzzle.grid import BOSS, bit, cells_in
from underlock.core.space import Pos, distance, is_around

RELIC, _RARE, _GEAR = 2.6, 4.0, 1.6  # the best of three cards, on each floor that is left
_NEW_ROOM = 0.3  # what an unseen room is likely to hold
_WARD, _BOSS, _WAY = 4.5, 14, 2.5  # for settling a ward, the boss's room, and the next room on the way on
_ANY_ROOM = 0.3  # while something must still be found, since every room that is settled makes its clues tell more


def gold_price(view: View) -> float:
    """The worth of one coin, in hit points. It is lower when the hero is rich, and 0 with no shop ahead."""
    return 0 if view.hero.level == view.floor.last else 0.3 if view.hero.gold < 70 else 0.15


def offer_worth(view: View, offer: OfferView | None) -> float:
    """Without any cards that it gives."""
    if offer is None or offer.gives is None:
        return 0
    gives, costs, hero = offer.gives, offer.costs, view.hero
    if costs.gold > hero.gold or costs.hp * 3 > hero.hp or (costs.oil and costs.oil >= (hero.oil or 0)):
        return 0
    draws = sum({"potion": view.stats.healing, "flask": 4}.get(kind, 2) for kind in gives.draws)
    amounts = min(gives.hp, hero.max_hp - hero.hp) + 1.5 * gives.max_hp - costs.hp + 0.02 * gives.map
    return draws + amounts + gold_price(view) * (gives.gold - costs.gold) + oil_price(view) * (gives.oil - costs.oil)


def floors_left(view: View) -> float:
    """With half of this one."""
    return (view.floor.last or 0) - view.hero.level + 0.6


def room_for_relics(view: View) -> float:
    """The share of a relic's worth that is left after giving up another for it."""
    return 0.6 if view.stats.relics_full else 1


class Stakes:
    def __init__(self, view: View, skills: Skills, reader: Reader) -> None:
        self.view, self.skills, self.reader, self.oil = view, skills, reader, oil_price(view)
        self.rooms = {room.at: room for room in view.rooms}
        self.way_on = next(room for room in view.rooms if room.place in ("stair", "exit"))
        self._foes = {line.threat: line.foe for line in view.census if not line.is_boss}
        self.boss = next((line for line in view.census if line.threat == BOSS and line.left), None)
        lairs = reader.may_hold(BOSS) if self.boss else 0
        self.lair = reader.shape.places(lairs)[0] if lairs.bit_count() == 1 else None
        self._reserve = view.hero.hp + view.stats.potions * view.stats.healing
        self._notes = {} if skills.locks else note_worths(view)
        self.dials = next((way.door for way in self.way_on.ways if way.door and wards_of(way.door)), None)
        # Such a boss is too strong to meet before the wards are open.
        self.wards_first = bool(self.boss and self.dials and any(t.until_wards for t in self.boss.foe.traits))
        self.can_name = bool(skills.ambush and view.hero.oil)
        self._fight = cache(self._fight_cost)

    def _fight_cost(self, threat: int, named: bool) -> float:
        if threat == BOSS:  # it must be fought in any case, so all that is lost is the ambush and its guards
            return 0 if named else 15
        if not threat or threat not in self._foes or (named and threat <= self.view.floor.catches):
            return 0
        cost = max(0.2, fight_cost(self.view.stats, self._foes[threat], named, self.skills.planning))
        return cost * (1 + 2 * (cost / self._reserve) ** 2 + 3 / self._reserve) * self.skills.fear

    def _slip(self) -> float:
        return self.view.stats.wrong_ambush_oil * self.oil + self.roll_call / 2

    def named(self, at: Pos) -> int:
        """The threat to name on entering a room, or 0 if an ambush is not worth its risk."""
        room, sure = self.rooms.get(at), self.reader.threat(at)
        if not self.can_name or (room and room.visited):
            return 0
        if sure is not None or self.view.stats.options.guesses_miss:
            return sure or 0
        return min(range(len(self.view.floor.voices)), key=lambda threat: self._gamble(at, threat))

    def _gamble(self, at: Pos, named: int) -> float:
        odds = self.reader.odds[at]
        harm: float = sum(
            [chance * self._fight(threat, threat == named) for threat, chance in enumerate(odds) if chance]
        )
        return harm + (1 - odds[named]) * self._slip() if named else harm

    def harm(self, at: Pos) -> float:
        """The hit points that clearing a room is likely to cost."""
        room, sure = self.rooms.get(at), self.reader.threat(at)
        if room and (room.place == "lair" or (room.visited and not room.foe)):
            return 0
        if sure is None:
            return self._gamble(at, self.named(at))
        return self._fight(sure, bool(self.named(at)))

    @cached_property
    def roll_call(self) -> float:
        """What a perfect call would give, if one can still be made."""
        view = self.view
        if not view.wards or not self.skills.roll_call or view.sheet.slips or view.sheet.called:
            return 0
        missing = view.hero.max_hp - view.hero.hp
        if view.hero.level == view.floor.last:
            return missing
        healing = min(missing / 2, max(0, missing - view.stats.stair_healing))  # beyond what the stair would give
        return healing + _RARE * room_for_relics(view) * (floors_left(view) - 0.6)

    def worths(self, blocked: Pos | None) -> dict[int, float]:
        """What it is worth to settle each open cell. `blocked` is the first unknown room on the way to the goal."""
        view, reader = self.view, self.reader
        shape, cells = reader.shape, cells_in(reader.open)
        wards = reader.open & shape.mask(view.wards) if self.dials else 0
        lairs = reader.may_hold(BOSS) if self.boss and not self.lair else 0
        near = shape.spread(wards, "around")
        each = self.roll_call / (len(cells) + 3) + (_ANY_ROOM if wards or lairs or blocked else 0)
        ward = _WARD + (RELIC * floors_left(view) / 3 if view.floor.pays else 0)
        worths = {}
        for cell in cells:
            # What lies far from the way on is dear to come back to.
            worth = each * (0.7 + distance(shape.at[cell], self.way_on.at) / 12) + bool(near & bit(cell)) * _ANY_ROOM
            worth += bool(wards & bit(cell)) * ward + (bool(lairs & bit(cell)) and _BOSS / lairs.bit_count())
            worths[cell] = worth + (shape.at[cell] == blocked) * _WAY
        return worths

    @cached_property
    def guard(self) -> float:
        """What one more guard would take from the boss."""
        view, lair = self.view, self.lair
        if not (self.boss and lair and self.can_name) or (lair in self.rooms and self.rooms[lair].visited):
            return 0
        down = sum(bool(room.slain) and is_around(room.at, lair) for room in view.rooms)
        down += (self.dials is None) + view.stats.more_guards
        foe, costs = self.boss.foe, []
        for guards in (down, down + 1, down + 2):
            phases = tuple(replace(phase, pattern=without_guards(phase.pattern, guards)) for phase in foe.phases)
            weaker = replace(foe, moves=without_guards(foe.moves, guards), phases=phases)
            costs.append(fight_cost(view.stats, weaker, True, self.skills.planning))
        return max(0, costs[0] - costs[1], (costs[0] - costs[2]) / 2)

    def gain(self, at: Pos) -> float:
        """What there is to have in a room, apart from its noise."""
        view, room, threat = self.view, self.rooms.get(at), self.reader.threat(at)
        if room and room.place == "vault":
            return self._vault(room)
        gain = self._notes.get(at, 0)
        if room:
            gain += max(offer_worth(view, room.loot) - self.oil, offer_worth(view, room.interact), 0)
        if room and (room.visited or room.place == "lair"):
            return gain
        if threat and (self.skills.seeks_fights or threat <= view.floor.catches):
            gain += gold_price(view) * 3 * threat + (self.guard if self.lair and is_around(at, self.lair) else 0)
            if threat == 3 and not any(other.slain == 3 and other.place != "lair" for other in view.rooms):
                gain += self._cards("monster") * floors_left(view)
        return gain + (0 if room else _NEW_ROOM)

    def _cards(self, source: CardSource) -> float:
        builds = self.view.stats.options.builds
        return RELIC * room_for_relics(self.view) if builds and "relic" in dict(builds.cards).get(source, ()) else _GEAR

    def vault_door(self, vault: RoomView) -> DoorView | None:
        return next((way.door for way in vault.ways if way.door), None)

    def _vault(self, room: RoomView) -> float:
        door = self.vault_door(room)
        # The Turnkey would drive it from the lock, and stepping back takes no time, so it would try for ever.
        if not room.loot or (door and (door.fuse == 0 or self.view.turnkey)):
            return 0
        cards = _GEAR if room.loot.gives and "tool" in room.loot.gives.draws else RELIC * room_for_relics(self.view)
        worth = cards * floors_left(self.view) + offer_worth(self.view, room.loot) - self.oil
        return worth * (luck(door) if door and not self.skills.locks else 1)

    def dials_worth(self) -> float:
        """On a floor that ends on its boss, the wards and the roll call are a detour like any other."""
        view, reader = self.view, self.reader
        if reader.open & reader.shape.mask(view.wards):
            return 0
        opening = self.guard + view.floor.pays * RELIC if self.dials else 0
        return opening + self.roll_call * 0.6 ** reader.open.bit_count()
