"""The census of a floor, and the cards of a choice, as the player sees them."""

from collections import Counter

from underlock.core.floors.choices import dwellers_ahead, fair_stages, foe_of, grade_ahead, is_harder, voices_of
from underlock.core.model.level import Dweller
from underlock.core.model.state import State
from underlock.core.model.things import Item
from underlock.core.model.view import Card, CensusLine, ChoiceView
from underlock.core.puzzle.clue import PLAIN_VOICES, Voices
from underlock.core.puzzle.grid import BOSS
from underlock.core.rules import choose, roll_call
from underlock.core.rules.foes import as_first_met, foe_view, unhurt
from underlock.core.rules.turn import Turn

_NAMINGS = (
    Card("threat", "Clear", "It holds no monster."),
    *(Card("threat", f"A {threat}", f"It holds a {threat}.") for threat in (1, 2, 3)),
    Card("threat", f"A {BOSS}", "It holds the boss."),
)
_GIVING_UP = Card("decline", "Give up", "Go on without calling the roll.")


def census_of(turn: Turn, before: State | None) -> tuple[CensusLine, ...]:
    if before and _is_unchanged(turn, before):
        return before.census
    alive = Counter(room.foe.monster for room in turn.rooms if room.foe)
    return tuple([_line(turn, each, alive[each.monster], turn.floor.voices, is_here=True) for each in turn.cast])


def _is_unchanged(turn: Turn, before: State) -> bool:
    """Only a kill, a catch, a door that opens or a new effect changes the census of a floor."""
    old = before.world
    if old.floor is not turn.floor or before.stats.sources != turn.stats.sources:
        return False
    for room in turn.touched:
        if turn.rooms[room].slain != old.rooms[room].slain:
            return False
    return old.doors is turn.doors or [door.open for door in old.doors] == [door.open for door in turn.doors]


def boss_ahead(turn: Turn, before: State | None) -> CensusLine | None:
    """A boss that is to be hunted can be read a floor ahead."""
    if (boss := turn.floor.next_boss) is None:
        return None
    if before and before.world.floor is turn.floor and before.stats.sources == turn.stats.sources:
        return before.boss_ahead
    voice = turn.rules.monsters[boss].voice
    return _line(turn, Dweller(boss, 1, is_boss=True), 1, (*PLAIN_VOICES, BOSS if voice is None else voice))


def _line(turn: Turn, dweller: Dweller, left: int, voices: Voices, *, is_here: bool = False) -> CensusLine:
    monster = turn.rules.monsters[dweller.monster]
    fresh = unhurt(turn, foe_of(turn.rules, dweller, Item("", "gold", 0)))
    foe = foe_view(turn, as_first_met(turn, fresh) if is_here else fresh)
    rule = None if dweller.roams else monster.habit
    habit = rule.text if rule else "in its lair" if dweller.is_boss and monster.threat < BOSS else "anywhere"
    voice = voices[monster.threat]
    alive, total = (None, None) if dweller.withheld else (left, dweller.count)
    return CensusLine(monster.name, monster.threat, alive, habit, rule, foe, dweller.is_boss, voice, total)


def choice_view(turn: Turn) -> ChoiceView | None:
    if turn.phase != "choice":
        return None
    choice, builds = turn.choices[0], turn.rules.options.builds
    if choice.kind == "roll call":
        return ChoiceView("roll call", (*_NAMINGS[: len(turn.floor.voices)], _GIVING_UP), at=roll_call.asked(turn).at)
    if choice.kind == "floor":
        stay = Card("decline", "Not yet", "Stay on this floor.")
        return ChoiceView("floor", (*(_floor_card(turn, stage) for stage in choice.stages), stay))
    decline = Card("decline", "Decline", f"Take {builds.declining_gold if builds else 0} gold instead.")
    if choice.ware:
        decline = Card("decline", "Back out", f"Get your {turn.stats.price(choice.ware)} gold back.")
    if choice.kind == "swap":
        held = choose.rivals(turn, choice.items[0])
        return ChoiceView("swap", (*map(_item_card, held), decline), choice.items[0])
    return ChoiceView("reward", (*map(_item_card, choice.items), decline))


def _item_card(item: Item) -> Card:
    return Card("tool" if item.tool else "instrument" if item.instrument else "relic", item.name, item.text, item)


def _floor_card(turn: Turn, stage: int) -> Card:
    rules, depth = turn.rules, turn.depth + 1
    recipe, (cast, boss) = fair_stages(rules)[stage], dwellers_ahead(rules, turn.seed, depth, stage, turn.foretold)
    grade = grade_ahead(rules, turn.seed, depth, stage, turn.foretold)
    voices = voices_of(rules, recipe, cast)
    cast += () if boss is None else (Dweller(boss, 1, is_boss=True),)
    census = [_line(turn, each, each.count, voices) for each in cast]
    return Card(
        "floor",
        recipe.title,
        recipe.intro,
        census=tuple(census),
        prize=recipe.prize,
        hearing=recipe.hearing,
        grade=grade,
        pays=is_harder(rules, depth, grade),
    )
