"""The review's proofs and the journal, from plain mode and from the commands that it prints."""

from functools import cache

import pytest
from support.command_line import lines, underlock
from support.descent import descent_rules
from support.sittings import sitting
from support.terminal import Terminal

from underlock import Ambush, Go, make_bot, new_game, observe, step
from underlock.cli.arguments import parse
from underlock.play.playback import Playback
from underlock.play.review import Review
from underlock.storage.replays import Replay


@cache
def lost():
    """A run by one who names nothing and only swings: its seed, its commands, and the number of a missed proof."""
    for seed in range(20):
        state, bot, commands = new_game(descent_rules(), seed)[0], make_bot("careful", seed), []
        while not (view := observe(state)).over:
            command = view.commands[0] if view.foe else bot(view)
            commands.append(Go(command.direction) if isinstance(command, Ambush) else command)
            state = step(state, commands[-1])[0]
        review = Review(Playback(Replay("descent", seed, list(map(str, commands))), rules=descent_rules()))
        if review.retries() and review.playback.views[-2].foe:
            return seed, commands, review.retries()[0] + 1
    raise AssertionError


def at_the_last_blow():
    """It is saved. Returns what is still to be typed, and the number of the proof."""
    seed, commands, number = lost()
    lobby, session = sitting("descent", seed=str(seed))
    for command in commands[:-1]:
        session.play(command)
    session.close(), lobby.close()
    return lines([commands[-1], "yes"]), number


def test_at_a_terminal_a_proof_and_the_journal_can_be_had_after_a_death():
    typed, number = at_the_last_blow()
    with Terminal("descent", "--plain", size=(200, 50)) as terminal:
        terminal.see("Type help").send(typed).see(f"Type retry {number}.*journal.*or quit")
        assert "--retry" not in terminal.text
        terminal.send("retry 99\n").see('"retry 99" is not a choice')
        terminal.send(f"retry {number}\n").see("Type a mark")
        terminal.send("back\njournal\n").see("Locks met")
        assert b"name one: journal the difference" in terminal.raw
        terminal.send("quit\n").until(lambda: not terminal.child.isalive())
        assert terminal.child.exitstatus == 0


def test_a_script_is_asked_nothing_more_and_is_given_a_command_that_it_can_run():
    typed, number = at_the_last_blow()
    said = underlock("descent", typed=typed + "journal\n", env={"UNDERLOCK_COMMAND": "./run"}).stdout
    assert said.splitlines()[-1].startswith("Replay: ")
    assert "as a puzzle: ./run review " in said and f"--retry {number}" in said


def test_the_journal_opens_in_the_middle_of_a_plain_run():
    said = underlock("descent", "--seed", 1, typed=lines(["journal", "journal too loud", "journal luck"])).stdout
    assert all(words in said for words in ("Monsters met: 0", "An example:", 'no technique called "luck"'))


@pytest.mark.parametrize("command", ["journal", "scores", "check", "new-pack", "simulate", "benchmark"])
def test_plain_is_accepted_where_the_output_is_plain_anyway(command):
    rest = {"check": ["x"], "new-pack": ["x"], "simulate": ["maze"], "benchmark": ["--bot", "careful"]}
    assert parse([command, *rest.get(command, []), "--plain"]).plain
