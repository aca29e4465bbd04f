"""The descent's bots play floors with wards, catches and the roll call, under any hearing."""

from collections import Counter

import pytest
from support.warded import ODD_HEARINGS, play_through, warded

from underlock import Called, Captured, Force, Opened, Try, deduce, forecast, make_bot, observe
from underlock.bots.odds import Chances, prove
from underlock.bots.roster import bots_for
from underlock.core.knowledge.deduce import NEEDS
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
    """It leaves rooms unproved when they are not worth their oil, so it has a few games to call three rolls in."""
    events = []
    for seed in range(12):
        for before, command, _, happened in play_through(warded(), seed):
            events += happened
            if before.choice and before.choice.at:
                simple = {each.at: each.threats for each in deduce(observe(before)) if each.needs in NEEDS[:3]}
                assert command.number - 1 in simple.get(before.choice.at, range(5))
        if sum(isinstance(each, Called) and each.perfect for each in events) >= 3 and seed >= 2:
            break
    assert Counter(map(type, events))[Captured] >= 3
    assert sum(isinstance(each, Opened) and each.kind == "wards" and each.within_par for each in events) >= 4
    assert sum(isinstance(each, Called) and each.perfect for each in events) >= 3


@pytest.mark.parametrize(("force", "kind"), [(1, Force), (25, Try)])
def test_after_a_miss_it_forces_the_wards_only_if_that_is_cheaper_than_trying_on(force, kind):
    game = scene("sD>-a-b", "descent", a=ward(3), b=ward(2), D=door("wards", force=force))
    assert isinstance(make_bot("careful", 1)(game.play("east try 1").view), kind)


def test_careful_dodges_a_fatal_grab_but_not_for_ever():
    """Round a ring of four rooms, the Turnkey always comes to bar the way north again."""
    game, bot = scene(">-s-n\n  | |\n  n-n", "descent", hp=1, gold=0, oil=2).play("east south"), make_bot("careful", 1)
    assert forecast(game.view, "north").fatal and not forecast(game.view, bot(game.view)).fatal
    for _ in range(12):
        game = game.play(bot(game.view)) if game.view.phase == "explore" else game
    assert game.view.phase != "explore"
