"""An effect works on what has it or is refused, and a lesson's map keeps the game's promises."""

import random
from functools import cache

import pytest
from msgspec.structs import replace
from support.command_line import write_pack
from support.descent import descent_rules, facing, with_hero

from underlock import Fired, PackError, Trait, load_rules, observe, step
from underlock.content.descent.lessons import read_lessons
from underlock.content.pack import Pack
from underlock.core.effects.owners import why_idle
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.effects.wording import parse_effects
from underlock.core.engine import restore
from underlock.testing import door, monster, relic, scene

RISE = "When you would die: this breaks and you rise with 10 HP."


@pytest.mark.parametrize(
    ("file", "effect", "said"),
    [
        *((file, RISE, "Only a relic can break") for file in ("Heroes", "Sentences")),
        *((file, RISE, "would never happen") for file in ("Tools", "Traits")),
        ("Heroes", "When you would die: heal 10.", "cannot undo a death"),
        ("Relics", "When you hit: this breaks and you rise with 10 HP.", "needs"),
        ("Relics", "When you would die: this breaks and you rise with 0 HP.", "at least 1 HP"),
        ("Tools", "When a floor begins: heal 1.", "A tool acts only in the round"),
        ("Tools", "When you hit: deal 1.", "never attacks or hits"),
        ("Tools", "If you use your weapon: deal 1.", "never true on a tool"),
        ("Traits", "+5 max HP.", "A monster's trait acts only in a fight"),
        ("Traits", "When a monster is placed: +2 HP for it.", "A monster's trait acts only in a fight"),
        ("Relics", "When its blow hurts you: cancel its move.", "too late"),
        ("Relics", "When it falls: mark it 2.", "too late"),
        ("Sentences", "When a monster is placed: double HP for it.", "Add to the number"),
        ("Sentences", "When a monster readies a blow, if the monster is magical: +1 harm.", "never true"),
        ("Relics", "When a monster announces a blow, if its threat is 2 or more: -9 per cent.", "never true"),
    ],
)
def test_an_effect_that_could_not_do_what_it_says_is_refused_at_its_line(tmp_path, file, effect, said):
    write_pack(tmp_path / "descent", **{file: f"[Odd]\n\neffect: {effect}"})
    with pytest.raises(PackError) as raised:
        load_rules("descent", tmp_path)
    (error,) = raised.value.errors
    assert (error.file, error.line, said in error.message) == (f"descent/{file}.txt", 3, True)


def test_a_relic_of_the_delve_cannot_wait_for_what_only_the_descent_has(tmp_path):
    with pytest.raises(PackError, match="Only in the descent"):
        load_rules("delve", write_pack(tmp_path, Relics="[Odd]\neffect: When you ambush a monster: deal 1."))


@pytest.mark.parametrize(
    ("lines", "said"),
    [("traits: Locked", "needs a line"), ("phase 2 at: 3\nphase 2 traits: Loud", "acts as a fight begins")],
)
def test_a_monster_cannot_have_a_trait_that_would_never_act(tmp_path, lines, said):
    write_pack(tmp_path / "descent", Traits="[Loud]\neffect: When you first meet a monster: its blows grow by 1.")
    write_pack(tmp_path / "descent", Bestiary=f"[Odd]\n{lines}")
    with pytest.raises(PackError, match=said):
        load_rules("descent", tmp_path)


@cache
def start_of(name):
    relics = ["Debt Book", "Flint Edge", "Ball and Chain"]
    return facing(name, tools=["Thunderclap", "Buckler"], relics=relics, bonus_hp=400, hp=400, oil=99)


@pytest.mark.parametrize("owner", ["tool", "trait"])
def test_every_trigger_of_a_round_that_a_tool_or_a_trait_may_have_does_fire(owner):
    sentences = [f"When {each.phrase}: gain 1 gold." for each in TRIGGERS.values() if "round" in each.context]
    effects = [effect for text in sentences for effect in parse_effects(text) if not why_idle(effect, owner)]
    waiting, dice = {effect.when: effect for effect in effects}, random.Random(1)
    assert len(waiting) > 11
    for when, effect in waiting.items():
        fights = (with_probe(name, owner, effect) for name in ["Night Cook", "Warden", "Great Tumbler"] * 9)
        assert any(fires(state, dice) for state in fights), when


def with_probe(name, owner, effect):
    state = start_of(name)
    if owner == "tool":
        clap, buckler = state.world.hero.tools
        probes = [replace(t, name="Probe", low=2, high=2, effects=(*t.effects, effect)) for t in (clap, buckler)]
        return with_hero(state, tools=(*probes, replace(probes[0], cancels=False)))
    probe = Trait("Probe", "", (effect,))
    monsters = tuple(replace(each, traits=(*each.traits, probe)) for each in state.rules.monsters)
    return restore(replace(state.rules, monsters=monsters), state.world)


def fires(state, dice):
    while observe(state).foe:
        state, events = step(state, dice.choice([c for c in observe(state).commands if str(c) != "flee"]))
        if any(isinstance(e, Fired) and (e.source, e.action) == ("Probe", "gain_gold") for e in events):
            return True
    return False


@pytest.mark.parametrize("does", ["deal 2", "lose 9 HP", "it heals 1, and heal 1", "it burns 1 per point of its blow"])
def test_a_blow_that_is_stored_outside_a_fight_sets_off_nothing_that_needs_one(does):
    relics = [relic("Bar", "When a door gives way to force: store 7."), relic("Odd", f"When you store a blow: {does}.")]
    forced = scene("@Dn", "descent", relics=relics, D=door("pins", force=4)).play("east force")
    plain = scene("@Dn", "descent", relics=relics[:1], D=door("pins", force=4)).play("east force")
    assert forced.view.hero.stored == 7
    assert forced.view.hero.hp == plain.view.hero.hp + ("heal 1" in does)


def test_a_relic_that_acts_at_every_attack_says_so():
    game = scene("@ m", descent_rules(), relics=[relic("Odd", "When you use it: deal 2.")], m=monster(hp=30), oil=5)
    assert game.view.hero.relics[0].text == "When you use your weapon or a tool: deal 2."
    assert parse_effects(game.view.hero.relics[0].text) == game.view.hero.relics[0].effects
    assert game.play("east sword").view.foe.hp == 30 - 3 - 2


@pytest.mark.parametrize(
    ("drawing", "more", "said"),
    [
        ("@-.-2->", "habits: yes", "breaks the habit of the Bad Vintage"),
        ("@-.-2 >", "", "no way from the @ to the >"),
        ("@-2 .\n  |\n  |.-.->", "", "no way from the @ to the >"),
        ("@-.=2->", "", "between two rooms"),
        ("@-.D2->", "", "needs a line"),
        ("@-.-2->", "", None),
        (". . . .\n  |\n  |@-.-2->\n  |\n  |. . . .", "habits: yes", None),
    ],
)
def test_a_lessons_map_keeps_to_its_habits_and_has_a_way_out(tmp_path, drawing, more, said):
    write_pack(tmp_path / "descent", Lessons=f"[One]\nmonsters: Bad Vintage\n{more}\nmap:\n  |{drawing}")
    pack = Pack(tmp_path)
    read_lessons(pack)
    assert [(error.line, said in error.message) for error in pack.report.errors] == [(4, True)] * bool(said)
