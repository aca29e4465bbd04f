"""What cards, wares, lists and rules say, on the full screen and in plain mode alike."""

import pytest
from msgspec.structs import replace
from support.board import on_screen, press
from support.descent import descent_rules
from support.plain import typing
from support.second_release import kept_rules

from underlock import Buy, Choose, Go, observe, step
from underlock.core.engine import restore
from underlock.core.model.events import Captured, Fired
from underlock.core.model.state import Pending
from underlock.core.model.things import Ware
from underlock.narration.builds import glossary
from underlock.narration.help import more_rules
from underlock.narration.story import effect_text
from underlock.play.lobby import Lobby, Request
from underlock.play.played_game import PlayedGame
from underlock.storage.settings import tips_told
from underlock.storage.snapshot import Notes
from underlock.testing import relic, scene

RULES = descent_rules()
FINER = next(item for item in RULES.tools if item.replaces and item.tool.cooling > 1)
OTHERS = [item.name for item in RULES.tools if not item.replaces and item.name != FINER.replaces][:3]


def at_the_start(tools=OTHERS, **more):
    return scene("s n\nn >", "descent", tools=tools, gold=200, oil=20, **more).state


def changed(state, **changes):
    return restore(state.rules, replace(state.world, **changes))


def offered(state, item):
    return changed(state, phase="choice", choices=(Pending("reward", (item,)),))


@pytest.fixture(params=["screen", "plain"])
def read(request):
    """What is said of a state, as one line. The full screen needs a key to open a menu."""

    def words(state, *keys, typed=("",)):
        if request.param == "plain":
            return " ".join(" ".join(typing(PlayedGame(state, Notes()), *typed)).split())
        app = on_screen(state)
        app.size = (160, 50)
        return " ".join(press(app, *keys).replace("│", " ").split())

    return words


def test_a_finer_tool_is_an_upgrade_only_of_one_that_is_held(read):
    late, due = read(offered(at_the_start(), FINER)), read(offered(at_the_start([*OTHERS[:2], FINER.replaces]), FINER))
    assert ("upgrade" in late.lower(), "One of your tools must go" in late) == (False, True)
    assert ("upgrade" in due.lower(), "must go" in due) == (True, False)
    assert "must go" not in read(offered(at_the_start(OTHERS[:2]), FINER))


def test_a_ware_warns_of_full_slots(read):
    *held, new = RULES.instruments[:3]
    state = changed(at_the_start(instruments=[each.name for each in held]), stock=(Ware(FINER, 30), Ware(new, 30)))
    shop = read(state, "b")
    assert ("One of your tools must go" in shop, "One of your instruments must go" in shop) == (True, True)


def test_an_offer_is_shown_as_the_hero_would_have_it(read):
    state = at_the_start(OTHERS[:0], relics=relic("Fan", "When a tool starts to cool: +20 cooling."))
    taken = observe(step(offered(state, FINER), Choose(1))[0]).hero.tools[-1]
    assert taken.cooling > FINER.tool.cooling
    assert f"cools {taken.cooling}" in read(offered(state, FINER))
    assert f"cools {taken.cooling}" in read(changed(state, stock=(Ware(FINER, 30),)), "b")


def test_backing_out_of_a_purchase_refunds_it(read):
    state = changed(at_the_start(), stock=(Ware(FINER, 30),))
    paid = step(state, Buy(1))[0]
    assert "Get your 30 gold back" in read(paid)
    assert "the price is refunded. +30 gold" in read(paid, "4", "enter", typed=["4"])
    after = step(paid, Choose(4))[0].world
    assert (after.hero, after.stock) == (state.world.hero, state.world.stock)


def test_a_purchase_is_final_in_the_second_release_s_rules():
    assert not kept_rules().options.builds.refunds


def test_like_things_are_sold_from_one_row(read):
    shop = read(changed(at_the_start(pack=["Health Potion"] * 4), stock=(Ware(FINER, 30),)), "b")
    assert (shop.count("Sell Health Potion"), "(have 4)" in shop) == (1, True)


def test_the_travel_list_leads_with_the_room_s_name(read):
    state = step(at_the_start(), Go("east"))[0]
    assert "A1 Shop" in read(state, "g", typed=["travel", "1"])


def test_no_room_has_the_name_of_a_monster_or_a_thing():
    things = (*RULES.monsters, *RULES.tools, *RULES.relics, *RULES.instruments)
    assert not {kind.name for kind in RULES.kinds} & {thing.name for thing in things}


def test_the_rules_give_their_limits():
    options, rules = replace(RULES.options, most_stored=7), " ".join(more_rules(RULES))
    assert "at most 7" in glossary(["Store 2."], options)[0]
    assert "not doubled" in glossary(["Your next hit does double."], options)[0]
    assert all(words in rules for words in ("first monster of threat 3", "ignores the floor's hearing", "not doubled"))
    assert effect_text(Fired("Bellows", "burn", 2, ""), options) == "Bellows: its burn rises by 2."


def test_no_tip_teaches_what_has_just_been_done():
    lobby = Lobby(Request("descent", "1", new=True))
    session = lobby.enter()
    assert "catch" not in tips_told()
    session.tell((Captured("Mite", 1),))
    assert "catch" in tips_told()
    assert not any(line.text.startswith("Tip: Name") for entry in session.log for line in entry)
    lobby.close()
