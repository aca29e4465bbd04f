"""Effects and attacks as data, and the round that all of them go through."""

import pytest
from msgspec.structs import replace
from support.command_line import write_pack
from support.runs import of_type, refusal, rules_of

from underlock import Buy, Fired, Forecast, PackError, Refused, forecast, load_rules, parse_command, step
from underlock.testing import item, monster, room, scene

DUMMY = monster(hp=99, pattern="strike 4")


def test_relics_with_one_effect_do_not_add_up_and_say_so():
    def damage(*names):
        game = scene("@ m", "delve", pack=[item(name) for name in names], m=DUMMY).play("east")
        return forecast(game.view, parse_command("sword")).damage

    assert (damage(), damage("Can Opener"), damage("Can Opener", "Whetstone")) == ((3, 7), (4, 8), (5, 9))
    texts = {relic.name: relic.text for relic in rules_of("delve").relics}
    assert "does not add up with Whetstone" in texts["Can Opener"]
    assert "does not add up with Can Opener" in texts["Whetstone"]
    assert "add up" not in texts["Crowbar"]


def with_relic(tmp_path, effect):
    return load_rules("delve", write_pack(tmp_path / "p", Relics=f"[Charm]\neffect: {effect}"))


def test_a_relic_is_written_as_its_rules_text_and_its_effects_chain(tmp_path):
    text = "When you hit, if you use your weapon: it burns 2. "
    text += "When it catches fire: +1 burn, and gain 4 gold. Once a fight."
    rules = with_relic(tmp_path, text)
    game = scene("@ m", rules, pack=[item("Charm")], gold=0, m=DUMMY).play("east sword")
    assert rules.relics[0].text == text
    assert [fired.text for fired in of_type(game, Fired)] == ["it burns 3", "+1 burn", "deal 3"]
    assert (game.view.hero.gold, game.play("sword").view.hero.gold) == (4, 4)


def test_an_effect_that_sets_itself_off_ends(tmp_path):
    rules = with_relic(tmp_path, "When you hit: it burns 1. When it catches fire: it burns 1.")
    assert scene("@ m", rules, pack=[item("Charm")], m=DUMMY).play("east sword").view.foe.status.burn == 1


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ("When you hti: deal 1.", 'nearest is "you hit"'),
        ("When you hit: explode.", "Unknown action"),
        ("When a floor begins: lose 3 HP.", "has no meaning"),
        ("When you buy, if it is burning: -5 per cent of the price.", "has no meaning"),
        ("Whenever: deal 1.", "when this happens"),
    ],
)
def test_a_mistake_in_an_effect_is_named(tmp_path, effect, said):
    with pytest.raises(PackError, match=said):
        with_relic(tmp_path, effect)


def test_a_fifth_attack_is_an_entry_in_a_table(tmp_path):
    numbers = "[delve]\nmore attacks: Frost Bolt\n[attack: Frost Bolt]\ndamage: 6\noil: 2\neffect: Delay its move."
    rules = load_rules("delve", write_pack(tmp_path / "p", Numbers=numbers))
    fight = scene("@ m", rules, oil=9, m=DUMMY).play("east")
    assert "1 Frost Bolt" in fight.screen()
    after = fight.play("use 1").view
    assert (after.foe.hp, after.hero.oil, after.hero.hp) == (93, 6, 40)


def test_an_attack_that_the_hero_lacks_is_no_such_choice():
    rules = rules_of("delve")
    swordsman = replace(rules, options=replace(rules.options, attacks=rules.options.attacks[:1]))
    fight = scene("@ m", swordsman).play("east")
    assert (refusal(fight, "fireball"), refusal(fight, "use 1")) == ("no_such", "no_such")


@pytest.mark.parametrize("text", ["sell 9", "drop 0", "buy 99", "try 1", "north", "down", "fireball", "drink", "x"])
def test_the_forecast_of_an_illegal_command_is_that_nothing_happens(text):
    assert forecast(scene("s n", "delve", hp=5, oil=30).view, parse_command(text)) == Forecast()


@pytest.mark.parametrize("number", [1.0, "1", None, [1]])
def test_a_number_that_is_not_a_whole_number_is_refused(number):
    shop = scene("s n", "delve", gold=99)
    assert step(shop.state, Buy(number)) == (shop.state, (Refused("no_such"),))


def test_an_item_can_be_taken_from_a_room_with_an_unsearched_find():
    game = scene("@ a", "delve", pack=[item("Cap", "armor")], a=room("Hoard", loot_gives="9 gold")).play("east drop 1")
    assert "Pick up Cap" in game.screen()
    taken = game.play("take 1")
    assert ([held.name for held in taken.view.hero.pack], taken.view.room.loot.label) == (["Cap"], "Loot")
    assert refusal(taken, "take 1") == "no_such"
    assert refusal(scene("@ i", "delve", pack=[item("Cap", "armor")] * 5).play("east"), "take 1") == "pack_full"


def test_the_lair_counts_as_a_known_three():
    last = scene("@ >", "delve", level=5).play("east down")
    (lair,) = (room for room in last.view.rooms if room.place == "lair")
    assert last.view.known[lair.at] == 3
    assert "W?" not in last.screen()
