"""A hero can wear only so many relics."""

import pytest
from support.runs import of_type

from underlock import Choose, Chose, dump_state, forecast, load_rules, load_state, make_bot, observe
from underlock.core.model.view import Card
from underlock.narration.cards import card_lines
from underlock.testing import monster, relic, scene, tool

CHARMS = [relic(f"Charm {n}", f"When you catch a monster: gain {n} gold.") for n in range(1, 10)]
SLOTS = load_rules("descent").options.builds.relic_slots


def offered(worn, prize=CHARMS[-1]):
    """The hero has just found the prize."""
    return scene("s p n >", "descent", relics=worn, p=prize).play("east")


def names(game):
    return [each.name for each in game.view.hero.relics]


def test_a_relic_is_worn_while_there_is_room():
    game = offered(CHARMS[: SLOTS - 1])
    assert (game.view.phase, len(names(game)), game.view.hero.relic_slots) == ("explore", SLOTS, SLOTS)
    assert f"{SLOTS} of {SLOTS} relics" in game.screen()


def test_with_no_room_one_is_given_up_or_the_new_one_is_declined():
    game = offered(CHARMS[:SLOTS])
    assert [card.name for card in game.view.choice.options] == [*names(game), "Decline"]
    swapped, declined = game.play(Choose(2)), game.play(Choose(SLOTS + 1))
    assert names(swapped) == [name for name in names(game) if name != "Charm 2"] + ["Charm 9"]
    assert of_type(swapped, Chose) == [Chose("swap", "Charm 2")]
    assert (names(declined), declined.view.hero.gold > game.view.hero.gold) == (names(game), True)
    assert observe(load_state(dump_state(game.state))) == game.view


@pytest.mark.parametrize("count", [SLOTS, 8])
def test_the_swap_shows_every_relic_and_the_new_one_in_the_smallest_window(count):
    screen = offered(CHARMS[:count]).screen()
    assert all(f"{n} Charm {n}" in screen for n in range(1, count + 1))
    assert "New: Charm 9" in screen
    assert f"{count + 1} Decline" in screen


@pytest.mark.parametrize(("change", "lost"), [(-5, 0), (5, 5)])
def test_giving_up_a_relic_never_heals(change, lost):
    game = offered([relic("Weight", f"{change:+} max HP."), *CHARMS[: SLOTS - 1]])
    before, after = game.view.hero, game.play(Choose(1)).view.hero
    assert (after.max_hp, after.hp) == (before.max_hp - change, before.hp - lost)
    assert (forecast(game.view, Choose(1)).hp, "would lose 5 HP" in game.screen()) == (lost, bool(lost))


@pytest.mark.parametrize("old", [-4, 0, 6])
@pytest.mark.parametrize("new", [-3, 2])
def test_the_forecast_of_a_swap_is_what_it_costs(old, new):
    worn = relic("Old", f"{old:+} max HP.") if old else CHARMS[-2]
    game = offered([worn, *CHARMS[: SLOTS - 1]], relic("New", f"{new:+} max HP."))
    assert forecast(game.view, Choose(1)).hp == max(0, game.view.hero.hp - game.play(Choose(1)).view.hero.hp)


def test_giving_up_a_net_gives_up_its_catches():
    game = offered(CHARMS[:SLOTS], relic("Net", "When you name a monster: +1 threat caught."))
    assert (game.view.floor.catches, game.play(Choose(1)).view.floor.catches) == (1, 2)
    game = offered([relic("Net", "When you name a monster: +1 threat caught."), *CHARMS[: SLOTS - 1]])
    assert (game.view.floor.catches, game.play(Choose(1)).view.floor.catches) == (2, 1)


def test_the_careful_bot_gives_up_its_worst():
    assert make_bot("careful", 1)(offered(CHARMS[:SLOTS][::-1]).view) == Choose(SLOTS)


def test_a_hit_is_doubled_only_once():
    feint = tool("Feint", effect="It is off guard.")
    game = scene("s g >", "descent", tools=feint, g=monster("Goat", threat=2, hp=90, pattern="jab 1, lunge 1, jab 1"))
    plain, exposed, both = (game.play("east", *line) for line in ([], ["sword"], ["use 1"]))
    hits = [each.view.foe.hp - each.play("sword").view.foe.hp for each in (plain, exposed, both)]
    assert hits == [hits[0], 2 * hits[0], 2 * hits[0]]


@pytest.mark.parametrize(("level", "warned"), [(5, False), (6, True)])
def test_a_card_that_waits_for_a_floor_says_so_on_the_last(level, warned):
    view = scene("s n >", "descent", level=level).view
    guidebook = next(item for item in load_rules("descent").relics if item.name == "Guidebook")
    assert ("No floor is left" in card_lines(view, Card("relic", "", "", guidebook))[0]) == warned
