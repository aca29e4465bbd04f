"""From a small drawing to a game that stands in it."""

from collections.abc import Callable, Sequence
from functools import cache
from os import PathLike
from os.path import isdir
from textwrap import dedent

from msgspec.structs import replace

from underlock.content.games import load_rules
from underlock.core.engine import close_turn, new_game, reopen, settle
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import Hero, World
from underlock.core.puzzle.clue import PLAIN_VOICES
from underlock.core.puzzle.hearing import usual_hearing
from underlock.core.rules import arrive, lamp
from underlock.core.rules.survey import survey
from underlock.core.space import COMPASS, Direction
from underlock.testing.census import set_hearing, take_census
from underlock.testing.drawing import Builder, Prop
from underlock.testing.game import Game
from underlock.testing.props import Content, HearingProp, ItemProp, instrument, item, monster, relic, tool
from underlock.testing.scene_warnings import warn_of_hero, warn_of_scene

_built_in = cache(load_rules)
Things = str | ItemProp | Sequence[str | ItemProp]


def scene(
    drawing: str,
    game: str | Ruleset = "dungeon",
    *,
    seed: str | int = 0,
    level: int = 1,
    hp: int | None = None,
    gold: int | None = None,
    oil: int | None = None,
    pack: Things = (),
    hero: str | None = None,
    sentence: int = 0,
    tools: Things | None = None,
    instruments: Things | None = None,
    relics: Things | None = None,
    hearing: str | HearingProp | None = None,
    way_on: Direction | None = None,
    folder: str | PathLike[str] | None = None,
    **legend: Prop | Sequence[Prop],
) -> Game:
    """A game whose level is this drawing. The hero stands on `@`, or else on `s`.

    Rooms are `s` start, `f` finish, `>` stair, `x` exit, `~` landmark, `m` monster, `1` to `3` a monster of that
    threat, `i` item, `n` nothing, or a letter of the legend. Rows such as "s n m" have no inner walls. For walls,
    join rooms with `-` and `|`, or with the letter of a door, and leave a space where there is no way. With no inner
    walls, `[2]` is a ward, and a `*` after a room makes it one of the hearing's special rooms.
    """
    if not isinstance(game, str) and (hero or sentence):
        raise ValueError("A ruleset has its hero and sentence already. Give them to load_rules.")
    if way_on not in (None, *COMPASS):
        raise ValueError(f"The way on is one of {', '.join(COMPASS)}, not {way_on!r}.")
    if isinstance(pack, PathLike):
        raise TypeError(f"pack= is what the hero carries. For a folder of content, use folder={str(pack)!r}.")
    if isinstance(pack, str) and isdir(pack):
        warn_of_scene(f"pack= is what the hero carries. For a folder of content, use folder={pack!r}.")
    if isinstance(game, str):
        game = (
            _built_in(game, hero=hero, sentence=sentence)
            if folder is None
            else load_rules(game, folder, hero=hero, sentence=sentence)
        )
    base, _ = new_game(game, seed)
    content = Content(base.rules, folder)
    if (hearing or instruments) and not base.world.route:
        raise ValueError(f"The {base.rules.game} has no hearings or instruments.")
    for key in [key for key in legend if len(key) > 1]:
        warn_of_scene(f"{key!r} is neither an argument of scene nor one letter of a legend, so it does nothing.")
    builder = Builder(base, content, level, {"m": monster(), "i": _cap(base.rules), **legend})
    rooms = builder.rooms(dedent(drawing).strip("\n").rstrip().splitlines())
    width, height = (1 + max(room.at[axis] for room in rooms) for axis in (0, 1))
    start = builder.index_of("@" if "@" in drawing else "s")
    usual = base.rules.options.hearing
    world: World = replace(
        base.world,
        hero=_equipped(base.world.hero, content, pack, tools, instruments, relics),
        floor=replace(
            base.world.floor,
            width=width,
            height=height,
            draught=way_on,
            omen="",
            hears=usual and usual_hearing(usual),
            voices=PLAIN_VOICES,
            tiles=builder.tiles,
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
        chosen = HearingProp(hearing, ()) if isinstance(hearing, str) else hearing
        set_hearing(turn, chosen.made(content) if chosen else None)
    lamp.relight(turn)
    survey(turn)
    arrive.trigger_room(turn, first=True)
    close_turn(turn)
    return Game(settle(turn), tuple(turn.events))


def _props(things: Things | None, named: Callable[[str], ItemProp]) -> list[ItemProp]:
    each = [things] if isinstance(things, str | ItemProp) else things or ()
    return [named(thing) if isinstance(thing, str) else thing for thing in each]


def _equipped(
    hero: Hero, content: Content, pack: Things, tools: Things | None, instruments: Things | None, relics: Things | None
) -> Hero:
    """Each thing goes where the game keeps it, whichever list it was given in."""
    props = [*_props(pack, item), *_props(tools, tool), *_props(instruments, instrument), *_props(relics, relic)]
    items, builds = [prop.made(content) for prop in props], content.rules.options.builds
    worn = [each for each in items if builds and (each.tool or each.instrument or each.kind == "relic")]
    held = tuple(each.tool for each in worn if each.tool)
    ears = tuple(each.instrument for each in worn if each.instrument)
    charms = tuple(each for each in worn if not (each.tool or each.instrument))
    return replace(
        hero,
        inventory=tuple(replace(each, held=True) for each in items if each not in worn),
        tools=hero.tools if tools is None and not held else held,
        instruments=hero.instruments if instruments is None and not ears else ears,
        relics=hero.relics if relics is None and not charms else charms,
    )


def _cap(rules: Ruleset) -> ItemProp:
    """What `i` stands for: the game's own Cap, if it has one."""
    return item("Cap") if any(each.name == "Cap" for each in rules.items) else item("Cap", "armor")
