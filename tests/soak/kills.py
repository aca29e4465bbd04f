"""Kill a descent at random moments, with backup tools at work on its folder, and check that no shown turn is lost.

Keys are sent faster than they are answered, so that most kills land inside a command, a save or a frame. The turn that
was shown is found by comparing the whole screen with the frames of the same game played without a terminal.
"""

import os
import random
import shutil
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from support.pilot import dealt, keys_for, open_app
from support.runs import winning_seed
from support.terminal import KEYS, Terminal

from underlock import load_rules, new_game, parse_command, step
from underlock.storage.snapshot import decode

MOST_KEYS = 150
IDLE_KEY = "\x1b[15~"  # between keys that are alike, or they would be taken for one that is held


def fresh_home(home):
    os.environ.update(UNDERLOCK_HOME=home, TERM="xterm-256color")
    Path(home, "settings.toml").write_text('animation = "off"')


def turns_by_frame(seed, keys):
    with tempfile.TemporaryDirectory() as home:
        fresh_home(home)
        app, turns = open_app("descent", seed), {}
        for key in keys:
            turns.setdefault(picture(app.frame().text()), app.session.view.turn)
            app.press(key)
            dealt(app)
        app.close()
    return turns


def picture(text):
    """Without the footer, where the idle key leaves its hint."""
    return text.rpartition("\n")[0]


def back_up(folder, stop, copies):
    """As a backup tool does: read each file in small pieces, and link and touch them as it goes."""
    while not stop.wait(0.003):
        for path in [*folder.glob("*.json"), *folder.glob("*.good")]:
            with suppress(FileNotFoundError):
                with path.open("rb", buffering=0) as file:
                    copies.append(b"".join(iter(lambda file=file: file.read(65536), b"")))
                os.link(path, folder.parent / "linked")
                os.unlink(folder.parent / "linked")
                os.utime(path)


def restore(folder):
    """As `mv saves old; cp -a old saves` does."""
    old = Path(tempfile.mkdtemp(dir=folder.parent), "old")
    folder.rename(old)
    shutil.copytree(old, folder, dirs_exist_ok=True)


def one_kill(dice, seed, keys, turns, home):
    """Returns the last turn that was seen on the screen, and the copies that the backup made."""
    folder, stop, copies, shown = Path(home, "saves"), threading.Event(), [], 0
    with Terminal("descent", "--seed", seed) as terminal:
        terminal.ready()
        backup = threading.Thread(target=back_up, args=(folder, stop, copies))
        backup.start()
        for number, key in enumerate(keys[: dice.randrange(1, MOST_KEYS)]):
            if dice.random() < 0.01:  # between two turns, as a restore that overwrote a later turn would lose it
                terminal.settle()
                restore(folder)
            terminal.send(IDLE_KEY * (keys[number - 1] == key) + KEYS[key]).read(dice.random() / 250)
            if hasattr(key, "awaited"):
                terminal.see(key.awaited)
            shown = max(shown, turns.get(picture(terminal.text), 0))
        time.sleep(dice.random() / 500)
        terminal.child.kill(9)
        terminal.ended()
        stop.set()
        backup.join()
    return max(shown, turns.get(picture(terminal.text), 0)), copies


def main(kills):
    dice, seed, rules = random.Random(1), winning_seed("descent"), load_rules("descent")
    keys = keys_for("descent", seed)[0][:MOST_KEYS]
    turns, ahead, total, backups = turns_by_frame(seed, keys), 0, 0, 0
    for _ in range(kills):
        with tempfile.TemporaryDirectory() as home:
            fresh_home(home)
            shown, copies = one_kill(dice, seed, keys, turns, home)
            saved, run = decode(Path(home, "saves", "descent.json").read_bytes())
        state = new_game(rules, seed)[0]
        for command in run.commands.split(",")[:-1]:
            state = step(state, parse_command(command))[0]
        assert state == saved, "the save is not the game that was played"
        assert shown <= saved.world.turn, "a turn was shown and not saved"
        for copy in dice.sample(copies, min(2, len(copies))):
            backups += 1
            assert run.commands.startswith(decode(copy)[1].commands), "a backup is not a save of an earlier turn"
        ahead, total = ahead + (shown < saved.world.turn), total + saved.world.turn
    print(f"{kills} kills over {total} turns: nothing lost, and {backups} backups all open.")
    print(f"In {ahead} the save was ahead of the last whole frame, and in the rest it was at that very turn.")


if __name__ == "__main__":
    main(int(sys.argv[1]))
