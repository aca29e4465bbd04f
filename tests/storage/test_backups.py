"""Whatever happens to the folder during play, "Saved" is true, and nothing that was put there is lost."""

import os
import shutil
from contextlib import suppress

import pytest
from support.command_line import lines, remove, saved_run, saved_turn, underlock
from support.runs import commands_of
from support.terminal import Terminal

from underlock.play.lobby import Lobby, Request
from underlock.storage.snapshot import Unreadable, decode


def files(folder):
    return [path for path in folder.iterdir() if path.is_file()]


def swap_for_a_copy(saves, backup):
    shutil.copytree(saves.rename(saves.with_name("old")), saves)


def restore(saves, backup):
    remove(saves)
    shutil.copytree(backup, saves, dirs_exist_ok=True)


def restore_in_place(saves, backup):
    for path in files(backup):
        (saves / path.name).write_bytes(path.read_bytes())


def replace_each_file(saves, backup):
    for path in files(saves):
        with suppress(PermissionError):  # Windows keeps the lock's file while it is held
            os.replace(shutil.copy2(path, saves / "incoming"), path)


def truncate(saves, backup):
    for path in files(saves):
        os.truncate(path, max(0, path.stat().st_size - 9))


def delete_each_file(saves, backup):
    for path in files(saves):
        remove(path)


def delete_the_folder(saves, backup):
    remove(saves)


MISHAPS = [swap_for_a_copy, restore, restore_in_place, replace_each_file, truncate, delete_each_file, delete_the_folder]


def playing(turns, seed="1"):
    lobby = Lobby(Request("maze", seed, new=True))
    session = lobby.enter()
    for command in commands_of("maze", seed)[:turns]:
        session.play(command)
        session.rest()
    return lobby, session


def set_aside(home):
    return [decode(path.read_bytes())[1] for path in (home / "saves" / "set-aside").iterdir()]


@pytest.mark.parametrize("mishap", MISHAPS)
def test_every_turn_after_a_mishap_is_on_disk(home, mishap):
    _, session = playing(2)
    backup = shutil.copytree(home / "saves", home / "backup")
    for turn, command in enumerate(commands_of("maze", 1)[2:14], 3):
        if turn == 5:
            mishap(home / "saves", backup)
        session.play(command)
        assert (saved_turn(home, "maze"), session.warning) == (turn, "")


@pytest.mark.parametrize("mishap", MISHAPS)
def test_saved_is_true_after_a_mishap_just_before_quitting(home, mishap):
    with Terminal("dungeon", "--seed", 1) as terminal:
        terminal.ready().until(lambda: (home / "saves" / "dungeon.good").exists())
        backup = shutil.copytree(home / "saves", home / "backup")
        terminal.press("right").see("You go east")
        mishap(home / "saves", backup)
        terminal.press("q").ended()
    assert (b"Saved." in terminal.raw, saved_turn(home, "dungeon")) == (True, 1)


def test_a_reader_that_holds_the_save_open_gets_a_sound_copy(home):
    _, session = playing(3)
    with (home / "saves" / "maze.json").open("rb", buffering=0) as reader:
        first = reader.read(500)
        for command in commands_of("maze", 1)[3:6]:
            session.play(command)
        assert decode(first + reader.read())[0].world.turn == 6


def test_a_backup_made_of_hard_links_stays_as_it_was(home):
    _, session = playing(3)
    os.link(home / "saves" / "maze.json", home / "linked.json")
    session.play(commands_of("maze", 1)[3])
    assert (decode((home / "linked.json").read_bytes())[0].world.turn, saved_turn(home, "maze")) == (3, 4)


def test_a_line_cut_short_is_left_out_but_a_lost_line_is_damage(home):
    playing(5)
    snapshot, *journal = (home / "saves" / "maze.json").read_bytes().splitlines(keepends=True)
    assert decode(b"".join([snapshot, *journal])[:-4])[0].world.turn == 4
    with pytest.raises(Unreadable):
        decode(b"".join([snapshot, *journal[:2], *journal[3:]]))


def test_another_run_that_is_restored_during_play_is_set_aside(home):
    playing(4, "1")[0].close()
    backup = shutil.copytree(home / "saves", home / "backup")
    _, session = playing(1, "2")
    restore(home / "saves", backup)
    session.play(commands_of("maze", 2)[1])
    session.close()
    assert {run.world.seed for run in set_aside(home)} == {"1"}
    assert max(run.world.turn for run in set_aside(home)) == 4
    assert "set aside" in session.log[-1][0].text
    assert (saved_run(home, "maze").world.seed, saved_turn(home, "maze")) == ("2", 2)


@pytest.fixture
def abandoned_and_restored(home):
    underlock("escape", "--seed", 1, typed=lines(commands_of("escape", 1)[:1]))
    backup = shutil.copytree(home / "saves", home / "backup")
    underlock("escape", "--new", "--seed", 2)
    restore(home / "saves", backup)


def test_a_restored_run_that_was_abandoned_is_offered_and_ends_as_a_retry(abandoned_and_restored):
    done = underlock("escape", typed=lines(["1", *commands_of("escape", 1)[1:]]))
    assert ("was abandoned" in done.stdout, "Congratulations" in done.stdout) == (True, True)
    assert underlock("scores").stdout.splitlines()[0] == "Escape: retries"


@pytest.mark.parametrize(("options", "typed"), [(["--new"], ""), ([], "2\n")])
def test_a_restored_run_that_is_turned_down_is_set_aside(home, abandoned_and_restored, options, typed):
    assert "set aside" in underlock("escape", *options, typed=typed).stdout
    assert {(run.world.seed, run.world.turn) for run in set_aside(home)} == {("1", 1)}


def test_a_restored_save_of_a_run_that_has_ended_is_set_aside(home):
    first, *rest = commands_of("escape", 1)
    underlock("escape", "--seed", 1, typed=lines([first]))
    backup = shutil.copytree(home / "saves", home / "backup")
    underlock("escape", typed=lines(rest))
    restore(home / "saves", backup)
    assert "has since ended" in underlock("escape").stdout
    assert {run.world.seed for run in set_aside(home)} == {"1"}


def test_a_copy_that_comes_in_while_the_lock_is_gone_does_not_share_the_file(home):
    _, first = playing(3)
    swap_for_a_copy(home / "saves", None)
    second = Lobby(Request("maze")).enter()
    first.play(commands_of("maze", 1)[3])
    assert (second.view.turn, saved_turn(home, "maze"), saved_turn(home, "maze-2")) == (3, 3, 4)


@pytest.mark.parametrize("seed", ["1", "2", "two words"])
def test_a_second_copy_says_how_to_resume_its_run(seed):
    lobby, _ = playing(3)
    goodbye = underlock("maze", "--seed", seed, typed=lines([commands_of("maze", seed)[0], "quit"])).stdout
    lobby.close()
    command = goodbye.rpartition("To resume this run: underlock ")[2].split()
    assert "Turn 1." in underlock(*command, typed="status\n").stdout
