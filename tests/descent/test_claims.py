"""What a card, the help and the forecast say is what play then does."""

import random
from functools import cache

import pytest
from msgspec.structs import replace
from support.command_line import frames
from support.descent import descent_rules, facing, opening, outfitted, with_hero
from support.runs import of_type
from support.second_release import kept_rules
from support.sweeps import sized
from support.thorough import Step, whole_run

from underlock import (
    HEROES,
    Advised,
    Ambush,
    Attacked,
    Card,
    Fired,
    Go,
    Interrupted,
    Slew,
    forecast,
    imagine,
    observe,
    parse_command,
    step,
)
from underlock.cli.json_view import frame
from underlock.core.doors import DOOR_KINDS
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.engine import restore
from underlock.narration.builds import foe_rules
from underlock.narration.cards import card_synergy
from underlock.narration.choices import all_choices, terms
from underlock.narration.doors import looks_of
from underlock.testing import Game, door, item, monster, relic, room, scene
from underlock.testing.props import Content

RULES = descent_rules()
THINGS = {thing.name: thing for thing in (*RULES.tools, *RULES.relics)}
FLEE = parse_command("flee")


def holding(state, names, **changes):
    """Magic Missile, which has no effects, fills the slots of the tools that are not held."""
    tools = [name if name in THINGS and THINGS[name].tool else "Magic Missile" for name in names]
    relics = [name for name in names if name in THINGS and not THINGS[name].tool]
    return outfitted(state, [*tools, "Magic Missile"], relics, **changes)


def claim(card, held, hero=HEROES[0]):
    view = observe(holding(before_a_fight(hero, RULES.monsters[0].name), [held]))
    return held in card_synergy(view, Card("relic", card, "", THINGS[card]))


def kept_claim(card, held):
    """With release 2's relics, whose numbers never change."""
    view, item = scene("@", kept_rules(), relics=held).view, relic(card).made(Content(kept_rules()))
    return held in card_synergy(view, Card("relic", card, "", item))


@cache
def before_a_fight(hero, name):
    """Dealing a first floor takes longer than a fight, so each scene is given the same one."""
    rules = descent_rules(hero)
    return scene("@-m", replace(rules, dealt=(opening(rules).dealt,)), seed=1, m=monster(name)).state


def events_of(each, trigger):
    """A proof is looked for only if some effect waits for one."""
    if not trigger.startswith("proved") or not isinstance(each.command, Go | Ambush):
        return each.events
    waiting = relic("Cap", f"When {TRIGGERS[trigger].phrase}: store 1.").made(Content(RULES))
    return step(with_hero(each.before, relics=(waiting,)), each.command)[1]


@cache
def errands(hero):
    """For each trigger that follows a command, a state and a command that fire it."""
    rules, steps = descent_rules(hero), list(whole_run(HEROES[0], 0))
    for game, command in [
        (scene("@Dn", rules, D=door("pins", force=4)).play("east"), "force"),
        (scene("@-n", rules, hp=5, pack=[item("Health Potion")]), "drink"),
        (scene("@-a", rules, a=room("Hoard", loot_gives="1 hp")).play("east"), "loot"),
        (scene("@-n", rules), "ambush east 1"),
    ]:
        steps.append(Step(game.state, parse_command(command), *step(game.state, command)))
    found = {}
    for name, trigger in TRIGGERS.items():
        if trigger.event:
            each = next(each for each in steps if any(map(trigger.event, events_of(each, name))))
            dealt = replace(each.before.rules, options=rules.options, dealt=tuple(filter(None, [each.after.dealt])))
            found[name] = with_hero(restore(dealt, each.before.world), hp=10, stored=0), each.command
    return found


def effects_of(names, hero):
    things = [THINGS[name].tool or THINGS[name] for name in names if name in THINGS]
    return [effect for thing in (*things, *descent_rules(hero).options.traits) for effect in thing.effects]


def done_by(taker, names, hero, seed, wanted):
    """How much the taker's effects do in the errands that fire the wanted effects, and then in two fights.

    The fights begin close to any oil or gold that those wait for, with what the errands added.
    """
    dice, events, stored = random.Random(seed), [], 0
    edges = [each.number for effect in wanted for each in effect.conditions if each.test in ("much_oil", "rich")]
    oil, gold = (dice.choice(edges or [9]) + dice.randint(-2, 2) for _ in range(2))
    for trigger in sorted({effect.when for effect in wanted} & set(errands(hero))):
        if dice.random() < 0.8:
            state, command = errands(hero)[trigger]
            (after, happened), (bare, _) = (step(holding(state, each), command) for each in (names, [""] * 2))
            was, plain = after.world.hero, bare.world.hero
            oil, gold, stored = oil + was.oil - plain.oil, gold + was.gold - plain.gold, stored + was.stored
            events += happened
    for _ in range(2):
        foe, hp = dice.choice(RULES.monsters[: dice.choice((4, 99))]), dice.randint(2, 20)
        state = before_a_fight(hero, foe.name)
        start, lair = state.world.rooms
        world = replace(state.world, rooms=(start, replace(lair, foe=replace(lair.foe, hp=hp))))
        state = holding(restore(state.rules, world), names, hp=20, oil=max(0, oil), gold=gold, stored=stored)
        state, happened = step(state, parse_command(dice.choice(("east", f"ambush east {foe.threat}"))))
        events += happened
        for command in dice.choices(("sword", "use 1", "use 2", "use 3"), k=6):
            state, happened = step(state, parse_command(command))
            events += happened
        oil, gold, stored = state.world.hero.oil, state.world.hero.gold, state.world.hero.stored
    return sum(event.amount for event in events if isinstance(event, Fired) and event.source == taker)


def helps(giver, taker, hero, seed):
    wanted = effects_of([giver, taker], hero)
    with_it = done_by(taker, [taker, giver], hero, seed, wanted)
    return with_it and with_it > done_by(taker, [taker, ""], hero, seed, wanted)


def test_every_works_with_is_borne_out_by_play():
    names = list(THINGS)
    pairs = [(a, b, HEROES[0]) for n, a in enumerate(names) for b in names[:n] if claim(a, b)]
    assert len(pairs) > 70
    assert all(claim(b, a) for a, b, _ in pairs)
    for a, b, hero in pairs[:: sized(4, 1)]:
        assert any(helps(a, b, hero, seed) or helps(b, a, hero, seed) for seed in range(400)), (a, b)


@pytest.mark.parametrize("hero", HEROES)
def test_every_claim_about_a_heros_own_rule_is_borne_out_by_play(hero):
    def is_helped(name, seed):
        other, wanted = "Poacher" if hero != "Poacher" else "Bellringer", effects_of([name], hero)
        return done_by(name, [name, ""], hero, seed, wanted) > done_by(name, [name, ""], other, seed, wanted)

    for name in [name for name in THINGS if claim(name, hero, hero)][:: sized(3, 1)]:
        assert any(helps(name, hero, hero, seed) or is_helped(name, seed) for seed in range(400)), name


@pytest.mark.parametrize(
    "pair",
    [("Flint Edge", "Poker"), ("Flint Edge", "Smoke Hood"), ("Tin Hat", "Pot Lid"), ("Coiled Spring", "Ratchet")],
)
def test_things_whose_words_fit_but_whose_timing_or_amounts_do_not_make_no_claim(pair):
    assert not kept_claim(*pair)


def test_a_monster_slain_by_its_last_point_of_burn_warms_the_hearth_brick():
    brick = relic("Brick", "When it falls, if it is burning or its burn slew it: heal 2.")
    game = scene("@ m", kept_rules(), hp=10, oil=5, relics=["Flint Edge", brick], m=monster(hp=4))
    after = game.play("east sword")
    assert (len(of_type(after, Slew)), after.view.hero.hp, claim("Flint Edge", "Hearth Brick")) == (1, 12, True)


@pytest.mark.parametrize("relics", [[], ["Can Opener"]])
def test_the_help_on_every_move_of_every_monster_is_what_the_round_does(relics):
    checked = 0
    for each in (monsters := RULES.monsters[:: sized(3 if relics else 1, 1)]):
        game = Game(facing(each.name, tools=["Thunderclap"], relics=relics, bonus_hp=900, hp=900))
        while foe := game.view.foe:
            game = Game(with_hero(game.state, cooling=(), oil=9))
            move, struck, clapped = foe.moves[0], game.play("sword"), game.play("use 1")
            said = dict(foe_rules(game.view, foe)).get(move.name.capitalize(), "")
            assert ("divided" in said) == of_type(struck, Attacked)[0].guarded
            if of_type(struck, Slew):
                steadfast = any(trait.name == "Steadfast" for trait in foe.traits)
                assert ("your weapon cancels it" in said) == (move.fragile and not steadfast)
            else:
                assert ("your weapon cancels it" in said) == bool(of_type(struck, Interrupted))
            if move.readies and clapped.view.foe:
                assert ("cancels the next move" in said) == bool(of_type(clapped, Interrupted))
            game, checked = struck, checked + 1
    assert checked > 300 * len(monsters) / len(RULES.monsters)


def test_the_help_names_what_overrules_a_move():
    view = observe(facing("Hollow Bishop"))
    assert dict(foe_rules(view, view.foe))["Chant"] == "with Steadfast, it cannot be stopped."


def test_the_delve_does_not_say_that_a_guard_blunts_a_sword_that_pierces():
    def screen(*pack):
        return scene("@ m", "delve", pack=pack, m=monster(pattern="guard 2")).play("east").screen()

    assert ("blunts" in screen(), "blunts" in screen(item("Can Opener"))) == (True, False)


def test_running_from_an_ambush_says_that_the_ambush_is_lost():
    game = scene("@ 2", "descent", relics=["Chalk Outline"])
    ambushed, met = game.play("ambush east 2"), game.play("east")
    assert (forecast(ambushed.view, FLEE).forfeits, forecast(met.view, FLEE).forfeits) == (("ambush", "bruise"), ())
    assert frame(ambushed.view, ())["forecasts"]["flee"]["forfeits"] == ("ambush", "bruise")
    assert ("Run (ambush lost)" in ambushed.screen(), "ambush lost" in met.screen()) == (True, False)
    assert "Your ambush is lost" in terms(all_choices(ambushed.view)[-1])
    back = ambushed.play("flee east").view.foe.status
    assert (back.stunned, back.mark) == (False, 0)


@pytest.mark.parametrize(
    ("effect", "lives"),
    [
        ("When you would die: this breaks and you rise with 10 HP.", True),
        ("When you would die, if you have 99 gold or more: this breaks and you rise with 10 HP.", False),
        ("When you would die: gain 1 gold.", False),
    ],
)
def test_a_step_into_the_turnkey_is_fatal_exactly_when_no_relic_will_undo_it(effect, lives):
    game = scene("@-n-n", "descent", hp=2, oil=1, relics=[relic("Charm", effect)]).play("east")
    assert forecast(game.view, parse_command("west")).fatal != lives
    assert (game.play("west").view.phase == "dead") != lives


@pytest.mark.parametrize("kind", DOOR_KINDS)
def test_a_hint_at_any_lock_holds_the_advice(kind):
    game = scene("@Dn", "descent", D=door(kind)).play("east")
    advice, hinted = " ".join(looks_of(kind).advice(game.view.door)), game.play("hint")
    assert of_type(hinted, Advised) == [Advised(advice)]
    assert advice.endswith(".")
    assert (frame(game.view, ())["door"]["advice"], frame(hinted.view, ())["door"]["advice"]) == (None, advice)


def test_the_advice_over_json_opens_the_lock(tmp_path):
    (tmp_path / "Escape.txt").write_text("[Cell]\ndoor: pins 2\n[Yard]\nexit: Out.")
    first, hinted = frames("escape", ["hint"], "--pack", tmp_path, "--seed", 1)
    order = hinted["events"][0]["text"].rpartition(": ")[2].rstrip(".").replace(",", "")
    option = first["door"]["options"].index(order) + 1
    assert frames("escape", [f"try {option}"], "--pack", tmp_path, "--seed", 1)[-1]["phase"] == "won"


def test_the_tumblers_to_come_are_neither_in_the_view_nor_kept_by_imagine():
    state = facing("Great Tumbler")
    assert observe(state).foe.status.tumblers == ((0, 0, 1, 1), ())
    status = frame(observe(state), ())["foe"]["status"]
    assert (status["tumblers"], status["settings_left"]) == (((0, 0, 1, 1),), 1)
    real = scene("@ m", "descent", m=monster("Great Tumbler")).play("east").state
    imagined = [imagine(real, seed) for seed in range(8)]
    assert all(observe(each) == observe(real) for each in imagined)
    assert len({each.world.rooms[each.world.here].foe.status.tumblers[1:] for each in imagined}) > 4
