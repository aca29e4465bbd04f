"""Every claim of a review is true, and rests only on what the player could know."""

import json
import random
from functools import cache

import pytest
from support.command_line import lines, saved_run, underlock
from support.descent import descent_rules, threats_of
from support.pilot import open_app
from support.runs import solve

from underlock import HEROES, Caught, Opened, Refused, Try, deduce, imagine, make_bot, new_game, observe, step
from underlock.core.knowledge.moments import moments
from underlock.narration.moments import tell
from underlock.play.playback import Playback
from underlock.play.review import Review
from underlock.storage.replays import Replay

BOTS = ("careful-no-planning", "careful-no-ambush", "careful-no-locks", "careful-no-reasoning")


@cache
def flawed(seed):
    """The states of a run by a player with a weakness, who also slips, and its review."""
    rules, dice, bot = descent_rules(HEROES[seed % 4]), random.Random(seed), make_bot(BOTS[seed // 2 % 4], seed)
    states, commands = [new_game(rules, seed)[0]], []
    while not (view := observe(states[-1])).over and len(commands) < 250:
        commands.append(dice.choice(view.commands) if dice.random() < 0.05 else bot(view))
        states.append(step(states[-1], commands[-1])[0])
    return states, commands, Review(Playback(Replay("descent", seed, list(map(str, commands))), rules=rules))


def played(state, commands):
    events = []
    for command in commands:
        state, more = step(state, command)
        events += more
    assert not any(isinstance(event, Refused) for event in events)
    return observe(state), events


def spent(view, after):
    oil = view.hero.oil + view.stats.spare_oil - after.hero.oil - after.stats.spare_oil
    return view.hero.hp - after.hero.hp, oil, view.stats.potions - after.stats.potions


def check_claims(seed):
    """Returns the kinds of moment that were checked."""
    states, _, review = flawed(seed)
    for moment, telling in zip(review.moments, review.tellings, strict=True):
        state, view = states[moment.turn], observe(states[moment.turn])
        if moment.kind in ("room", "deduction"):
            named, truth = getattr(moment.played[0], "threat", 0), threats_of(state)[moment.at]
            assert truth in telling.threats == next(each.threats for each in deduce(view) if each.at == moment.at)
            assert (named == truth) == (moment.kind == "deduction")
            assert spent(view, played(state, moment.played)[0])[1] <= 1 + moment.spent.oil
        elif moment.kind == "fight":
            (real, _), (better, _) = played(state, moment.played), played(state, moment.better)
            assert (better.foe, better.phase == "dead", real.phase == "dead") == (None, False, moment.fatal)
            assert spent(view, better) == (moment.instead.hp, moment.instead.oil, moment.instead.potions)
            assert spent(view, real) == (moment.spent.hp, moment.spent.oil, moment.spent.potions)
        elif moment.kind == "lock":
            tries = []
            while not any(isinstance(event, Opened) for event in played(state, tries)[1]):
                tries.append(Try(solve(played(state, tries)[0].door)))
            assert len(tries) <= view.door.par
        else:
            assert not any(isinstance(event, Caught) for event in played(state, moment.better)[1])
    costs = [moment.cost for moment in review.moments]
    assert costs == sorted(costs, reverse=True)
    return {moment.kind for moment in review.moments}


def test_every_claim_is_true():
    assert set().union(*map(check_claims, range(8))) >= {"room", "fight", "lock", "deduction"}


@pytest.mark.parametrize("seed", range(4))
def test_a_moment_is_the_same_when_all_that_was_hidden_is_drawn_afresh(seed):
    states, commands, review = flawed(seed)
    for moment in [moment for moment in review.moments if moment.kind != "lock"]:
        views, events, state = (
            review.playback.views[: moment.turn + 1],
            review.playback.events[1 : moment.turn + 1],
            imagine(states[moment.turn], 5),
        )
        for command in moment.played:
            state, happened = step(state, command)
            views, events = [*views, observe(state)], [*events, happened]
        assert moment in moments(views, commands[: len(events)], events) or moment.kind == "deduction"
        assert tell(moment, observe(imagine(states[moment.turn], 6))) == tell(moment, views[moment.turn])


def test_a_gamble_is_no_mistake_however_it_ends():
    for seed in range(8):
        states, _, review = flawed(seed)
        for moment in [moment for moment in review.moments if moment.kind == "room"]:
            (threats,) = [each.threats for each in deduce(observe(states[moment.turn])) if each.at == moment.at]
            assert len(threats) == 1 or moment.played[0].threat not in threats


def lost():
    seed = next(seed for seed in range(0, 80, 4) if observe(flawed(seed)[0][-1]).phase == "dead")
    return seed, *flawed(seed)[1:]


def test_the_command_reviews_a_save_and_a_replay_and_the_morgue_file_has_it(home):
    seed, commands, review = lost()
    underlock("descent", "--seed", seed, typed=lines(commands[:-1]))
    assert underlock("review", home / "saves" / "descent.json").stdout.count("\n") > 3
    underlock("descent", typed=lines([commands[-1], "yes"]))
    report = json.loads(underlock("review", next((home / "replays").iterdir()), "--json").stdout)
    assert [moment["title"] for moment in report["moments"]] == [telling.title for telling in review.tellings]
    assert "\n".join(review.lines()) in next((home / "morgue").iterdir()).read_text("utf-8")


def test_one_key_plays_on_from_a_moment_saved_and_unranked(home):
    seed, commands, review = lost()
    app = open_app("descent", seed)
    for command in commands:
        app.screens[0]._play(command)
    app.press("v")
    assert review.tellings[0].title[:30] in app.frame().text()
    app.press("enter")
    turn = review.moments[0].turn
    assert (app.session.view.turn, saved_run(home, "descent").ticket.origin) == (turn, "review")
    for command in commands[turn:]:
        app.screens[0]._play(command)
    assert "unranked" in app.frame().text()
    assert underlock("scores").stdout.count("died") == 1
