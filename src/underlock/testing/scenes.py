"""From a small drawing to a game that stands in it."""

from collections.abc import Sequence
from functools import cache
from textwrap import dedent

from msgspec.structs import replace

from underlock.content.games import load_rules
from underlock.core.engine import close_turn, new_game, reopen, settle
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import Hero, State, World
from underlock.core.puzzle.clue import PLAIN_VOICES
from underlock.core.puzzle.hearing import usual_hearing
from underlock.core.rules import arrive, lamp
from underlock.core.rules.survey import survey
from underlock.testing.census import set_hearing, take_census
from underlock.testing.drawing import Builder, Prop
from underlock.testing.game import Game
from underlock.testing.props import ItemProp, item, monster, relic, tool
from underlock.testing.scene_warnings import warn_of_hero, warn_of_scene

_built_in = cache(load_rules)


def scene(
    drawing: str,
    game: str | Ruleset = "dungeon",
    *,
    seed: str | int = 0,
    level: int = 1,
    hp: int | None = None,
    gold: int | None = None,
    oil: int | None = None,
    pack: Sequence[ItemProp] = (),
    hero: str | None = None,
    sentence: int = 0,
    tools: Sequence[str | ItemProp] | None = None,
    relics: Sequence[str | ItemProp] = (),
    **legend: Prop | tuple[Prop, ...],
) -> Game:
    """A game whose level is this drawing. The hero stands on `@`, or else on `s`.

    Rooms are `s` start, `f` finish, `>` stair, `x` exit, `~` landmark, `m` monster, `1` to `3` a monster of that
    threat, `i` item, `n` nothing, or a letter of the legend. Rows such as "s n m" have no inner walls. For walls,
    join rooms with `-` and `|`, or with the letter of a door, and leave a space where there is no way.
    """
    if not isinstance(game, str) and (hero or sentence):
        raise ValueError("A ruleset has its hero and sentence already. Give them to load_rules.")
    base, _ = new_game(_built_in(game, hero=hero, sentence=sentence) if isinstance(game, str) else game, seed)
    for key in [key for key in legend if len(key) > 1]:
        warn_of_scene(f"{key!r} is neither an argument of scene nor one letter of a legend, so it does nothing.")
    builder = Builder(base, level, {"m": monster(), "i": _cap(base.rules), **legend})
    rooms = builder.rooms(dedent(drawing).strip("\n").rstrip().splitlines())
    width, height = (1 + max(room.at[axis] for room in rooms) for axis in (0, 1))
    start = builder.index_of("@" if "@" in drawing else "s")
    hearing = base.rules.options.hearing
    world: World = replace(
        base.world,
        hero=_equipped(base, pack, tools, relics),
        floor=replace(
            base.world.floor,
            width=width,
            height=height,
            draught=None,
            omen="",
            hears=hearing and usual_hearing(hearing),
            voices=PLAIN_VOICES,
            tiles=(),
            grade=0,
        ),
        rooms=rooms,
        doors=builder.doors(rooms, start),
        here=start,
        depth=level,
        cast=(),
    )
    turn = reopen(builder.rules, world)
    changes = {"hp": turn.stats.max_hp if hp is None else hp, "gold": gold, "oil": oil}
    turn.hero = replace(turn.hero, **{name: value for name, value in changes.items() if value is not None})
    warn_of_hero(turn, oil)
    arrive.visit(turn)
    if turn.route:
        take_census(turn, builder.asked_habits)
        set_hearing(turn)
    lamp.relight(turn)
    survey(turn)
    arrive.trigger_room(turn, first=True)
    close_turn(turn)
    return Game(settle(turn), tuple(turn.events))


def _equipped(
    base: State, pack: Sequence[ItemProp], tools: Sequence[str | ItemProp] | None, relics: Sequence[str | ItemProp]
) -> Hero:
    """Each thing goes where the game keeps it, whichever list it was given in."""
    rules, hero = base.rules, base.world.hero
    props = [
        *pack,
        *(
            tool(each) if isinstance(each, str) else each
            for each in ([tools] if isinstance(tools, str) else tools or ())
        ),
        *(relic(each) if isinstance(each, str) else each for each in ([relics] if isinstance(relics, str) else relics)),
    ]
    items = [prop.made(rules) for prop in props]
    worn = [each for each in items if rules.options.builds and (each.tool or each.kind == "relic")]
    held = tuple(each.tool for each in worn if each.tool)
    return replace(
        hero,
        inventory=tuple(replace(each, held=True) for each in items if each not in worn),
        tools=hero.tools if tools is None and not held else held,
        relics=tuple(each for each in worn if not each.tool),
    )


def _cap(rules: Ruleset) -> ItemProp:
    """What `i` stands for: the game's own Cap, if it has one."""
    return item("Cap") if any(each.name == "Cap" for each in rules.items) else item("Cap", "armor")
