"""From a state to what the player knows of it."""

from operator import attrgetter

from msgspec.structs import replace

from underlock.core.chart import uncover
from underlock.core.engine import reopen
from underlock.core.model.state import State
from underlock.core.model.view import HeroView, RoomView, View
from underlock.core.rules.trade import shop_is_open
from underlock.core.rules.turnkey import turnkey_view

_is_weapon = attrgetter("weapon")


def observe(state: State) -> View:
    """Everything that the player knows, and nothing else."""
    world, stats, chart = state.world, state.stats, state.chart
    hero, phase, kind, sheet = world.hero, world.phase, state.rules.hero, world.sheet
    room = chart[world.rooms[world.here].known - 1]
    way = room.way(world.facing.direction) if world.facing else None
    oil = hero.oil if stats.options.lamp else None
    cooling = hero.cooling or (0,) * len(stats.attacks)
    trading = phase == "explore" and shop_is_open(room.place, world.stock, stats.options, len(chart))
    return View(
        room.at,
        world.floor,
        chart,
        state.census,
        phase,
        world.turn,
        HeroView(
            world.depth,
            hero.hp,
            stats.max_hp,
            hero.gold,
            hero.tally.total,
            oil,
            hero.inventory,
            hero.tally,
            cooling,
            hero.stored,
            kind.name if kind else None,
            kind.picture if kind else None,
            hero.tools and stats.attacks[-len(hero.tools) :],
            hero.relics,
            stats.options.traits[0] if kind else None,
            next(filter(_is_weapon, stats.attacks), None),
            state.rules.sentence,
            stats.options.traits[1:] if kind else (),
            stats.instruments,
            stats.relic_slots,
        ),
        stats,
        room,
        room.foe if phase == "fight" else None,
        way.door if way else None,
        world.stock if trading else None,
        state.commands,
        turnkey_view(world, stats) if world.turnkey else None,
        state.choice,
        replace(sheet, guesses=()) if sheet.guesses and not sheet.called and phase not in ("won", "dead") else sheet,
        state.boss_ahead,
    )


def post_mortem(state: State) -> tuple[RoomView, ...]:
    """The whole level uncovered once the game is over, and until then only what is known."""
    if state.world.phase in ("won", "dead"):
        return uncover(reopen(state.rules, state.world))
    return state.chart
