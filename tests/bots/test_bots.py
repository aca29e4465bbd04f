"""The bots play legally, to the end, and as their names say."""

from collections import Counter
from functools import cache

import pytest
from support.runs import GAMES, rules_of
from support.second_release import kept_rules
from support.sweeps import sized

from underlock import make_bot, new_game, observe
from underlock.bots.roster import bots_for
from underlock.bots.routes import Costs, Router
from underlock.play.simulation import play_game
from underlock.testing import door, scene


@cache
def result(game, bot, seed):
    return play_game(rules_of(game), bot, str(seed))


def results(bot, count, game="delve"):
    return [result(game, bot, seed) for seed in range(count)]


@pytest.mark.parametrize("bot", bots_for(rules_of("delve")))
def test_every_bot_finishes_the_delve(bot):
    assert {each.phase for each in results(bot, sized(1, 2))} <= {"won", "dead"}


@pytest.mark.parametrize("game", GAMES[1:])
@pytest.mark.parametrize("bot", ["careful", "brute", "rush"])
def test_the_bots_finish_the_classic_games(game, bot):
    assert {each.phase for each in results(bot, 3, game)} == {"dead" if game == "dungeon" else "won"}


def test_each_weak_bot_keeps_to_its_strategy():
    brute, coward = (sum((each.rounds for each in results(bot, 4)), Counter()) for bot in ("brute", "coward"))
    assert set(brute) <= {"sword", "drink"}
    assert coward["flee"] > coward.total() / 4  # once from each monster, and a fight has three or four rounds


def test_sneak_avoids_fights_but_does_not_run_from_them_as_coward_does():
    careful, sneak = (sum((each.rounds for each in results(bot, 4)), Counter()) for bot in ("careful", "sneak"))
    assert sneak.total() < careful.total()
    assert sneak["flee"] < sneak.total() / 5


def test_a_bot_without_clues_plays_the_same_whatever_they_say():
    def choice(secret):
        game = scene("@Dn", "delve", D=door("combo", secret, size=30, force=9, fuse=2)).play("east try 29")
        return make_bot("careful-no-clues", 1)(game.view)

    assert choice(30) == choice(3)


def test_a_route_may_go_through_the_unseen_room_before_a_vault():
    view = observe(new_game(kept_rules(), 1)[0])
    vault = next(room for room in view.rooms if room.place == "vault")
    assert vault.ways[0].to not in {room.at for room in view.rooms}
    assert vault.at in {each.at for each in Router(view, Costs(1, lambda at: 0)).spread(view.at)}
