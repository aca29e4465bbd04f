"""Kill the program at random moments, and check that no turn that was shown is lost.

Keys are sent faster than they are answered, so that most kills land inside a command, a save or a frame.
"""

import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path

from support.pilot import keys_for
from support.runs import winning_seed
from support.terminal import KEYS, Terminal

from underlock import load_rules, new_game, observe, parse_command, step
from underlock.storage.snapshot import decode
from underlock.ui.panels.hero import status_row


def status(view):
    return re.findall("[0-9]+", "".join(text for text, _ in status_row(view, 78)))


def main(kills):
    dice, seed, rules = random.Random(1), winning_seed("delve"), load_rules("delve")
    keys, ahead, turns = keys_for("delve", seed)[0], 0, 0
    for _ in range(kills):
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(UNDERLOCK_HOME=home, TERM="xterm-256color")
            with Terminal("delve", "--seed", seed) as terminal:
                terminal.ready()
                for key in keys[: dice.randrange(1, 120)]:
                    terminal.send(KEYS[key]).read(dice.random() / 1000)
                time.sleep(dice.random() / 500)
                terminal.child.kill(9)
                terminal.ended()
            saved, run = decode(Path(home, "saves", "delve.json").read_bytes())
        states = [new_game(rules, seed)[0]]
        for command in run.commands.split(",")[:-1]:
            states.append(step(states[-1], parse_command(command))[0])
        assert states[-1] == saved, "the save is not the game that was played"
        # The status line on the screen must be that of the saved turn, or of one before it.
        shown = re.findall("[0-9]+", terminal.text.splitlines()[0])
        assert shown in [status(observe(state)) for state in states], "a turn was shown and not saved"
        ahead += shown != status(observe(saved))
        turns += len(states) - 1
    print(f"{kills} kills over {turns} turns: nothing lost. In {ahead}, the save was ahead of the screen.")


if __name__ == "__main__":
    main(int(sys.argv[1]))
