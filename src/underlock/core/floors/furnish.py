"""From a draft to a level. Every monster, prize and ware is rolled here, so the route taken changes none."""

from msgspec.structs import replace

from underlock.core.dice import stream
from underlock.core.floors.draft import Draft
from underlock.core.model.facts import Floor
from underlock.core.model.level import Foe, Level, Room
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.things import Item, ItemKind, Offer, Ware


def furnish(draft: Draft, rules: Ruleset, seed: str, depth: int) -> Level:
    recipe = draft.recipe
    supply = _Supply(draft, rules, seed, depth)
    stock = tuple([
        Ware(item := supply.draw(kind), item.value * percent // 100) for kind, percent in recipe.stock
    ])  # fmt: skip
    foes = {room: supply.foe(threat, _named(draft, rules, room)) for room, threat in draft.threats.items()}
    if recipe.boss is not None:
        foes[draft.goal] = supply.foe(3, recipe.boss)
    rooms = []
    for index, at in enumerate(draft.at):
        room = Room(at, draft.kinds[index], draft.ways(index), draft.near[index], foes.get(index))
        kind = rules.kinds[room.kind]
        if kind.loot or kind.interact:
            room = replace(room, loot=supply.prize(kind.loot), gift=supply.prize(kind.interact))
        rooms.append(room)
    floor = Floor(recipe.title, recipe.colour, recipe.width, recipe.height, len(rules.stages), draft.draught)
    doors = tuple(draft.doors)
    lair = None if recipe.boss is None else draft.goal
    return Level(floor, recipe.intro, tuple(rooms), draft.start, doors, rules.staples + stock, recipe.oil, lair)


def _named(draft: Draft, rules: Ruleset, room: int) -> int | None:
    """A set piece's own monster, unless its threat had to be lowered to leave a way round."""
    monster = draft.named.get(room)
    return monster if monster is not None and rules.monsters[monster].threat == draft.threats[room] else None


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
        return Foe(monster, hp, hp, self.recipe.damage_percent, item, beat)
