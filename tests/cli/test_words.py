"""Each word has one meaning, the help is true of the floor, and each rule is taught once."""

import re

import pytest
from msgspec.structs import replace
from support.hunted import boss_room, clear_all_but_the_boss, enter, hunted, settle
from support.plain import in_hand, typing

from underlock import HEARINGS, load_rules, make_bot, new_game, observe, step
from underlock.core.effects.actions import ACTIONS
from underlock.core.model import events as e
from underlock.core.model.view import TurnkeyView
from underlock.narration.builds import WORDS, glossary, statuses
from underlock.narration.floor import turnkey_sentence
from underlock.narration.help import more_rules, rules_at_hand, rules_in_brief
from underlock.narration.story import REFUSALS, narrate
from underlock.narration.tips import next_tip
from underlock.ui.screens.about import about_options

# Each is a word in the sense that it must not have.
SECOND_MEANINGS = {
    "a mark is the pencil's": r"\bmarks? \d+\b(?! of)|mark it by|mark is added",
    "the Turnkey grabs": r"Turnkey[^.]*\b(catch|caught)|caught you|[Bb]eing caught",
    "a guard is the boss's": r"off guard",
    "a monster burns, and oil is spent": r"\b[Bb]urn(s|t|ing)? (\w+ ){0,2}oil",
    "the descent has floors": r"\b[Ll]evel \d|level up",
    "the way out is the stair": r"\bway on\b",
}


def second_meanings_in(text):
    return {name: found[0] for name, pattern in SECOND_MEANINGS.items() if (found := re.search(pattern, text))}


def walk_with_tips(rules, seed):
    """Each view of a careful run, its events, and the tip that followed."""
    (state, events), bot, told = new_game(rules, seed), make_bot("careful", seed), set()
    while True:
        view = observe(state)
        tip = next_tip(view, told, events)
        told |= {tip[0]} if tip else set()
        yield view, events, tip
        if view.over:
            return
        state, events = step(state, bot(view))


@pytest.fixture(scope="module")
def run():
    return list(walk_with_tips(hunted(floors=2, boss=2), 1))


def test_a_played_floor_and_its_help_keep_the_chief_words_apart():
    game = in_hand(hunted(floors=2), 1)
    said = "".join(typing(game, "map", "help", "rules", "census", "listen")) + clear_all_but_the_boss(game)
    said += enter(game, boss_room(game)) + "".join(typing(game, "help", "rules")) + settle(game)
    for kind in game.rules.kinds:  # a joke may use a word as it likes
        said = said.replace(kind.text, "")
    assert all(word in said for word in ("marked", "caught", "guard", "ward", "Floor 1"))
    assert not second_meanings_in(said)


def test_the_log_the_statuses_and_the_tips_keep_the_chief_words_apart(run):
    view = next(view for view, _, _ in run if view.foe)
    foe = replace(view.foe, off_guard=True, status=replace(view.foe.status, mark=3, burn=2))
    shown = dict(statuses(replace(view, foe=foe)))
    fired = [e.Fired("Relic", name, 2, verb.phrase.format(n=2, unit="HP")) for name, verb in ACTIONS.items()]
    rare = (e.Caught(4), e.Hunted(True), e.Met("Mite", "", True), e.Attacked("Mite", "sword", 2, False, True, "Pole"))
    events = (*fired, *rare, e.Arrived(2, "Pit", ""), e.Drank(3, True))
    said = [
        *(line.text for line in narrate(events, view.stats.options)),
        *(f"{label} {text}" for label, text in shown.items()),
        *(tip[1] for _, _, tip in run if tip and not tip[0].startswith("hero")),
        turnkey_sentence(replace(view, turnkey=TurnkeyView(view.at, view.at, 4))),
        *REFUSALS.values(),
        *WORDS.values(),
    ]
    assert {"bruise 3", "burn 2", "distracted"} <= set(shown)
    assert not second_meanings_in("\n".join(said))


def test_no_offer_of_a_room_uses_a_word_of_the_rules():
    kinds = [kind for kind in load_rules("descent").kinds if kind.place != "note"]  # a floor with wards has no notes
    offers = [offer for kind in kinds for offer in (kind.loot, kind.interact) if offer]
    taken = r"\b(marks?|catch|guards?|wards?|burn|call|store|level|bruise|ambush|listen)\b"
    assert len(offers) > 20
    assert [offer.label for offer in offers if re.search(taken, offer.label, re.I)] == []


def test_oil_that_burns_is_not_explained_as_a_fire():
    options = load_rules("descent").options
    assert glossary(["Your tools burn no oil."], options) == []
    assert len(glossary(["It burns for 2. Gain 1 oil.", "Bruise it by 2."], options)) == 2


def help_of(game):
    return " ".join([*rules_in_brief(game.rules, game.view), *more_rules(game.rules, game.view)])


def test_the_help_has_no_rule_that_the_floor_lacks():
    warded, old = (help_of(in_hand(hunted(wards=wards), 1)) for wards in (True, False))
    new_rules = ("Wards are heard", "roll call", "Its guards", "first round", "is caught", "vault's lock costs oil")
    assert [rule for rule in new_rules if rule not in warded] == []
    assert [rule for rule in new_rules if rule in old] == []
    assert "waits in its lair" in old
    assert not re.search(r"\b(lair|notes?|three (locks|doors)|parry|chant|wind up)\b", warded)
    assert "Your hit does double against its gloat or its lunge, unless" in warded
    assert "boss" not in help_of(in_hand(hunted(floors=3, boss=3), 1))


def test_the_help_gives_this_run_s_sentence_and_this_monster_s_rules():
    game = in_hand(hunted(sentence=2), 1)
    assert len(game.view.hero.hardships) == 2
    for said in (help_of(game), typing(game, "help")[0]):
        assert all(f"{trait.name}: {trait.text}" in said for trait in game.view.hero.hardships)
        assert "Against the" not in said
    game = in_hand(hunted(), 1)
    clear_all_but_the_boss(game)
    enter(game, boss_room(game))
    for said in (help_of(game), typing(game, "help")[0]):
        assert re.search("Against the Governor.*First round: it loses at most", said, re.S)
        assert "Sentence" not in said


def test_each_rule_is_taught_once_and_in_two_rows(run):
    tips = [tip for _, _, tip in run if tip]
    names = [name for name, _ in tips]
    instrument = f"instrument {run[0][0].hero.instruments[0].name}"
    wanted = {
        "hearing around",
        instrument,
        "catch",
        "wards",
        "roll call",
        "dials",
        "boss ahead",
        "hunt",
        "guards",
        "shop",
    }
    assert wanted - set(names) == set()
    assert len(set(names)) == len(names)
    assert [text for name, text in tips if len(text) > 150 and not name.startswith("hero")] == []


def test_a_new_hearing_is_taught_at_the_first_step_and_a_boss_s_own_voice_when_it_is_hunted(run):
    view = next(view for view, _, _ in run if view.hero.level == 2 and view.phase == "explore")
    knight = load_rules("puzzle", hearing="knight").stages[0].hearing
    assert next_tip(replace(view, floor=replace(view.floor, hears=knight)), ()) == (
        "hearing knight",
        f"Tip: {knight.trick}",
    )
    census = tuple(replace(line, voice=7) if line.is_boss else line for line in view.census)
    loud, tips = replace(view, census=census, floor=replace(view.floor, voices=(0, 1, 2, 3, 7))), {}
    while tip := next_tip(loud, tips):
        tips[tip[0]] = tip[1]
    assert "a 4 adds 7" in tips["boss voice"]


def test_in_a_fight_the_first_page_of_help_and_the_questions_are_about_the_monster_as_it_is():
    game = in_hand(hunted(), 1)
    assert "Wards and the roll call" in [option.label for option in about_options(game.view)]
    clear_all_but_the_boss(game)
    enter(game, boss_room(game))
    assert re.match("Against the Governor.*First round", " ".join(rules_at_hand(game.rules, game.view)))
    assert "before you name it" not in " ".join(option.about for option in about_options(game.view))


def test_no_tip_follows_a_right_name(run):
    named = [tip for _, events, tip in run if any(isinstance(each, e.Ambushed) and not each.oil for each in events)]
    assert named
    assert not any(named)
    view, events, _ = next(turn for turn in run if turn[0].foe and turn[0].foe.status.stunned)
    assert next_tip(view, (), events) is None
    assert next_tip(view, ())[0] == "first round"


@pytest.mark.parametrize("hearing", HEARINGS)
def test_every_hearing_s_trick_fits_a_tip(hearing):
    trick = load_rules("puzzle", hearing=hearing).stages[0].hearing.trick
    assert trick
    assert len(f"Tip: {trick}") <= 150
