"""The journal, and the line that a daily run gives to share."""

import re
import shutil
import time

import msgspec
from support.command_line import lines, underlock
from support.runs import commands_of, winning_seed
from support.sittings import sitting

from underlock import Captured, Met, make_bot
from underlock.play.lobby import Lobby, Request
from underlock.storage import scores


def test_it_tells_of_wins_builds_and_what_was_met_and_is_worked_out_again_if_lost(home):
    assert "Monsters met: 0 of" in underlock("journal").stdout
    seed = winning_seed("descent")
    underlock("descent", "--seed", seed, typed=lines(commands_of("descent", seed)))
    shown = underlock("journal").stdout
    assert re.search(r"Lamplighter +1 of 1 run: 1 at sentence 0", shown)
    assert re.search(r"Escaped. \d+ points.\n    With .* and ", shown)
    assert [int(count) > 0 for count in re.findall(r"met: (\d+) of", shown)][:4] == [True] * 4
    assert re.search(r"The last room: mastered. Found \d+, missed \d+, given by hints 0.", shown)
    shutil.rmtree(home / "journal")
    assert underlock("journal").stdout == shown


def test_the_streak_counts_days_in_a_row_and_today_can_wait():
    for ago in (1, 2, 4, 5, 6):
        day = time.strftime("%Y-%m-%d", time.gmtime(time.time() - ago * 86400))
        score = scores.Score(1, "descent", f"daily-{day}", "daily", None, "dead", "", 1, 1, 1, day, "Poacher")
        scores.record(f"run-{ago}", score)
    scores.record("retried", msgspec.structs.replace(score, seed="daily-x"))
    assert "5 finished. Streak: 2 days. Longest: 3 days." in underlock("journal").stdout


def test_the_daily_line_shows_each_floor_and_names_nothing():
    session, bot = Lobby(Request("descent", daily=True)).enter(), make_bot("random", 1)
    while not session.view.over:
        session.play(bot(session.view))
    session.rest()
    pattern = r"Underlock descent [-0-9]{10} \[[#+x.]{6}\] (escaped|fell), \d+ points, 0 hints"
    assert re.fullmatch(pattern, session.epilogue.share)


def test_it_has_the_caught_and_the_wards_lock_and_does_not_promise_a_habit_or_a_strength():
    _, session = sitting("descent", seed="1")
    events, bot = [], make_bot("careful", 1)
    while not session.view.over:
        events += session.play(bot(session.view) if session.view.hero.level < 2 else session.view.commands[0])
    session.rest()
    shown = underlock("journal", "--plain").stdout
    caught = {each.foe for each in events if isinstance(each, Captured)}
    assert caught - {each.foe for each in events if isinstance(each, Met)}
    for name in caught:
        assert re.search(rf"  {name}: Threat \d\. Base \d+ HP: .* It grows .* on floors whose census gives it", shown)
    assert re.search(r"Locks met: [1-9].*\n(  .*\n)*  wards: A dial", shown)
