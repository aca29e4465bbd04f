"""The descent's bots play floors with wards, catches and the roll call, under any hearing."""

from collections import Counter

import pytest
from support.warded import ODD_HEARINGS, play_through, warded

from underlock import Called, Captured, Force, Opened, Try, make_bot, observe
from underlock.bots.odds import Chances, prove
from underlock.bots.roster import bots_for
from underlock.core.puzzle.solver import ONE_CLUE
from underlock.testing import door, scene, ward


@pytest.mark.parametrize("hearing", ODD_HEARINGS)
def test_careful_wins_and_its_odds_never_rule_out_the_truth(hearing):
    for number, (_, _, state, _) in enumerate(play_through(warded(hearing), 1)):
        view = observe(state)
        truth = {r.at: state.rules.monsters[r.foe.monster].threat if r.foe else 0 for r in state.world.rooms}
        for methods in ((), ONE_CLUE) if number % 7 == 0 else ():
            chances = Chances(view, prove(view, methods))
            assert all(chances[at][threat] > 0 and sum(chances[at]) == pytest.approx(1) for at, threat in truth.items())
    assert view.phase == "won"


@pytest.mark.parametrize("bot", bots_for(warded()))
@pytest.mark.parametrize("hearing", ["parity", "hush"])
def test_every_bot_plays_legally_to_the_end(bot, hearing):
    *_, (_, _, end, _) = play_through(warded(hearing), 2, bot=bot, most=1500)
    assert observe(end).over


def test_careful_catches_opens_the_wards_and_calls_the_roll():
    events = [event for seed in range(3) for *_, events in play_through(warded(), seed) for event in events]
    assert Counter(map(type, events))[Captured] >= 3
    assert sum(isinstance(each, Opened) and each.kind == "wards" and each.within_par for each in events) >= 4
    assert sum(isinstance(each, Called) and each.perfect for each in events) >= 3


@pytest.mark.parametrize(("force", "kind"), [(1, Force), (25, Try)])
def test_after_a_miss_it_forces_the_wards_only_if_that_is_cheaper_than_trying_on(force, kind):
    game = scene("sD>-a-b", "descent", a=ward(3), b=ward(2), D=door("wards", force=force))
    assert isinstance(make_bot("careful", 1)(game.play("east try 1").view), kind)
