"""What a generated floor holds: monsters, notes, finds and the shop's stock. All of it is rolled here."""

from msgspec.structs import replace

from underlock.core.dice import stream
from underlock.core.floors.draft import Draft
from underlock.core.floors.level import Level
from underlock.core.ruleset import Ruleset, Ware
from underlock.core.space import distance
from underlock.core.state import Foe, Room
from underlock.core.things import Item, ItemKind, Offer
from underlock.core.view import FloorView

_NOTE_DISTANCE = 2  # from its door: a detour, but not an expedition


def furnish(draft: Draft, rules: Ruleset, seed: str, depth: int) -> Level:
    recipe = draft.recipe
    _assign_rooms(draft)
    supply = _Supply(draft, rules, seed, depth)
    stock = tuple([
        Ware(item := supply.draw(kind), item.value * percent // 100) for kind, percent in recipe.stock
    ])  # fmt: skip
    foes = {room: supply.foe(threat) for room, threat in draft.threats.items()}
    if draft.lair is not None:
        foes[draft.lair] = supply.foe(3, recipe.boss)
    rooms = []
    for index, at in enumerate(draft.at):
        room = Room(at, draft.kinds[index], draft.ways(index), draft.near[index], foes.get(index))
        kind = rules.kinds[room.kind]
        if kind.loot or kind.interact:
            room = replace(room, loot=supply.prize(kind.loot), gift=supply.prize(kind.interact))
        rooms.append(room)
    floor = FloorView(
        recipe.title, recipe.colour, recipe.width, recipe.height, len(rules.stages), draft.draught
    )
    doors = tuple(draft.doors)
    return Level(floor, recipe.intro, tuple(rooms), draft.start, doors, rules.staples + stock, recipe.oil)


def _assign_rooms(draft: Draft) -> None:
    recipe, dice = draft.recipe, draft.dice
    free = dice.shuffled([room for room in range(len(draft.at)) if room not in draft.kinds])
    for index, door in enumerate(draft.doors):
        if free and not door.tell:
            at = draft.at[door.rooms[0]]
            note = next((room for room in free if distance(at, draft.at[room]) == _NOTE_DISTANCE), free[0])
            free.remove(note)
            draft.assign(note, "note")
            draft.doors[index] = replace(door, note=note)
    # The monsters of a set piece take the place of others of their threat.
    threats = sorted(recipe.threats, reverse=True)
    for threat in draft.threats.values():
        if threat in threats:
            threats.remove(threat)
    lairs = [room for room in free if room not in draft.calm][: len(threats)]
    draft.threats.update(zip(lairs, threats, strict=False))
    # The good loot lies in a dead end behind a monster or else under the worst of them.
    behind = [r for r in free if r not in lairs and all(other in lairs for other in draft.joins[r])]
    for use, rooms, count in (
        ("guarded", behind + lairs, recipe.guarded),
        ("find", [room for room in free if room not in lairs], recipe.finds),
    ):
        kinds = dice.shuffled(draft.pools[use])
        for number, room in enumerate([room for room in rooms if room not in draft.kinds][:count]):
            draft.kinds[room] = kinds[number % len(kinds)]
    plain = draft.pools["plain"]
    for number, room in enumerate(free):
        draft.kinds.setdefault(room, plain[number % len(plain)])


class _Supply:
    """Draws the monsters and items of one floor."""

    def __init__(self, draft: Draft, rules: Ruleset, seed: str, depth: int) -> None:
        self.recipe, self.dice, self.rules, self.depth = draft.recipe, draft.dice, rules, depth
        # Each floor is dealt from its own part of one deck, so that a run seldom repeats a relic.
        self.relics = stream(seed, "relics").shuffled(rules.relics)
        self.dealt = (depth - 1) * len(self.relics) // len(rules.stages)

    def draw(self, kind: ItemKind) -> Item:
        if kind == "relic":
            self.dealt += 1
            return self.relics[(self.dealt - 1) % len(self.relics)]
        return self.dice.pick([item for item in self.recipe.items if item.kind == kind])

    def prize(self, offer: Offer | None) -> tuple[Item, ...]:
        return tuple(map(self.draw, offer.gives.draws)) if offer else ()

    def foe(self, threat: int, monster: int | None = None) -> Foe:
        rank = self.recipe.ranks[threat - 1]
        monster = self.dice.pick(rank.monsters) if monster is None else monster
        hp, pattern = self.rules.monsters[monster].hp * self.depth, self.rules.monsters[monster].pattern
        beat = self.dice.below(len(pattern))
        if pattern[beat - 1].readies:  # a heavy blow is never met without its warning
            beat = (beat - 1) % len(pattern)
        carried = self.dice.pick(rank.carries)
        item = rank.purse if carried == "gold" else self.draw(carried)
        return Foe(monster, hp, hp, self.recipe.fury, item, beat)
