"""What each instrument, relic and trait hears, by a sum that is worked out here from its words."""

import random
from functools import cache

import pytest
from msgspec.structs import replace
from support.built_in import BOSS_DEPTHS, STAGES
from support.dealing import whole_view
from support.descent import as_a_giant, descent_rules, with_hero
from support.oracle import voices_in
from support.proofs import truth_of
from support.runs import of_type, refusal
from support.thorough import floor_of, put_at, thorough
from support.warded import warded

from underlock import Listen, Listened, forecast, observe
from underlock.testing import Game, relic, scene
from underlock.testing.props import Content

INSTRUMENTS = {item.name: item.instrument for item in descent_rules().instruments}
STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
# Whether it hears a room so far ahead and so far aside, and whether it counts heads. With no aim, ahead is east.
HEARS = {
    "Sounding Rod": (lambda ahead, aside: aside == 0, False),
    "Plumb Line": (lambda ahead, aside: ahead == 0, False),
    "Abacus": (lambda ahead, aside: max(abs(ahead), aside) == 1, True),
    "Stethoscope": (lambda ahead, aside: abs(ahead) + aside == 1, False),
    "Set Square": (lambda ahead, aside: abs(ahead) == aside == 1, False),
    "Periscope": (lambda ahead, aside: ahead > 0 and aside == 0, False),
    "Speaking Tube": (lambda ahead, aside: ahead == 2 and aside <= 1, False),
    "Tuning Fork": (lambda ahead, aside: ahead == 1 and aside <= 1, False),
    "Door Knocker": (lambda ahead, aside: (ahead, aside) == (1, 0), True),
}


@cache
def positions(hearing):
    """Some rooms into a boss's floor with this hearing, with monsters slain on the way."""
    stage = next(index for index, each in enumerate(STAGES) if each.hearing and each.hearing.name == hearing)
    depth = min(set(STAGES[stage].depths) & set(BOSS_DEPTHS))
    start = with_hero(floor_of(as_a_giant(descent_rules()), 1, depth, stage), instruments=())
    steps = zip(range(24), thorough(start, random.Random(1)), strict=False)
    return [put_at(each.after, observe(each.after).at) for _, each in steps if each.after.world.phase == "explore"][::2]


def rooms_heard(state, hears, direction=None, centre=None):
    (x, y, _), (east, south) = centre or observe(state).at, STEPS[direction or "east"]
    offsets = {at: (at[0] - x, at[1] - y) for at in truth_of(state) if at[:2] != (x, y)}
    return {at for at, (dx, dy) in offsets.items() if hears(dx * east + dy * south, abs(dx * south - dy * east))}


def total_of(state, rooms, counts):
    truth, voices = truth_of(state), voices_in(observe(state))
    return sum(bool(truth[at]) if counts else voices[truth[at]] for at in rooms)


def test_there_are_eight_instruments_or_more_and_each_is_checked_here():
    assert set(INSTRUMENTS) == {*HEARS, "Ear Trumpet"} and len(INSTRUMENTS) >= 8


@pytest.mark.parametrize("hearing", ["hush", "liar"])
@pytest.mark.parametrize("name", HEARS)
def test_an_instrument_gives_the_exact_total_of_the_rooms_that_it_names(name, hearing):
    (hears, counts), instrument, totals = HEARS[name], INSTRUMENTS[name], set()
    for state in positions(hearing):
        game = Game(with_hero(state, instruments=(instrument,)))
        for direction in STEPS if instrument.aimed else [None]:
            rooms, command = rooms_heard(state, hears, direction), Listen(1, direction)
            if rooms <= set(game.view.shown):
                assert refusal(game, command) == "nothing_new"
                continue
            after, total = game.play(command), total_of(state, rooms, counts)
            clue = after.view.room.clues[-1]
            assert (clue.source, clue.at, clue.totals, clue.counts) == (name, game.view.at, (total,), counts)
            assert {(room.at, room.weight) for room in clue.rooms} == {(at, 1) for at in rooms}
            assert after.events == (Listened(name, tuple(room.at for room in clue.rooms), total, counts, True),)
            assert game.view.hero.oil - after.view.hero.oil == forecast(game.view, command).oil == instrument.oil
            assert refusal(after, command) == "nothing_new"
            totals.add(total)
    assert len(totals) > 1


@pytest.mark.parametrize("hearing", ["marble", "liar", "tally"])
def test_the_ear_trumpet_hears_what_the_next_room_would(hearing):
    heard = 0
    for state in positions(hearing):
        game = Game(with_hero(state, instruments=(INSTRUMENTS["Ear Trumpet"],)))
        noises, (x, y, _) = {room.at: room.clues[0] for room in whole_view(state).rooms}, game.view.at
        for command in [each for each in game.view.commands if isinstance(each, Listen)]:
            east, south = STEPS[command.direction]
            clue, noise = game.play(command).view.room.clues[-1], noises[x + east, y + south, 0]
            total = sum(room.weight * total_of(state, [room.at], noise.counts) for room in noise.rooms)
            assert (clue.rooms, clue.counts, clue.totals) == (noise.rooms, noise.counts, (total,))
            heard += 1
    assert heard > 5


def places(state, *kinds):
    return [room.at for room in observe(state).rooms if room.place in kinds]


def around(kind):
    return lambda state: rooms_heard(state, HEARS["Abacus"][0], centre=places(state, kind)[0])


@pytest.mark.parametrize(
    ("action", "rooms", "counts"),
    [
        ("you hear this row", lambda state: rooms_heard(state, HEARS["Sounding Rod"][0]), False),
        ("you hear this column", lambda state: rooms_heard(state, HEARS["Plumb Line"][0]), False),
        ("you hear the four sides alone", lambda state: rooms_heard(state, HEARS["Stethoscope"][0]), False),
        ("you count the heads around you", lambda state: rooms_heard(state, HEARS["Abacus"][0]), True),
        ("you hear the wards together", lambda state: set(places(state, "ward")), False),
        ("you count the heads in the wards", lambda state: set(places(state, "ward")), True),
        ("you hear the rooms around the way on", around("stair"), False),
        ("you hear the rooms around each landmark", around("landmark"), False),
    ],
)
def test_an_effect_gives_the_total_of_the_rooms_that_it_names(action, rooms, counts):
    charm, heard = relic("Charm", f"When you use an instrument: {action}.").made(Content(descent_rules())), 0
    for state in positions("hush"):
        game = Game(with_hero(state, instruments=(INSTRUMENTS["Abacus"],), relics=(charm,)))
        if Listen(1) in game.view.commands and not rooms(state) <= set(game.view.shown):
            clue = game.play(Listen(1)).view.room.clues[-1]
            assert (clue.source, {room.at for room in clue.rooms}) == ("Charm", rooms(state))
            assert (clue.counts, clue.totals) == (counts, (total_of(state, rooms(state), counts),))
            heard += 1
    assert heard


@pytest.mark.parametrize(
    ("command", "oil", "reason"),
    [
        (Listen(3), 30, "no_instrument"),
        (Listen(1, "east"), 30, "aim"),
        (Listen(2), 30, "aim"),
        (Listen(1), 1, "no_oil"),
    ],
)
def test_a_refusal_says_what_is_wrong(command, oil, reason):
    held = replace(INSTRUMENTS["Sounding Rod"], oil=2), INSTRUMENTS["Periscope"]
    assert refusal(Game(with_hero(positions("hush")[0], instruments=held, oil=oil)), command) == reason


def test_an_instrument_hears_across_the_gaps_of_a_drawn_floor():
    drawn = scene("@-n-1\n|   |\nn   2\n|   |\n3-n-n", warded())
    game = Game(with_hero(drawn.state, instruments=(INSTRUMENTS["Plumb Line"], INSTRUMENTS["Set Square"])))
    (column,) = of_type(game.play(Listen(1)), Listened)
    assert (column.rooms, column.total, refusal(game, Listen(2))) == (((0, 1, 0), (0, 2, 0)), 3, "nothing_new")
