"""A door that burns: what a lock costs in oil, and when the Turnkey steps."""

import pytest
from msgspec.structs import replace

from underlock import Caught, Try, forecast
from underlock.cli.json_view import frame
from underlock.core.doors import MECHANISMS
from underlock.core.doors.oil import oil_at_par, oil_for_try
from underlock.testing import door, relic, scene

EVERY = [(kind, grade) for kind in ("pins", "heads", "pipes", "bars") for grade in MECHANISMS[kind].sizes]


def at_vault(kind, grade, burns=True, **more):
    prop = door(kind, size=grade, burns=burns, fuse=1)
    prop = replace(prop, door=replace(prop.door, fuse=MECHANISMS[kind].par(prop.door.lock)))
    return scene("@-n-nDn", "descent", D=prop, **more).play("east east east")


def best(game):
    return Try(MECHANISMS[game.view.door.kind].solve(game.view.door))


def test_a_lock_of_any_par_burns_three_or_four_oil():
    assert {sum(oil_for_try(par, tries) for tries in range(par)) for par in range(1, 40)} == {3, 4}


@pytest.mark.parametrize(("kind", "grade"), EVERY)
@pytest.mark.parametrize(
    "relics", [[], [relic("Pick", "when you come to a lock: +1 free try")]], ids=["bare", "free try"]
)
def test_the_oil_that_is_shown_before_and_during_the_work_is_what_it_burns(kind, grade, relics):
    game = at_vault(kind, grade, oil=12, relics=relics)
    whole = oil_at_par(game.view.stats, game.view.door)
    left = game.view.hero.oil - whole
    assert whole in ((0, 2, 3) if relics else (3, 4))
    assert (f"Costs {whole} oil." in game.screen()) == bool(whole)
    while game.view.door:
        shown, ahead = frame(game.view, ())["door"], forecast(game.view, best(game))
        assert (shown["burns"], shown["oil_at_par"]) == (True, game.view.hero.oil - left)
        if shown["tries"] and shown["oil_at_par"]:
            assert f"{shown['oil_at_par']} oil to go." in game.screen()
        oil, game = game.view.hero.oil, game.play(best(game))
        assert oil - game.view.hero.oil == ahead.oil
    assert game.view.hero.oil == left


def test_a_door_that_does_not_burn_is_free_within_par():
    game = at_vault("pins", 1, burns=False, oil=12)
    assert oil_at_par(game.view.stats, game.view.door) == 0
    assert game.play(best(game)).view.hero.oil == game.view.hero.oil


def test_a_try_is_forecast_to_burn_no_more_oil_than_is_left():
    game = at_vault("heads", 1, oil=4)
    assert forecast(game.view, best(game)).oil == game.view.hero.oil == 2
    assert game.play(best(game)).view.turnkey


def test_the_turnkey_comes_while_you_work_but_steps_only_on_the_tries_that_burn():
    game, caught_on = at_vault("bars", 3, oil=3), []
    while shown := game.view.door:
        before, ahead = game.view, forecast(game.view, best(game))
        game = game.play(best(game))
        assert before.hero.hp - game.view.hero.hp == ahead.hp
        if before.turnkey and game.view.door:
            assert (game.view.turnkey == before.turnkey) == bool(len(shown.tries) % 2)
        caught_on += [len(shown.tries) for event in game.events if isinstance(event, Caught)]
    assert caught_on == [4]
