"""What a command will cost and do, worked out from the view alone. No harm comes that was not forecast."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.combat.round import FixedLuck, Outcome, facing, fighter_in, play_round
from underlock.core.doors import MECHANISMS
from underlock.core.doors.oil import is_quick, next_burn
from underlock.core.effects.resolve import open_scope, survives
from underlock.core.model.commands import (
    Ambush,
    Buy,
    Choose,
    Command,
    Drink,
    Drop,
    Exit,
    Flee,
    Force,
    Go,
    Hint,
    Interact,
    Leave,
    Listen,
    Loot,
    Sell,
    Try,
    attack_commands,
    is_among,
    parse_command,
)
from underlock.core.model.events import Attacked, Drank, Fired, Interrupted, Struck
from underlock.core.model.stats import Stats
from underlock.core.model.things import Item, Ware
from underlock.core.model.view import DoorView, FoeView, RoomView, TurnkeyView, View
from underlock.core.space import toward

Span = tuple[int, int]

_WORST, _KINDEST = FixedLuck(), FixedLuck(worst_blow=False)
_BEST = FixedLuck(above=1 << 30, worst_blow=False)
_DEATHLESS = 1 << 40


class Forecast(Struct, frozen=True):
    oil: int = 0
    gold: int = 0
    hp: int = 0  # paid for certain
    blow: Span = (0, 0)  # from the monster, unless it is slain first
    damage: Span = (0, 0)  # to the monster
    heals: int = 0
    interrupts: bool = False
    fatal: bool = False  # certain to end the game
    effects: tuple[str, ...] = ()  # each that will fire, where fights are exact
    wrong_oil: int = 0  # the extra oil lost if an ambush names the wrong threat
    forfeits: tuple[str, ...] = ()  # what the hero has gained on the monster, and would give up by running


def forecast(view: View, command: Command | str) -> Forecast:
    """A command that is not legal would be refused, so it costs nothing and does nothing."""
    command = parse_command(command) if isinstance(command, str) else command
    return price_of(view, command) if is_among(command, view.commands) else Forecast()


def price_of(view: View, command: Command) -> Forecast:
    """The forecast of something that is on offer, even if the hero cannot pay for it now."""
    if view.foe:
        return _round(view, view.foe, command)
    ahead = _outside_a_fight(view, command)
    if view.turnkey and catches(view.turnkey, view.room, view.shop, command, view.door):
        scope = open_scope(view.stats, replace(fighter_in(view), hp=view.hero.hp + ahead.heals))
        scope.hurt(view.turnkey.harm, "")
        return replace(ahead, hp=ahead.hp + view.turnkey.harm, fatal=not survives(scope))
    return ahead


def try_cost(stats: Stats, door_kind: str, tries: int, past_par: bool, hp: int, burn: int = 0) -> tuple[int, int]:
    """The oil and hit points that a try costs, after `tries` earlier ones. It never takes the last hit point.

    `burn` is what the door itself takes for this try, if it is one that burns.
    """
    if tries < stats.free_tries:
        return 0, 0
    if stats.options.par_is_free and not past_par:
        return burn, 0
    harm = stats.overrun_hp * MECHANISMS[door_kind].overrun if stats.options.par_is_free else 0
    return max(stats.action_oil, burn), min(harm, hp - 1)


def _outside_a_fight(view: View, command: Command) -> Forecast:
    hero, stats = view.hero, view.stats
    toll = stats.dark_toll(hero.oil or 0, hero.hp)
    match command:
        case Go(direction):
            way = view.room.way(direction)
            if way is None:  # the stair, which costs nothing yet where it first offers a choice
                return Forecast(oil=0 if stats.options.chooses_floors else max(0, (hero.oil or 0) - stats.oil_kept))
            if way.door:
                return Forecast()
            retraced = stats.retrace_oil != stats.action_oil and any(r.at == way.to and r.visited for r in view.rooms)
            return Forecast(oil=stats.step_oil(retraced) if hero.oil else 0, hp=toll)
        case Try() if view.door:
            door = view.door
            past_par = door.counted >= door.par
            oil, hp = try_cost(stats, door.kind, len(door.tries), past_par, hero.hp - toll, next_burn(door))
            return Forecast(oil=min(oil, hero.oil + stats.spare_oil) if hero.oil else 0, hp=toll + hp)
        case Ambush():
            return Forecast(oil=stats.action_oil, hp=toll, wrong_oil=stats.wrong_ambush_oil)
        case Listen(number):
            return Forecast(oil=stats.instruments[number - 1].oil)
        case Force() if view.door:
            return Forecast(hp=toll + stats.force_hp(view.door.force or 0))
        case Loot() if view.room.loot:
            costs = view.room.loot.costs
            hp = costs.hp + (toll if stats.options.works_in_dark else 0)
            return Forecast(oil=costs.oil + stats.search_oil(hero.oil or 0), gold=costs.gold, hp=hp)
        case Interact() if view.room.interact:
            costs = view.room.interact.costs
            return Forecast(oil=costs.oil, gold=costs.gold, hp=costs.hp + toll)
        case Drink():
            return Forecast(heals=min(stats.healing, hero.max_hp - hero.hp))
        case Choose(number) if view.choice and view.choice.options[number - 1].kind == "floor":
            return Forecast(oil=max(0, (hero.oil or 0) - stats.oil_kept))
        case Choose(number) if view.choice and (item := view.choice.options[number - 1].item):
            gained = view.choice.gained
            return Forecast(hp=_hp_lost_by_wearing(view, gained, item) if gained else _hp_lost_by_wearing(view, item))
        case Buy(number) if view.shop:
            ware = view.shop[number - 1]
            return Forecast(gold=stats.price(ware), hp=_hp_lost_by_wearing(view, ware.item))
        case Sell(number) | Drop(number) if hero.pack[number - 1].kind == "armor":
            return Forecast(hp=max(0, hero.hp - hero.max_hp + hero.pack[number - 1].value))
    return Forecast()


def _hp_lost_by_wearing(view: View, item: Item, given_up: Item | None = None) -> int:
    """A lower maximum takes any hit points above it. A relic with no slot does nothing until one is given up."""
    stats, hp = view.stats, view.hero.hp
    if item.kind != "relic" or (stats.relics_full and not given_up):
        return 0
    kept = tuple([source for source in stats.sources if source != given_up])
    without, wearing = (
        max(1, open_scope(replace(stats, sources=sources), fighter_in(view)).fire("max_hp", stats.bare_max_hp))
        for sources in (kept, (*kept, item))
    )
    return max(0, hp - min(hp, without, wearing) - max(0, wearing - without))


def round_ahead(view: View, foe: FoeView, command: Command, luck: FixedLuck = _WORST) -> Outcome:
    return play_round(view.stats, foe, facing(fighter_in(view), foe), command, luck)


def may_kill(view: View, foe: FoeView, command: Command) -> bool:
    """Whether even the monster's weakest blow kills the hero, if the attack rolls its least."""
    return not round_ahead(view, foe, command, _KINDEST).fight.hero.hp


def _blow(outcome: Outcome) -> int:
    return sum([event.damage for event in outcome.events if isinstance(event, Struck)])


def _oil_put_out(outcome: Outcome) -> int:
    snuffed = sum([event.snuffed for event in outcome.events if isinstance(event, Struck)])
    return snuffed + sum([e.amount for e in outcome.events if isinstance(e, Fired) and e.action == "lose_oil"])


def _hit(outcome: Outcome) -> int:
    return sum([event.damage for event in outcome.events if isinstance(event, Attacked)])


def _round(view: View, foe: FoeView, command: Command) -> Forecast:
    tools = dict(zip(attack_commands(view.stats.attacks), view.stats.attacks, strict=True))
    tool, move, worst = tools.get(command), foe.moves[0], round_ahead(view, foe, command)
    kindest = round_ahead(view, foe, command, _KINDEST) if move.low < move.high else worst
    best = round_ahead(view, foe, command, _BEST) if tool and tool.low < tool.high else kindest
    exact = view.stats.options.exact_fights
    stopped = any(isinstance(event, Interrupted) for event in worst.events)
    may_stop = tool and (tool.cancels or (tool.weapon and move.fragile))
    return Forecast(
        oil=(tool.oil if tool else 0) + (_oil_put_out(worst) if exact else 0),
        gold=max(0, view.hero.gold - worst.fight.hero.gold),
        hp=worst.lost - _blow(worst),
        blow=(_blow(kindest), _blow(worst)),
        damage=(worst.dealt, best.dealt) if exact else (_hit(worst), _hit(best)),
        heals=worst.healed if exact else sum(event.healed for event in worst.events if isinstance(event, Drank)),
        # Where dice are rolled, it says whether the move would be stopped if the monster lived to make it.
        interrupts=stopped or bool(not exact and may_stop and answer_to(view, foe, 0, command).stopped),
        fatal=not any(outcome.fight.hero.hp for outcome in (best, kindest, worst)),
        effects=tuple(f"{e.source}: {e.text}" for e in worst.events if isinstance(e, Fired)),
        forfeits=_given_up(view, foe, worst) if isinstance(command, Flee) else (),
    )


def _given_up(view: View, foe: FoeView, running: Outcome) -> tuple[str, ...]:
    after = running.fight
    if not view.stats.options.running_resets or after.foe_hp <= 0 or not after.hero.hp:
        return ()
    gains = {
        "ambush": foe.status.stunned and not foe.status.rounds,
        "wounds": after.foe_hp < foe.max_hp,
        "burn": after.status.burn,
        "bruise": after.status.mark,
        "off guard": after.off_guard,
    }
    return tuple([name for name, held in gains.items() if held])


class Answer(Struct, frozen=True):
    stopped: bool
    blunted: bool


def answer_to(view: View, foe: FoeView, beat: int, command: Command, stats: Stats | None = None) -> Answer:
    """How one of the monster's moves would meet this command, if it were awake and both lived to see it."""
    stats = stats or view.stats
    hero = replace(fighter_in(view), cooling=view.hero.cooling + (0,) * (len(stats.attacks) - len(view.hero.cooling)))
    fight = replace(facing(hero, foe), beat=beat, status=replace(foe.status, stunned=False))
    events = play_round(stats, foe, fight, command, _WORST).events
    if not any(isinstance(event, Struck | Interrupted) for event in events):
        fight = replace(fight, hero=replace(hero, hp=_DEATHLESS), foe_hp=_DEATHLESS)
        events = play_round(stats, foe, fight, command, _WORST).events
    blunted = any(isinstance(event, Attacked) and event.guarded for event in events)
    return Answer(any(isinstance(event, Interrupted) for event in events), blunted)


def takes_time(room: RoomView, command: Command, door: DoorView | None = None) -> bool:
    """Whether the Turnkey takes a step for this command. Going up to a door, the stair and a choice take no time."""
    if isinstance(command, Try) and door:
        return not is_quick(door)
    if isinstance(command, Go | Ambush):
        way = room.way(command.direction)
        return way is not None and way.door is None
    return not isinstance(command, Leave | Choose | Exit | Hint)


def brings_oil(room: RoomView, shop: Sequence[Ware] | None, command: Command) -> bool:
    """Whether the command is sure to light the lamp, which drives the Turnkey off before he can step."""
    if isinstance(command, Buy) and shop:
        return shop[command.number - 1].item.kind in ("oil", "flask")
    offer = room.interact if isinstance(command, Interact) else room.loot if isinstance(command, Loot) else None
    return bool(offer and offer.gives and offer.gives.oil)


def catches(
    turnkey: TurnkeyView, room: RoomView, shop: Sequence[Ware] | None, command: Command, door: DoorView | None = None
) -> bool:
    """The Turnkey catches a hero who walks into his room, or who ends the action in the room that he enters next."""
    if not takes_time(room, command, door) or brings_oil(room, shop, command):
        return False
    if isinstance(command, Go | Ambush):
        return toward(room.at, command.direction) in (turnkey.at, turnkey.next)
    return room.at == turnkey.next
