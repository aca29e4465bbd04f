"""The daily is one fair try, and any run is a retry once its dungeon has been seen further elsewhere."""

import pytest
from support.command_line import saved_run, underlock, write_pack
from support.runs import commands_of
from support.sittings import finish, parked, play, said, sitting

from underlock import new_game, step
from underlock.play.lobby import Lobby
from underlock.play.onlooker import Onlooker
from underlock.play.playback import open_run
from underlock.play.request import Request, request_to_resume
from underlock.storage import scores
from underlock.storage.replays import Replay, encode_replay

TODAY = "daily-2026-01-01"


@pytest.fixture(autouse=True)
def one_day(monkeypatch):
    for module in ("play.request", "cli.json_lines"):
        monkeypatch.setattr(f"underlock.{module}.daily_seed", lambda: TODAY)


@pytest.mark.parametrize("front", ["--plain", "--json"])
def test_the_daily_cannot_be_made_another_game(home, tmp_path, front):
    pack = write_pack(tmp_path / "p", Map1="s n f")
    for options in (["descent", "--sentence", 10], ["dungeon", "--pack", pack]):
        done = underlock(*options, "--daily", front)
        assert (done.returncode, done.stdout, "for everyone" in done.stderr) == (2, "", True)
    assert not list(home.glob("saves/*.json"))


def test_the_opening_says_which_try_it_is():
    assert "daily descent of 2026-01-01: your one ranked try" in said(parked("descent", daily=True, sentence=0))
    assert "a retry of the daily descent" in said(parked("descent", daily=True, new=True))
    assert "your one ranked try" in underlock("maze", "--daily").stdout


def test_the_daily_goes_beside_another_run_and_comes_back_when_abandoned(home):
    parked("descent", 2, seed="1")
    daily = parked("descent", 3, daily=True)
    assert saved_run(home, "descent").world.seed == "1"
    assert "You abandoned the daily descent" in said(parked("descent", new=True))
    back = parked("descent", daily=True)
    assert (back.ticket, back.view, back.ticket.origin) == (daily.ticket, daily.view, "daily")


def test_a_run_that_only_has_the_day_s_seed_is_not_the_daily():
    parked("descent", 1, seed=TODAY, sentence=10)
    daily = parked("descent", daily=True)
    assert (daily.rules.sentence, daily.view.turn, daily.ticket.origin) == (0, 0, "retry")


def test_a_stored_daily_at_a_harder_sentence_is_ranked_with_chosen_seeds():
    score = scores.Score(1, "descent", TODAY, "daily", None, "dead", "", 1, 1, 1, "", "Poacher", 10)
    assert list(scores.ranked([score], "descent")) == ["chosen"]


def in_a_second_window(session, turns, tmp_path):
    parked("maze", turns, seed=session.seed)


def from_a_review(session, turns, tmp_path):
    lobby = Lobby(Request("maze", beside=True))
    scout = lobby.play_on(open_run(tmp_path / "home" / "saves" / "maze.json"), 1)
    for command in commands_of("maze", session.seed)[1:turns]:
        scout.play(command)
    lobby.close()


def with_a_copy_of_the_content(session, turns, tmp_path):
    underlock("new-pack", tmp_path / "copy")
    parked("maze", turns, seed=session.seed, pack=str(tmp_path / "copy"))


def as_a_program(session, turns, tmp_path):
    state = new_game(session.rules, session.seed)[0]
    onlooker = Onlooker(state)
    for command in commands_of("maze", session.seed)[:turns]:
        state = step(state, command)[0]
        onlooker.saw(state)


def in_a_replay(session, turns, tmp_path):
    replay = Replay("maze", session.seed, list(map(str, commands_of("maze", session.seed)[:turns])))
    (tmp_path / "friend.json").write_bytes(encode_replay(replay))
    assert underlock("replay", tmp_path / "friend.json").returncode == 0


@pytest.mark.parametrize(
    "scout", [in_a_second_window, from_a_review, with_a_copy_of_the_content, as_a_program, in_a_replay]
)
@pytest.mark.parametrize(("daily", "turns", "origin"), [(True, 9, "retry"), (False, 9, "retry"), (True, 3, "daily")])
def test_a_run_is_a_retry_once_it_has_been_seen_further(home, tmp_path, monkeypatch, scout, daily, turns, origin):
    monkeypatch.setattr("underlock.play.opening.random_seed", lambda: "7")
    lobby, session = sitting("maze", daily=daily)
    commands = commands_of("maze", session.seed)
    for command in commands[:4]:
        session.play(command)
    scout(session, turns, tmp_path)
    session.play(commands[4])
    assert (saved_run(home, "maze").ticket.origin, "seen further" in said(session)) == (origin, origin == "retry")
    finish(session).rest()
    assert (scores.score_of(session.ticket.id).origin, bool(session.epilogue.share)) == (origin, origin == "daily")
    lobby.close()


@pytest.mark.parametrize(("typed", "opening"), [("", "your one ranked try"), ("east\nsouth\n", "counts as a retry")])
def test_playing_the_daily_over_json_is_seeing_it(typed, opening):
    underlock("dungeon", "--daily", "--json", typed=typed)
    assert opening in underlock("dungeon", "--daily").stdout


def test_a_shorter_walk_to_another_room_is_further():
    _, session = sitting("dungeon", seed="1")
    _, scout = sitting("dungeon", seed="1")
    east, south = (next(each for each in session.view.commands if str(each) == way) for way in ("east", "south"))
    session.play(east)
    scout.play(south)
    assert play(session, 1).ticket.origin == "retry"


@pytest.mark.parametrize("request_", [{"daily": True}, {"seed": TODAY}])
def test_an_untouched_pack_gives_no_second_try(tmp_path, request_):
    underlock("new-pack", tmp_path / "copy")
    parked("descent", 3, pack=str(tmp_path / "copy"), **request_)
    parked("descent", new=True)
    assert parked("descent", daily=True, new=True).ticket.origin == "retry"


def test_a_daily_that_was_scouted_while_abandoned_comes_back_as_a_retry():
    first = parked("descent", 2, daily=True)
    parked("descent", 6, daily=True, new=True)
    assert Lobby(request_to_resume(first.ticket.id)).enter().ticket.origin == "retry"


def test_looking_at_any_other_seed_writes_nothing(home):
    session = parked("maze", seed="1")
    state = step(new_game(session.rules, "2")[0], commands_of("maze", "2")[0])[0]
    Onlooker(state).saw(state)
    assert not (home / "seen").exists()
