"""The descent's promises, checked for one seed, and the ways of playing that try them."""

import random
from functools import cache

from msgspec.structs import replace

from support.promises import no_farming, no_unwarned_harm
from support.proofs import check_deductions, truth_of
from support.second_release import kept_rules
from underlock import HEROES, Ambush, Go, deduce, forecast, load_rules, make_bot, new_game, observe, parse_command, step
from underlock.content.descent.library import Library
from underlock.content.descent.sentences import read_sentences, sentenced
from underlock.content.pack import Pack
from underlock.core.engine import restore
from underlock.core.knowledge.hints import next_hint
from underlock.core.model.level import Dweller
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.core.rules.turn import stats_for
from underlock.core.space import distance

SENTENCES = read_sentences(Library(Pack(None)))


def descent_rules(hero=HEROES[0], sentence=0):
    return _rules(hero, sentence)


@cache
def _rules(hero, sentence):
    """Reading the tables is slow, so it is done once for each hero."""
    if not sentence:
        return load_rules("descent", hero=hero)
    return replace(sentenced(_rules(hero, 0), SENTENCES[:sentence]), sentence=sentence)


@cache
def opening(rules):
    """Dealing is slow, so the tests that need only some first floor share one."""
    return new_game(rules, 1)[0]


def as_a_giant(rules):
    """The rules for a hero who cannot die, and whose weapon does all that a monster can lose."""
    giant = replace(rules.options.attacks[0], low=999, high=999)
    return replace(rules, options=replace(rules.options, hp=9999, attacks=(giant,)))


def with_hero(state, **changes):
    """As in play, the hero has no more hit points than the relics allow."""
    hero = replace(state.world.hero, **changes)
    hero = replace(hero, hp=min(hero.hp, stats_for(state.rules, hero, state.world.depth).max_hp))
    return restore(state.rules, replace(state.world, hero=hero))


def outfitted(state, tools=None, relics=(), **changes):
    """The same game with these tools and relics, by name."""
    pool = {item.name: item for item in (*state.rules.tools, *state.rules.relics)}
    tools = state.world.hero.tools if tools is None else tuple(pool[name].tool for name in tools)
    return with_hero(state, tools=tools, relics=tuple(pool[name] for name in relics), cooling=(), **changes)


def with_random_build(state, dice):
    rules = state.rules
    tools, relics = ([item.name for item in pool] for pool in (rules.tools, rules.relics))
    instruments = tuple(item.instrument for item in dice.sample(rules.instruments, 2 * bool(rules.hero.instruments)))
    return outfitted(state, dice.sample(tools, 3), dice.sample(relics, dice.randrange(14)), instruments=instruments)


def facing(name, *, rules=None, hero=HEROES[0], tools=None, relics=(), ambush=False, **changes):
    """A fight with the monster of this name, just begun. It is fought even if it could have been caught."""
    state = outfitted(opening(rules or descent_rules(hero)), tools, relics, **changes)
    index, monster = next((i, m) for i, m in enumerate(state.rules.monsters) if m.name == name)
    world, way = state.world, state.world.rooms[state.world.here].ways[0]
    foe = next(room.foe for room in world.rooms if room.foe)
    status = replace(foe.status, tumblers=((0, 0, 1, 1), (1, 0, 0, 0)) if monster.tumblers else ())
    room = replace(
        world.rooms[way.to], foe=replace(foe, monster=index, hp=monster.hp, max_hp=monster.hp, status=status)
    )
    floor, cast = replace(world.floor, catches=0), world.cast
    if monster.threat == BOSS:
        floor, cast = replace(floor, voices=(*floor.voices, BOSS)), (*cast, Dweller(index, 1, is_boss=True))
    rooms = (*world.rooms[: way.to], room, *world.rooms[way.to + 1 :])
    state = restore(state.rules, replace(world, floor=floor, cast=cast, rooms=rooms))
    return step(state, Ambush(way.direction, monster.threat) if ambush else Go(way.direction))[0]


def threats_of(state):
    return {room.at: state.rules.monsters[room.foe.monster].threat if room.foe else 0 for room in state.world.rooms}


def no_false_proof(state, view, deductions, marks=None):
    truth = threats_of(state)
    assert all(truth[each.at] in each.threats and each.why.endswith(".") for each in deductions)
    assert all(truth[each.at] == each.threat for each in view.deduced)
    withheld = {line.threat for line in view.census if line.left is None}
    counted = sum(threat for threat in truth.values() if threat not in withheld)
    assert sum(line.left * line.threat for line in view.census if line.left) == counted
    if marks is not None and (proof := next_hint(view, marks).proof):
        assert truth[proof.at] in proof.threats
        assert not proof.why or room_name(proof.at) in proof.why[-1]


def no_forced_guess(view, deductions):
    visited = [room for room in view.rooms if room.visited]
    ends = {room.at for room in view.rooms if room.place in ("stair", "lair", "exit")}
    ahead = {way.to for room in visited for way in room.ways}
    assert ahead & ends or any(each.at in ahead and max(each.threats) < 3 for each in deductions)


def roam(hero, seed, rules=None):
    """Each state of one who enters rooms at random on every floor, heedless of what is in them, and cannot die."""
    dice, rules = random.Random(seed), as_a_giant(rules or descent_rules(hero))
    state, rooms_to_go = new_game(rules, seed)[0], dice.randrange(25)
    while not (view := observe(state)).over:
        if view.choice:
            rooms_to_go = dice.randrange(25)
            command = dice.choice(view.commands[:-1]) if view.choice.kind == "floor" else view.commands[-1]
        elif view.foe:
            # Now and then a monster is left alive, though never one that may be all that bars the way.
            runs = view.room.place != "lair" and view.foe.threat == 3 and dice.random() < 0.5
            command = parse_command("flee" if runs else "sword")
        elif view.door:
            command = parse_command("leave" if view.door.purpose == "vault" else "force")
        elif view.room.place in ("stair", "exit") and BOSS not in threats_of(state).values():
            command = parse_command("down" if view.room.place == "stair" else "exit")
        else:
            yield state, view
            rooms_to_go -= 1
            state, command = _next_step(state, view, dice, onward=rooms_to_go < 0)
        state, _ = step(state, command)
        if observe(state).foe and observe(state).foe.status.tumblers:  # a lock cannot be felled by a giant
            return


def _next_step(state, view, dice, onward):
    """The hero is put beside a room to enter, since walking there through visited rooms would tell nothing."""
    world, ends = state.world, {room.at for room in view.rooms if room.place in ("stair", "exit")}
    ends = {at for at, threat in threats_of(state).items() if threat == BOSS} or ends
    steps = [
        (index, way)
        for index, room in enumerate(world.rooms)
        for way in (room.ways if room.visited and not room.foe else ())
        if (not world.rooms[way.to].visited or world.rooms[way.to].foe or world.rooms[way.to].at in ends)
        and (way.door is None or world.doors[way.door].purpose != "vault")
    ]
    dice.shuffle(steps)
    here, way = min(steps, key=lambda s: distance(world.rooms[s[1].to].at, min(ends))) if onward else steps[0]
    return restore(state.rules, replace(world, here=here, hero=replace(world.hero, oil=50))), Go(way.direction)


def check_floors(seed, hints=False):
    """The floors of a kept pack, which have no grade. Returns how many positions were checked."""
    count = 0
    for count, (state, view) in enumerate(roam(None, seed, kept_rules(HEROES[seed % len(HEROES)])), 1):
        deductions = deduce(view)
        no_false_proof(state, view, deductions, {} if hints and count % 5 == 0 else None)
        no_forced_guess(view, deductions)
        assert not any(room.threat and room.place != "lair" for room in view.rooms), "the floor was not made fair"
    return count


def stumble(seed, most=400, slips=0.15, rules_of=descent_rules):
    """Each (before, command, after, events) of a careful player who slips, with a new random build on each floor."""
    dice, bot = random.Random(seed), make_bot("careful", seed)
    state = with_random_build(new_game(rules_of(HEROES[seed % 4], seed % 11), seed)[0], dice)
    for _ in range(most):
        view = observe(state)
        if view.over:
            return
        command = dice.choice(view.commands) if dice.random() < slips else bot(view)
        after, events = step(state, command)
        yield state, command, after, events
        state = after
        if observe(after).hero.level > view.hero.level:
            state = with_random_build(after, dice)
            state = with_hero(state, hp=observe(state).hero.max_hp)


def the_forecast_is_the_round(before, command, after, events):
    was, now, ahead = observe(before), observe(after), forecast(observe(before), command)
    assert ahead.fatal == (now.phase == "dead")
    assert ahead.blow[0] == ahead.blow[1] and ahead.damage[0] == ahead.damage[1]
    told = [f"{event.source}: {event.text}" for event in events if type(event).__name__ == "Fired"]
    assert told[: len(ahead.effects)] == list(ahead.effects)
    later = sum(
        e.amount for e in [e for e in events if type(e).__name__ == "Fired"][len(ahead.effects) :] if e.action == "heal"
    )
    assert now.hero.hp == max(0, was.hero.hp + ahead.heals - ahead.hp - ahead.blow[0]) + later
    mended = sum(e.healed if type(e).__name__ == "Struck" else e.amount for e in events if _mends(e))
    if now.foe:
        assert now.foe.hp == was.foe.hp - ahead.damage[0] + mended
    elif str(command) != "flee" and now.phase != "dead":
        assert ahead.damage[0] >= was.foe.hp + mended


def _mends(event):
    return type(event).__name__ == "Struck" or getattr(event, "action", "") == "mend_foe"


def check_play(seed, most=400, rules_of=descent_rules):
    """Returns how many commands were checked."""
    count = 0
    for count, (before, command, after, events) in enumerate(stumble(seed, most, rules_of=rules_of), 1):
        assert after is not before
        no_unwarned_harm(before, command, after)
        if observe(before).foe:
            the_forecast_is_the_round(before, command, after, events)
        if count % 40 == 0:
            no_farming(after)
    return count


def compare_with_oracle(positions):
    """Returns the positions compared, the threats that the oracle rules out, and those that `deduce` does too."""
    impossible, found, _ = zip(*(check_deductions(view, truth_of(state)) for state, view in positions), strict=True)
    return len(positions), sum(impossible), sum(found)
