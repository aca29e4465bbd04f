"""Plain mode."""

import re

import pytest
from support.command_line import lines, saved_turn, underlock
from support.runs import GAMES, wander, winning_seed
from support.terminal import Terminal

from underlock import observe
from underlock.core.model.commands import Loot, Sell, Take
from underlock.narration.choices import all_choices


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_to_its_end_by_menu_numbers(game):
    seed = 1 if game == "dungeon" else winning_seed(game)
    steps = list(wander(game, seed, 3000, slips=0))
    numbers = [1 + [choice.command for choice in all_choices(observe(s))].index(command) for s, command, *_ in steps]
    done = underlock(game, "--seed", seed, typed=lines(numbers) + "yes\n")
    assert done.returncode == 0
    assert f"Final score: {observe(steps[-1][2]).hero.score} (" in done.stdout
    assert not re.search("[\x00-\x09\x0b-\x1f]", done.stdout)


def test_every_legal_command_is_on_the_menu():
    for state, *_ in wander("delve", 2, 400, slips=0.1):
        view = observe(state)
        # With one thing on the floor and nothing else to loot, `take 1` is `loot`, and the menu says it once.
        same = {Take(1)} if len(view.room.items) == 1 and not view.room.loot and Loot() in view.commands else set()
        pack = view.hero.pack  # like things are sold from one row
        same |= {Sell(slot + 1) for slot, item in enumerate(pack) if item in pack[:slot]}
        assert {choice.command for choice in all_choices(view) if choice.legal} == set(view.commands) - same


def test_a_turn_gives_the_room_the_ways_the_noise_and_a_menu():
    said = underlock("delve", "--seed", 1, typed="status\nmap\nlook\nv\nhelp\nlog\n").stdout
    wanted = (
        "Pedlar's Stall.",
        "Ways out: ",
        "Noise 0",
        "1. Go ",
        "Oil ",
        "5 by 5 rooms",
        "Quiet, by the noise",
        "pack is empty",
    )
    assert [words for words in wanted if words not in said] == []


def test_bad_input_is_explained_and_asked_again(home):
    said = underlock("dungeon", "--seed", 1, typed=b"dance\n99\n\xff\x1b[2J\nn\nn\nl\ne\n").stdout
    assert (said.count("is not a choice here"), said.count("There is no way north."), "\x1b" in said) == (3, 2, False)
    assert saved_turn(home, "dungeon") == 1


def test_the_menu_s_own_words_are_commands(home):
    underlock("dungeon", "--seed", 1, typed="Go east\ngo west\n")
    assert saved_turn(home, "dungeon") == 2


def test_travel_gives_its_costs_first():
    said = underlock("dungeon", "--seed", 1, typed="e\ngo\n1\n").stdout
    assert re.search(r"1\. Shop, 1 west: 1 step\n.*You go west", said, re.DOTALL)


def test_it_is_chosen_for_a_dumb_terminal_and_shares_its_saves_with_the_screen():
    with Terminal("dungeon", "--seed", 1, env={"TERM": "dumb"}) as terminal:
        assert terminal.see("Ways out").send("e\nq\n").ended() == 0
        assert b"\x1b" not in terminal.raw
    with Terminal() as terminal:
        terminal.see("You go east")
