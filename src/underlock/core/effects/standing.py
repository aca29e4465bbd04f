"""Working out the hero's `Stats`, with the effects that hold for as long as something is carried."""

from functools import lru_cache, partial

from msgspec.structs import replace

from underlock.core.effects.resolve import open_scope
from underlock.core.effects.scope import Fighter
from underlock.core.model.ruleset import Lamp, Options
from underlock.core.model.stats import Stats
from underlock.core.model.things import FoeKind, Instrument, Item, Tool


@lru_cache(maxsize=256)
def stats_of(
    options: Options,
    depth: int,
    bonus_hp: int,
    inventory: tuple[Item, ...],
    tools: tuple[Tool, ...],
    worn: tuple[Item, ...],
    instruments: tuple[Instrument, ...] = (),
    more_slots: int = 0,
) -> Stats:
    slots = options.builds.relic_slots + more_slots if options.builds and options.builds.relic_slots else None
    kinds, lamp = [item.kind for item in inventory], options.lamp or Lamp(0, 0, 0, 0)
    armor = sum(item.value for item in inventory if item.kind == "armor")
    max_hp = options.hp + options.hp_per_level * (depth - 1) + bonus_hp + armor
    bare = Stats(
        options=options,
        sources=options.traits + tuple(item for item in worn + inventory if item.effects),
        multiplier=depth if options.scales_with_depth else 1,
        max_hp=max_hp,
        bare_max_hp=max_hp,
        attacks=options.attacks + tools,
        healing=options.potion_healing,
        potions=kinds.count("potion"),
        flasks=kinds.count("flask"),
        spare_oil=kinds.count("flask") * lamp.flask_oil,
        full=options.slots is not None and len(inventory) >= options.slots,
        action_oil=lamp.action_oil,
        retrace_oil=lamp.action_oil,
        dark_hp=lamp.dark_toll,
        oil_kept=lamp.oil_kept,
        parting_blow=options.running_draws_blow,
        physical_percent=100,
        magical_percent=100,
        free_tries=0,
        force_percent=100,
        price_percent=100,
        hears_apart=False,
        surveys=False,
        floor_oil=0,
        stair_healing=options.stair_healing,
        wrong_ambush_oil=options.wrong_ambush_oil or 0,
        overrun_hp=1,
        catch_hp=0,
        foe_hp=(0,) * 5,
        foe_blow=(0,) * 5,
        instruments=instruments,
        relic_slots=slots,
        relics_full=slots is not None and len(worn) >= slots,
    )
    return _with_effects(bare) if bare.sources else bare


def as_carried(item: Item, stats: Stats) -> Item:
    """A tool or an instrument that is on offer, as this hero's relics and rules would change it."""
    return replace(
        item,
        tool=item.tool and _improved(stats, item.tool),
        instrument=item.instrument and _tuned(stats, item.instrument),
    )


def _changed(
    stats: Stats, trigger: str, value: int, tool: Tool | None = None, kind: FoeKind | None = None, threat: int = 0
) -> int:
    scope = open_scope(stats, Fighter(0, 0, 0, 0, (), 0))
    scope.tool, scope.kind, scope.threat = tool, kind, threat
    return scope.fire(trigger, value)


def _improved(stats: Stats, tool: Tool) -> Tool:
    changed = partial(_changed, stats)
    return replace(
        tool,
        low=tool.low and max(1, changed("roll", tool.low, tool)),
        high=tool.high and max(1, changed("roll", tool.high, tool)),
        oil=tool.oil if tool.weapon else changed("attack_oil", tool.oil, tool),
        cooling=tool.cooling and max(1, changed("attack_cooling", tool.cooling, tool)),
    )


def _tuned(stats: Stats, instrument: Instrument) -> Instrument:
    return replace(instrument, oil=max(1, _changed(stats, "listen_oil", instrument.oil)))


def _with_effects(bare: Stats) -> Stats:
    changed = partial(_changed, bare)

    def difference(trigger: str, threat: int = 0) -> int:
        """How much effects add to a value whose base is not known here.

        Values cannot go below 0, so the change is measured from a base of 100.
        """
        return changed(trigger, 100, threat=threat) - 100

    return replace(
        bare,
        max_hp=max(1, changed("max_hp", bare.max_hp)),
        attacks=tuple(_improved(bare, tool) for tool in bare.attacks),
        healing=changed("healing", bare.healing),
        retrace_oil=changed("retrace_oil", bare.retrace_oil),
        dark_hp=changed("dark_toll", bare.dark_hp),
        oil_kept=changed("oil_kept", bare.oil_kept),
        parting_blow=bool(changed("parting_blow", bare.parting_blow)),
        physical_percent=changed("felt_percent", 100, kind="physical"),
        magical_percent=changed("felt_percent", 100, kind="magical"),
        free_tries=changed("free_tries", 0),
        force_percent=changed("force_percent", 100),
        price_percent=changed("price_percent", 100),
        hears_apart=bool(changed("hears_apart", 0)),
        surveys=bool(changed("surveys", 0)),
        floor_oil=difference("floor_oil"),
        stair_healing=changed("stair_healing", bare.stair_healing),
        wrong_ambush_oil=changed("wrong_ambush", bare.wrong_ambush_oil),
        overrun_hp=changed("overrun", bare.overrun_hp),
        catch_hp=difference("catch"),
        foe_hp=tuple(difference("foe_hp", threat) for threat in range(5)),
        foe_blow=tuple(difference("foe_blow", threat) for threat in range(5)),
        instruments=tuple(_tuned(bare, each) for each in bare.instruments),
        more_caught=changed("more_caught", 0),
        more_guards=changed("more_guards", 0),
        limits_first_round=bool(changed("first_round", 1)),
    )
