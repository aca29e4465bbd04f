"""Every claim of a review is true, and rests only on what the player could know."""

import json
import random
from functools import cache

import pytest
from support.command_line import lines, saved_run, underlock
from support.descent import descent_rules, threats_of
from support.pilot import open_app
from support.runs import solve
from support.sweeps import sized
from support.warded import warded

from underlock import HEROES, Caught, Go, Opened, Refused, Try, deduce, imagine, make_bot, new_game, observe, step
from underlock.core.knowledge.routes import safe_steps
from underlock.core.puzzle.grid import room_name
from underlock.narration.moments import tell
from underlock.play.playback import Playback
from underlock.play.review import Review
from underlock.storage.replays import Replay

BOTS = ("careful-no-planning", "careful-no-ambush", "careful-no-locks", "careful-no-reasoning")
SEEDS = (0, 5, 2, 7, 4, 1, 6, 3)  # each hero and each weakness, and then each again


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
    for moment in review.moments:
        state, view = states[moment.turn], observe(states[moment.turn])
        truth = threats_of(state) | view.shown
        for each in moment.proof.steps if moment.proof else ():
            assert all(truth[at] in each.threats for at in each.rooms)
        if moment.kind in ("room", "slip") and moment.at not in view.known:
            assert truth[moment.at] == moment.held != moment.named
            assert moment.threats == next(each.threats for each in deduce(view) if each.at == moment.at)
            assert moment.named not in moment.threats  # so a gamble is never called a false claim
        elif moment.kind == "deduction":
            assert (truth[moment.at],) == (moment.named,) == moment.threats
        elif moment.kind == "guess":
            assert moment.proof.at in safe_steps(view)
        elif moment.kind == "fight":
            (real, _), (better, _) = played(state, moment.played), played(state, moment.better)
            assert (better.foe, better.phase == "dead", real.phase == "dead") == (None, False, moment.fatal)
            assert spent(view, better)[0] == moment.instead.hp
            assert spent(view, real) == (moment.spent.hp, moment.spent.oil, moment.spent.potions)
        elif moment.kind == "lock":
            tries = []
            while not any(isinstance(event, Opened) for event in played(state, tries)[1]):
                tries.append(Try(solve(played(state, tries)[0].door)))
            assert len(tries) <= view.door.par
        elif moment.kind == "turnkey":
            assert not any(isinstance(event, Caught) for event in played(state, moment.better)[1])
    died = observe(states[-1]).phase == "dead"
    assert [moment.ended for moment in review.moments] == [died and not index for index in range(len(review.moments))]
    costs = [moment.cost for moment in review.moments]
    assert costs == sorted(costs, reverse=True)
    return {moment.kind for moment in review.moments}


def test_every_claim_is_true():
    kinds, wanted = set(), {"room", "fight", "deduction"}
    for seed in SEEDS:
        kinds |= check_claims(seed)
        if sized(kinds >= wanted and seed != 0, False):
            break
    assert kinds >= wanted


@pytest.mark.parametrize("seed", sized([0, 5], range(4)))
def test_a_moment_is_told_the_same_when_all_that_was_hidden_is_drawn_afresh(seed):
    states, _, review = flawed(seed)
    for moment, telling in zip(review.moments, review.tellings, strict=True):
        assert tell(moment, observe(imagine(states[moment.turn], 6))) == telling


def test_a_death_in_the_dark_leads_with_the_oil_and_where_it_went():
    state, commands = new_game(warded(), 1)[0], []
    while not (view := observe(state)).over:
        beaten = [way for way in view.room.ways if any(room.at == way.to and room.visited for room in view.rooms)]
        commands.append(Go(beaten[0].direction) if beaten else make_bot("careful", 1)(view))
        state = step(state, commands[-1])[0]
    review = Review(Playback(Replay("descent", 1, list(map(str, commands))), rules=warded()))
    first, burning = review.moments[0], review.moments[0].burning
    assert (first.kind, burning.uses[0][0], burning.waste) == ("oil", "walking back", "detour")
    assert [view.hero.oil > 0 for view in review.playback.views[burning.dry - 1 : burning.dry + 1]] == [True, False]
    assert review.lines()[1].startswith("1. What ended the run. You ran out of oil")


def test_each_missed_proof_is_a_puzzle_that_its_own_clues_solve():
    tried = 0
    for review in (flawed(seed)[2] for seed in SEEDS):
        for index in review.retries():
            puzzle, proof = review.second_try(index), review.tellings[index].proof
            assert puzzle.check() == f"Mark {room_name(proof.at)} first."
            puzzle.picked = list({clue.at for clue in proof.clues})
            puzzle.pencil(proof.at, next(threat for threat in range(4) if threat not in proof.threats))
            assert "do not lead to your mark" in puzzle.check() and not puzzle.solved
            puzzle.pencil(proof.at, proof.threats)
            assert puzzle.check().startswith("Proved.") and puzzle.solved
            tried += 1
        if sized(tried > 3, False):
            break
    assert tried > 3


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
