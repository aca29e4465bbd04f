"""`imagine`: a new seed, a new level around what is known, and what has been foretold of the next."""

from msgspec.structs import replace

from underlock.core.dice import Dice, stream
from underlock.core.engine import reopen, restore
from underlock.core.floors.choices import dwellers_ahead
from underlock.core.floors.fair_furnish import omen_of
from underlock.core.imagining.graft import graft
from underlock.core.imagining.levels import floor_around, grid_around
from underlock.core.imagining.locks import with_new_locks
from underlock.core.imagining.promises import keeps_promises
from underlock.core.model.ruleset import Grid, Plan, Ruleset
from underlock.core.model.state import Foretold, Pending, State
from underlock.core.model.view import View
from underlock.core.observe import observe
from underlock.text import storable

_LEVELS = 40  # the most levels that are drawn in search of one that passes `keeps_promises`


def imagine(state: State, seed: str | int) -> State:
    """A state with an equal view, in which all that is hidden is drawn afresh, dice and later floors included."""
    rules, world, view = state.rules, state.world, observe(state)
    seed = storable(f"imagined {seed}")  # so that it is never the real game's seed by chance
    dice = stream(seed, "imagining")
    world = replace(
        world,
        seed=seed,
        dice=stream(seed, "play").state,
        foretold=_foretold(state),
        choices=(*world.choices[:1], *(_dealt_again(rules, view, later, dice) for later in world.choices[1:])),
    )
    stage = rules.stages[world.route[-1] if world.route else (world.depth - 1) % len(rules.stages)]
    if isinstance(stage, Plan):
        return restore(rules, with_new_locks(stage, world, view, dice))
    for _ in range(_LEVELS):
        if isinstance(stage, Grid):
            level = grid_around(stage, rules, world, view, dice)
        else:
            level = floor_around(stage, reopen(rules, world), view, dice)
        imagined = graft(rules, world, view, level, dice)
        if isinstance(stage, Grid) or keeps_promises(rules, imagined, view):
            break
    return restore(rules, imagined)


def _foretold(state: State) -> Foretold:
    rules, world = state.rules, state.world
    omens = (index for index in range(len(rules.monsters)) if omen_of(rules, index) == world.floor.omen)
    shown = world.choices[0].stages if world.choices else ()
    casts = [(stage, dwellers_ahead(rules, world.seed, world.depth + 1, stage, world.foretold)[0]) for stage in shown]
    return Foretold(next(omens, None) if world.floor.omen else None, tuple(casts))


def _dealt_again(rules: Ruleset, view: View, choice: Pending, dice: Dice) -> Pending:
    """Deal new cards for a reward that is queued behind another choice, since the player has not seen them yet."""
    if choice.kind != "reward":
        return choice
    held = view.hero.build
    decks = {
        kind: dice.shuffled(
            item for item in (*rules.tools, *rules.relics) if item.kind == kind and item.name not in held
        )
        for kind in ("tool", "relic")
    }
    return replace(
        choice, items=tuple(decks[item.kind].pop() for item in choice.items if decks[item.kind]) or choice.items
    )
