"""What the review blames and credits, in scenes that are small enough to read."""

import pytest
from support.command_line import underlock
from support.sittings import sitting
from support.warded import warded

from underlock import Go, make_bot, parse_command
from underlock.core.knowledge.hints import next_hint
from underlock.core.knowledge.review.guesses import guesses
from underlock.core.knowledge.review.moments import moments
from underlock.core.knowledge.review.namings import Tally, judge_namings
from underlock.core.knowledge.review.record import Record
from underlock.core.observe import observe
from underlock.core.space import toward
from underlock.narration.moments import guess_lines, tell
from underlock.narration.techniques import called
from underlock.play.playback import Playback, open_run
from underlock.play.played_game import PlayedGame
from underlock.play.review import Review
from underlock.storage.snapshot import Notes
from underlock.testing import monster, scene


def record_of(game, *words):
    hand, views, commands, events = PlayedGame(game.state, Notes()), [observe(game.state)], [], []
    for word in words:
        commands.append(parse_command(word))
        events.append(hand.play(commands[-1]))
        assert hand.view is not views[-1], word
        views.append(hand.view)
    return Record(views, commands, events)


def told(record):
    return [tell(each, record.views[each.turn]) for each in moments(record, judge_namings(record))]


def den(blow, hp=30):
    """The Ogre at B1 can be proved from A1. It strikes once, and so does the Rat beyond it."""
    ogre = monster("Ogre", threat=2, hp=11, pattern=f"strike {blow}")
    rat = monster("Rat", threat=1, hp=11, pattern="strike 3")
    return scene("@ o r n [0] >", warded(), hp=hp, tools=[], o=ogre, r=rat)


def fought(game, *ways):
    words = []
    for way in ways:
        words.append(way)
        while game.play(words).view.foe and not game.play(words).view.over:
            words.append("sword")
    return record_of(game, *words)


def test_a_death_at_the_last_gasp_is_blamed_on_what_took_the_health():
    rounds = len(fought(den(1), "east").commands) - 2
    record = fought(den(29 // rounds, hp=29 // rounds * rounds + 1), "east", "east")
    first, *rest = told(record)
    assert record.views[-1].phase == "dead"
    assert first.title == "You walked into a 2 at B1"
    assert "You were down to 1 HP when you met the Rat, which killed you." in first.lead[1]
    assert "You walked into a 1 at C1" in [each.title for each in rest]


def test_every_step_without_a_proof_is_counted_whether_or_not_it_hurt():
    def lines(*words, **given):
        record = record_of(scene("@ n n\n1 n n\nn 1 1", warded(), **given), *words)
        return guess_lines(list(guesses(record, judge_namings(record))))

    assert lines("east") == lines("east", oil=0) == ["Blind steps, with no proof and no name: B1 on floor 1."]
    assert lines("ambush south 1") == ["Lucky guesses, right with no proof: A2 on floor 1."]
    assert lines("ambush east 1") == ["Wrong guesses: B1 on floor 1."]
    proved = record_of(den(1), "ambush east 2")
    assert list(guesses(proved, judge_namings(proved))) == []


def provably_clear():
    """A run in hand, beside a room that is clear by a proof and not by the map."""
    for seed in range(40):
        lobby, session = sitting("descent", seed=str(seed), new=True)
        bot = make_bot("careful", 1)
        while (view := session.view).hero.level == 1 and not view.over:
            proof = next_hint(view, {}).proof if view.phase == "explore" else None
            ways = [way for way in view.room.ways if proof and way.to == proof.at and not way.door]
            if ways and proof.steps and proof.threats == (0,) and view.hero.oil:
                return session, proof, Go(ways[0].direction)
            session.play(bot(view))
        session.close(), lobby.close()
    raise AssertionError


@pytest.mark.parametrize("deed", ["walks in", "marks it", "takes a hint"])
def test_a_clear_room_is_credited_only_if_it_was_marked_and_a_hint_keeps_its_name(home, deed):
    def total():
        return sum(Review(open_run(home / "saves" / "descent.json")).techniques.values(), Tally())

    session, proof, command = provably_clear()
    assert toward(session.view.at, command.direction) == proof.at
    before = total()
    if deed == "takes a hint":
        session.count_hint(proof.at, "what if")
    if deed != "walks in":
        session.pencil(proof.at, 0)
    session.play(command)
    assert (total().found > before.found, total().hinted) == (deed == "marks it", deed == "takes a hint")
    said = underlock("review", home / "saves" / "descent.json").stdout
    assert ("Given by hints: what if (1)." in said) == (deed == "takes a hint")


def test_a_proof_is_called_by_every_technique_that_its_steps_then_show():
    mixed = 0
    for seed in range(4):
        lobby, session = sitting("descent", 60, seed=str(seed), new=True)
        session.close(), lobby.close()
        for telling in Review(Playback(session.replay())).tellings:
            names = {called(step.technique) for step in telling.proof.steps} if telling.proof else set()
            assert all(name in " ".join(telling.lead) for name in names)
            mixed += len(names) > 1
    assert mixed
