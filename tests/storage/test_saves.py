"""Any turn that was shown has been saved, and no save is ever spoilt."""

import json
import os
import re
import shutil
import sys
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command_line import launched, lines, remove, saved_run, saved_turn, underlock, write_pack
from support.runs import GAMES, commands_of, mixed, rules_of, solve, wander
from support.sweeps import sized
from support.terminal import Terminal

from underlock import new_game, observe, parse_command
from underlock.play.lobby import Lobby, Request
from underlock.storage import migrations
from underlock.storage.snapshot import Encoder, Run, Ticket, Unreadable, decode
from underlock.testing import Game

FULL_DISK = ["sh", "-c", 'ulimit -f 0; exec "$0" -B -m underlock "$@"', sys.executable]
STORED = sorted((Path(__file__).parent / "stored").glob("format-*/saves/*.json"))


def encoded(state):
    run = Run(Ticket("a", "random", None), state.world, [[("Hello.", "text")]], "east,", "")
    return Encoder(state.rules).snapshot(run)[0]


def sealed(data):
    body = data.rpartition(b',"checksum":')[0]
    return body + b',"checksum":%d}' % zlib.crc32(body)


def begun(home, typed="e\n"):
    underlock("dungeon", "--seed", 1, typed=typed)
    return home / "saves" / "dungeon.json"


@pytest.mark.parametrize("game", GAMES)
def test_saving_and_loading_after_every_command_changes_nothing(game):
    for *_, state, _ in list(mixed(game, [1]))[:: sized(7, 1)]:
        assert decode(encoded(state))[0] == state


@pytest.mark.parametrize("game", GAMES)
def test_the_file_holds_each_turn_and_its_log(game, home):
    lobby = Lobby(Request(game, "3"))
    session = lobby.enter()
    for _, command, state, _ in wander(game, 3, 400, slips=0):
        session.play(command)
        if not session.view.over and (session.view.turn < 20 or session.view.turn % sized(11, 1) == 0):
            saved, run = decode((home / "saves" / f"{game}.json").read_bytes())
            assert saved == state
            assert run.log[-len(session.log) :] == [[(line.text, line.tone) for line in entry] for entry in session.log]
    lobby.close()


def test_a_save_that_was_moved_away_is_not_touched_by_the_next_run(home):
    lobby = Lobby(Request("maze", "3"))
    session = lobby.enter()
    moved = (home / "saves" / "maze.json").rename(home / "kept.json")
    before = moved.read_bytes()
    session = lobby.begin(lobby.following(session, same_seed=False), session)
    session.play(session.view.commands[0])
    lobby.close()
    assert moved.read_bytes() == before


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.parent.name}-{path.stem}")
def test_a_stored_save_of_every_phase_opens_and_plays_on(path, home):
    game, phase = path.stem.split("-")
    state, run = decode(path.read_bytes())
    assert (observe(state).phase, observe(state).turn) == (phase, run.commands.count(","))
    (home / "saves").mkdir(parents=True)
    shutil.copy(path, home / "saves" / f"{game}.json")
    # A bare number picks from a menu, and neither a puzzle nor a roll call has one.
    view = observe(state)
    has_menu = view.over or not (game == "puzzle" or (view.choice and view.choice.at))
    done = underlock(game, typed="1\n" if has_menu else f"{view.commands[0]}\n")
    if phase in ("won", "dead"):
        assert len(list((home / "scores").iterdir())) == 1
    else:
        assert run.log[-1][-1][0] in done.stdout
        assert saved_turn(home, game) == observe(state).turn + 1


def test_there_is_a_stored_save_of_every_phase_and_every_format():
    assert {path.stem.split("-")[1] for path in STORED} == {"explore", "fight", "door", "choice", "won", "dead"}
    assert {path.parent.parent.name for path in STORED} == {
        f"format-{n + 1}" for n in range(migrations.current_format())
    }


def test_migrations_run_in_a_chain(monkeypatch):
    def more_gold(times, plus):
        def migrate(save):
            save["run"]["world"]["hero"]["gold"] = save["run"]["world"]["hero"]["gold"] * times + plus
            return save

        return migrate

    old = next(path for path in STORED if path.stem == "dungeon-explore").read_bytes()
    gold = observe(decode(old)[0]).hero.gold
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, more_gold(1, 5), more_gold(2, 0)])
    migrated = decode(old)[0]
    assert observe(migrated).hero.gold == (gold + 5) * 2
    assert decode(encoded(migrated))[0] == migrated


@settings(max_examples=sized(25, 60))
@given(st.data())
def test_any_change_to_a_save_gives_a_playable_game_or_a_refusal(data):
    original = data.draw(st.sampled_from(STORED)).read_bytes()
    numbers = list(re.finditer(rb"[0-9]+", original[: original.rindex(b',"checksum"')]))[-400:]
    spot = data.draw(st.sampled_from(numbers))
    changed = original[: spot.start()] + b"%d" % data.draw(st.integers(-3, 300)) + original[spot.end() :]
    if changed != original:
        with pytest.raises(Unreadable):
            decode(changed)
    try:
        game = Game(decode(sealed(changed))[0])
    except Unreadable:
        return
    for after in (game.play(str(command)) for command in game.view.commands[:3]):
        # The cards of a choice may cover the map.
        assert "@" in (screen := after.screen()) or after.view.choice.options[0].name in screen


def test_each_game_has_its_own_save_and_the_last_one_is_resumed(home):
    begun(home, "e\nw\n")
    underlock("escape", "--seed", 1)
    assert "the escape, seed 1" in underlock().stdout
    assert "You go west" in underlock("dungeon").stdout
    assert saved_turn(home, "dungeon") == 2


def test_a_save_opens_after_its_pack_has_changed_or_gone(home, tmp_path):
    pack = write_pack(tmp_path / "p", Map1="s n n m f", Enemies="Pack Rat,Eek,50,p")
    underlock("dungeon", "--pack", pack, typed="e\n")
    (pack / "Map1.txt").write_text("s f")
    assert "The pack has changed" in underlock("dungeon", "--pack", pack, typed="e\n").stdout
    shutil.rmtree(pack)
    assert "Pack Rat" in underlock("dungeon", "--pack", pack, typed="e\n").stdout


def test_a_run_is_not_thrown_away_without_asking_or_new(home):
    begun(home)
    assert "is in progress" in underlock("dungeon", "--seed", 2, typed="e\n").stdout
    assert underlock("dungeon", "--pack", home / "nowhere", "--new").returncode == 1
    assert (saved_run(home, "dungeon").world.seed, saved_turn(home, "dungeon")) == ("1", 1)
    underlock("dungeon", "--seed", 2, "--new")
    assert (saved_run(home, "dungeon").world.seed, saved_turn(home, "dungeon")) == ("2", 0)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: b"", "is damaged"),
        (lambda data: data.replace(b'"gold":10', b'"gold":99'), "is damaged"),
        (lambda data: data.replace(b'"format":3', b'"format":99'), "newer version"),
    ],
)
def test_a_bad_save_is_set_aside_and_the_last_good_copy_is_offered(home, damage, said):
    save = begun(home)
    save.write_bytes(damaged := damage(save.read_bytes()))
    done = underlock("dungeon", typed="1\n")
    (aside,) = (home / "saves" / "set-aside").iterdir()
    assert aside.read_bytes() == damaged
    assert all(words in done.stdout for words in (said, str(aside), "last good copy (turn 1)"))
    assert saved_turn(home, "dungeon") == 1


def test_the_screen_offers_the_last_good_copy_too(home):
    begun(home).write_text("{")
    with Terminal("dungeon") as terminal:
        terminal.see("set aside").see("> Resume the last good copy").press("enter").see("You go east")


def test_a_power_cut_costs_only_recent_turns(home):
    lobby = Lobby(Request("maze", "1"))
    session = lobby.enter()
    for command in commands_of("maze", 1)[:50]:
        session.rest()
        session.play(command)
    lobby.close()
    (home / "saves" / "maze.json").write_bytes(b"")  # renamed, but its data never reached the disk
    assert Lobby(Request("maze")).enter().view.turn == 40


def test_with_a_full_disk_play_goes_on_under_a_warning_and_the_old_save_stays_whole(home):
    save = begun(home)
    before = save.read_bytes()
    with Terminal("dungeon", program=FULL_DISK) as terminal:
        terminal.see("not being saved").press("left").see("You go west").see("not being saved").press("q")
        assert terminal.ended() == 0
    assert save.read_bytes() == before
    assert not list(save.parent.glob("*.tmp"))


def test_with_a_folder_that_cannot_be_written_a_whole_game_is_played_under_a_warning(home):
    home.write_text("a file where the folder should be, which stops even root")
    done = underlock("escape", "--seed", 1, typed=lines(commands_of("escape", 1)))
    assert (done.returncode, "not being saved" in done.stdout, "Congratulations" in done.stdout) == (0, True, True)


def test_a_second_copy_cannot_spoil_a_run(home):
    with Terminal("dungeon", "--seed", 1) as first:
        first.ready().press("right").see("You go east")
        assert "separate run" in underlock("dungeon", "--new", "--seed", 2, typed="s\n").stdout
        first.press("left").see("You go west").press("q").ended()
    assert (saved_run(home, "dungeon").world.seed, saved_turn(home, "dungeon")) == ("1", 2)
    assert saved_turn(home, "dungeon-2") == 1


def test_two_copies_that_end_at_once_both_get_their_score(home):
    *early, last = commands_of("escape", 1)
    with Terminal("escape", "--seed", 1, "--plain") as one:
        one.send(lines(early)).until(lambda: one.raw.count(b"> ") > len(early))
        with Terminal("escape", "--seed", 1, "--plain") as two:
            two.send(lines(early)).until(lambda: two.raw.count(b"> ") > len(early))
            one.send(f"{last}\n"), two.send(f"{last}\n")
            assert one.ended() == two.ended() == 0
    assert underlock("scores").stdout.count("escaped") == 2


@pytest.mark.parametrize("writes", range(5))
def test_a_run_ends_once_wherever_the_program_is_killed(home, monkeypatch, writes):
    class Killed(BaseException):
        pass

    def counted(real):
        def call(*arguments, **options):
            if next(allowed, None) is None:
                raise Killed
            return real(*arguments, **options)

        return call

    *early, last = commands_of("escape", 1)
    lobby = Lobby(Request("escape", "1"))
    session, allowed = lobby.enter(), iter(range(writes + 1))
    for command in early:
        session.play(command)
    session.close()
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr("os.replace", counted(os.replace))
        patch.setattr(Path, "unlink", counted(Path.unlink))
        session.play(parse_command(str(last)))
    lobby.close()
    underlock("escape"), underlock("escape")
    assert saved_turn(home, "escape") == 0
    assert [json.loads(path.read_text())["outcome"] for path in (home / "scores").glob("*.json")] == ["won"]


@pytest.mark.parametrize("seed", ["0", "-1", "9" * 40, "洞窟 пещера", "", "a/../b", "\x1b[2J", "\udcff"])
def test_any_seed_survives_saving_and_replay(home, seed):
    first = (underlock if seed.isascii() else launched)("escape", "--seed", seed)
    kept = saved_run(home, "escape").world.seed
    assert kept == seed.replace("\udcff", "\\udcff")
    last = underlock("escape", typed=lines(commands_of("escape", kept)))
    (replay,) = (home / "replays").iterdir()
    shown = underlock("replay", replay).stdout
    assert (json.loads(replay.read_bytes())["seed"], "Congratulations" in shown) == (kept, True)
    assert "\x1b" not in first.stdout + last.stdout + shown + underlock("scores").stdout


def test_a_score_is_kept_even_if_the_morgue_file_cannot_be(home):
    home.mkdir()
    (home / "morgue").touch()
    done = underlock("escape", "--seed", 1, typed=lines(commands_of("escape", 1)))
    assert ("not the file in morgue" in done.stdout, "escaped" in underlock("scores").stdout) == (True, True)


def test_a_finished_run_that_cannot_be_scored_keeps_its_save_until_it_can(home):
    home.mkdir()
    (home / "scores").touch()
    underlock("escape", "--seed", 1, typed=lines(commands_of("escape", 1)))
    assert "The score is not saved" in underlock("escape", "--new").stdout
    assert saved_run(home, "escape").world.phase == "won"
    (home / "scores").unlink()
    underlock("escape", "--seed", 1, "--slot", 1)
    assert underlock("scores").stdout.count("escaped") == 1


def test_a_run_that_ends_on_a_full_disk_stays_ended(home):
    first, *rest = commands_of("escape", 1)
    underlock("escape", "--seed", 1, typed=lines([first]))
    with Terminal("escape", "--plain", program=FULL_DISK) as terminal:
        terminal.send(lines(rest)).see("Final score").ended()
    underlock("escape")
    assert saved_turn(home, "escape") == 0


def test_a_backup_among_the_saves_is_left_alone(home):
    save = begun(home)
    backup = save.rename(save.with_name("dungeon.backup.json"))
    before = backup.read_bytes()
    save.with_suffix(".good").unlink()
    underlock("dungeon", "--new")
    assert backup.read_bytes() == before


def test_a_second_copy_with_the_same_seed_is_a_retry_and_each_run_is_found_by_its_seed():
    lobbies = [Lobby(Request("maze", seed)) for seed in "aab"]
    assert [lobby.enter().ticket.origin for lobby in lobbies] == ["chosen", "retry", "chosen"]
    for lobby in lobbies:
        lobby.close()
    again = Lobby(Request("maze", "b"))
    assert (again.question, again.enter().seed) == (None, "b")


def test_the_save_and_its_lock_come_back_if_their_folder_is_removed_during_play(home):
    session = Lobby(Request("dungeon", "1")).enter()
    remove(home)
    session.play(parse_command("east"))
    assert (session.warning, saved_turn(home, "dungeon")) == ("", 1)
    assert "separate run" in underlock("dungeon").stdout


def test_a_save_whose_next_room_has_lost_its_door_plays_on():
    save = json.loads(encoded(new_game(rules_of("escape"), 1)[0]))
    save["run"]["world"]["doors"][1]["open"] = True
    game = Game(decode(sealed(json.dumps(save, separators=(",", ":")).encode()))[0])
    while game.view.at == (0, 0, 0):
        game = game.play(f"try {solve(game.view.door)}")
    assert game.play("east").view.phase == "door"
