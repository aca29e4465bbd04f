"""The census of a floor, and the cards of a choice, as the player sees them."""

from collections import Counter

from underlock.core.floors.choices import dwellers_ahead, fair_stages
from underlock.core.model.state import Foe, State
from underlock.core.model.things import Item
from underlock.core.model.view import Card, CensusLine, ChoiceView
from underlock.core.rules.foes import foe_view, unhurt
from underlock.core.rules.turn import Turn


def census_of(turn: Turn, before: State | None) -> tuple[CensusLine, ...]:
    same_floor = before and before.world.floor is turn.floor and before.stats.sources == turn.stats.sources
    # Only a kill changes the census, so the old one is reused unless a fight has just left its room empty.
    if before and same_floor and (before.world.phase != "fight" or turn.rooms[before.world.here].foe):
        return before.census
    alive = Counter(room.foe.monster for room in turn.rooms if room.foe)
    return tuple([_line(turn, each.monster, alive[each.monster], each.is_boss) for each in turn.cast])


def _line(turn: Turn, index: int, left: int, is_boss: bool) -> CensusLine:
    monster = turn.rules.monsters[index]
    foe = foe_view(turn, unhurt(turn, Foe(index, monster.hp, monster.hp, 100, Item("", "gold", 0))))
    habit = "in its lair" if is_boss else monster.habit.text if monster.habit else "anywhere"
    return CensusLine(monster.name, monster.threat, left, habit, monster.habit, foe, is_boss)


def choice_view(turn: Turn) -> ChoiceView | None:
    if turn.phase != "choice":
        return None
    choice, builds = turn.choices[0], turn.rules.options.builds
    if choice.kind == "floor":
        stay = Card("decline", "Not yet", "Stay on this floor.")
        return ChoiceView("floor", (*(_floor_card(turn, stage) for stage in choice.stages), stay))
    decline = Card("decline", "Decline", f"Take {builds.declining_gold if builds else 0} gold instead.")
    if choice.kind == "swap":
        held = [Item(tool.name, "tool", 0, tool.text, tool=tool) for tool in turn.hero.tools]
        return ChoiceView("swap", (*map(_item_card, held), decline), choice.items[0])
    return ChoiceView("reward", (*map(_item_card, choice.items), decline))


def _item_card(item: Item) -> Card:
    return Card("tool" if item.tool else "relic", item.name, item.text, item)


def _floor_card(turn: Turn, stage: int) -> Card:
    rules, depth = turn.rules, turn.depth + 1
    recipe, (cast, boss) = fair_stages(rules)[stage], dwellers_ahead(rules, turn.seed, depth, stage, turn.foretold)
    census = [_line(turn, each.monster, each.count, False) for each in cast]
    if boss is not None:
        census.append(_line(turn, boss, 1, True))
    return Card("floor", recipe.title, recipe.intro, census=tuple(census), prize=recipe.prize)
