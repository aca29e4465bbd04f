"""No way of starting a run destroys another: an abandoned run is named, and can be had back."""

import errno
import re

import pytest
from support.command_line import frames, saved_run, underlock
from support.pilot import Pilot, open_app
from support.runs import GAMES
from support.sittings import finish, parked, said, sitting

from underlock.content.choices import NoSuchChoice
from underlock.play.lobby import Lobby
from underlock.play.request import Request, request_to_resume, resumable_runs
from underlock.storage import scores
from underlock.ui.screens.title import show_title


def name_in(text):
    return re.search(r"underlock resume (\w+)", text)[1]


def had_back(name):
    return Lobby(request_to_resume(name)).enter()


def standings():
    return sorted((each.run.world.seed, each.slot is not None) for each in resumable_runs())


@pytest.mark.parametrize("options", [["--new"], ["--seed", "9", "--new"], ["--daily"], ["--slot", "2"]], ids=" ".join)
def test_an_option_with_no_game_means_the_last_game(home, options):
    parked("delve", 3, seed="1"), parked("descent", 3, seed="2")
    before = (home / "saves" / "delve.json").read_bytes()
    assert "Underlock: the descent" in underlock(*options).stdout
    assert (home / "saves" / "delve.json").read_bytes() == before


def test_with_nothing_saved_it_means_the_descent_and_json_follows_the_same_rule():
    assert frames("--seed=1", [])[0]["game"] == "descent"
    parked("maze", seed="1")
    assert frames("--seed=1", [])[0]["game"] == "maze"
    assert '"game": "maze"' in underlock("--json").stdout


@pytest.mark.parametrize("request_", [{"new": True}, {"seed": "9"}, {"afresh": True}, {"seed": "9", "new": True}])
def test_a_new_run_beside_another_window_takes_an_empty_slot(home, request_):
    first, _ = sitting("descent", 2, seed="1")
    daily = parked("descent", 3, daily=True)
    lobby = Lobby(Request("descent", **request_))
    assert (lobby.question, lobby.enter().view.turn) == (None, 0)
    assert saved_run(home, "descent-2").ticket == daily.ticket
    assert ([held for _, held in standings()], scores.history()[0]) == ([True] * 3, [])
    first.close()


@pytest.mark.parametrize("game", ["descent", *GAMES])
def test_a_run_that_new_abandons_is_named_and_comes_back_whole(game):
    old = parked(game, 2, seed="mine")
    new = parked(game, new=True)
    assert re.search(rf'You abandoned the {game} \(.*seed "mine", turn 2\)', said(new))
    back = had_back(name_in(said(new)))
    assert (back.ticket, back.view, back.log[: len(old.log)]) == (old.ticket, old.view, old.log)
    assert standings() == [(new.seed, True), ("mine", True)]


@pytest.mark.parametrize(
    ("options", "typed"),
    [(["--new"], ""), (["--seed", "9"], "2\n"), (["--daily", "--new"], ""), (["--slot", "1", "--new"], "")],
)
def test_the_command_that_is_given_brings_the_run_back(options, typed):
    parked("maze", 4, seed="mine")
    name = name_in(underlock("maze", *options, typed=typed).stdout)
    back = underlock("resume", name.upper(), typed="status\n").stdout
    assert ("the maze, seed mine" in back, "Turn 4." in back) == (True, True)


def test_resume_lists_every_run_and_a_wrong_name_is_refused():
    assert "no saved run" in underlock("resume").stdout
    for seed in "abc":
        parked("maze", 1, seed=seed, new=True)
    listed = underlock("resume", typed="3\n").stdout
    assert re.findall(r'seed "(.)", turn 1\), ([a-z ]+)', listed) == [
        ("c", "in progress"),
        ("b", "abandoned"),
        ("a", "abandoned"),
    ]
    assert "the maze, seed a" in listed
    assert "the maze, seed a" in underlock().stdout
    assert underlock("resume", "nothing").returncode == 2


def test_the_title_menu_brings_back_a_run_that_the_game_s_menu_abandoned():
    app = open_app("descent", "mine")
    pilot = Pilot(app)
    pilot.give(app.session.view.commands[0])
    old = app.session
    app.session = app.lobby.begin(app.lobby.following(old, same_seed=False), old)
    show_title(app)
    app.size = (80, 23)
    assert all(words in app.frame().text() for words in ("Saved runs", "Quit", app.screens[0].options()[0].about))
    for wanted in ("Saved runs", '"mine"'):
        menu = app.screens[-1]
        menu.index = next(at for at, option in enumerate(menu.options()) if wanted in option.label)
        assert wanted in app.frame().text()
        app.press("enter")
    assert (app.session.ticket, app.session.view) == (old.ticket, old.view)


def test_a_run_that_is_had_back_is_scored_once_on_its_own_board(home):
    parked("escape", 1, seed="1")
    back = finish(had_back(name_in(said(parked("escape", new=True)))))
    assert [(score.outcome, score.origin) for score in scores.history()[0]] == [("won", "chosen")]
    assert (back.epilogue.rank, list((home / "saves" / "abandoned").iterdir())) == ("Rank 1 of 1, chosen seeds", [])


def test_a_run_in_another_window_cannot_be_taken():
    lobby, session = sitting("maze", 1, seed="1")
    with pytest.raises(NoSuchChoice, match="another window"):
        had_back(session.ticket.id)
    lobby.close()
    assert had_back(session.ticket.id).view == session.view


def test_a_run_that_cannot_be_put_away_keeps_its_save(home, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    parked("maze", 3, seed="1")
    monkeypatch.setattr("underlock.storage.saved_runs.keep", full)
    assert "could not be put away" in said(parked("maze", seed="2", new=True))
    assert (standings(), saved_run(home, "maze").world.turn) == ([("1", True), ("2", True)], 3)
