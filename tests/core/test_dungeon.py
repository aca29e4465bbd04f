"""Each rule of the classic dungeon."""

import pytest
from support.runs import names, of_type, refusal, rules_of

from underlock import Attacked, Drank, Left, Met, Struck, new_game
from underlock.testing import Game, item, monster, scene

POTION, GOLD = item("Health Potion"), item("Bag o' Gold", value=20)
FULL = [item("Sock", value=1)] * 5
TOUGH, FRAIL = monster(hp=500), monster(hp=1, carries=item("Ring", value=3))
WEAPONS = ("sword", "missile", "fireball", "thunderclap")


def test_the_built_in_content_has_three_maps_of_five_by_five_and_long_lists():
    rules = rules_of("dungeon")
    assert [(len(grid.rows), len(grid.rows[0])) for grid in rules.stages] == [(5, 5)] * 3
    assert len(rules.items) >= 10
    assert len(rules.monsters) >= 10
    assert all(enemy.quip and enemy.picture.rows for enemy in rules.monsters)


def test_the_hero_begins_on_the_start_with_15_hit_points_and_10_gold():
    view = Game(*new_game(rules_of("dungeon"), 1)).view
    assert (view.hero.level, view.hero.hp, view.hero.max_hp, view.hero.gold) == (1, 15, 15, 10)
    assert (view.at, view.room.place, view.hero.pack) == ((0, 0, 0), "start", ())


def test_monsters_are_drawn_at_random_with_listed_hit_points_times_the_level():
    listed = {enemy.name: enemy.hp for enemy in rules_of("dungeon").monsters}
    foes = [scene("s f", seed=seed).play("east west west").view.foe for seed in range(30)]
    assert len({foe.name for foe in foes}) > 5
    assert all(foe.hp == foe.max_hp == 2 * listed[foe.name] for foe in foes)


def test_the_map_is_covered_except_where_the_hero_has_been():
    view = scene("s n m\nn n f").play("east south").view
    assert [room.at for room in view.rooms] == [(0, 0, 0), (1, 0, 0), (1, 1, 0)]


def test_walking_into_the_edge_is_refused():
    assert [refusal(scene("s n"), way) for way in ("north", "south", "west", "up", "down")] == ["no_way"] * 5


def test_a_monster_says_its_quip_and_the_hero_may_attack_or_run():
    game = scene("s m").play("east")
    assert (game.view.phase, of_type(game, Met)[0].quip) == ("fight", "Grr.")
    assert [str(command) for command in game.view.commands] == [*WEAPONS, "flee"]
    assert refusal(game, "west") == "in_fight"


def test_the_four_ranges_differ_and_none_is_best_at_both_ends():
    def rolls(weapon):
        games = (scene("s m", m=TOUGH, seed=seed, level=3).play(f"east {weapon}") for seed in range(60))
        return {of_type(game, Attacked)[0].damage for game in games}

    seen = [rolls(weapon) for weapon in WEAPONS]
    ranges = [(min(damage), max(damage)) for damage in seen]
    assert ranges == [(9, 18), (12, 15), (3, 24), (6, 21)]
    assert all(damage % 3 == 0 for damage in set.union(*seen))


@pytest.mark.parametrize(
    ("kind", "move", "rolls"), [("physical", "strike", {2, 4, 6, 8}), ("magical", "spell", {4, 6})]
)
def test_a_monster_that_survives_hits_back_times_the_level(kind, move, rolls):
    games = [scene("s m", m=monster(hp=500, kind=kind), level=2, seed=n).play("east sword") for n in range(40)]
    blows = [of_type(game, Struck)[0] for game in games]
    assert {blow.move for blow in blows} == {move}
    assert {blow.damage for blow in blows} == rolls
    assert all(game.view.hero.hp == 25 - blow.damage for game, blow in zip(games, blows, strict=True))


def test_running_goes_unharmed_to_a_random_adjoining_room():
    views = [scene("s m n\nn n n", seed=seed).play("east flee").view for seed in range(30)]
    assert {view.at for view in views} == {(0, 0, 0), (2, 0, 0), (1, 1, 0)}
    assert {view.hero.hp for view in views} == {15}


def test_the_room_run_into_acts_as_if_walked_into():
    def ran_into(letter):
        games = (scene(f"s m {letter}", seed=seed).play("east flee") for seed in range(20))
        return next(game.view for game in games if game.view.at != (0, 0, 0) or game.view.hero.level > 1)

    assert names(ran_into("i").hero.pack) == ["Cap"]
    assert ran_into("m").phase == "fight"
    assert ran_into("f").hero.level == 2
    assert scene("s m").play("east flee").view.shop


def test_a_monster_that_is_run_from_stays_on_the_map_with_its_wounds():
    fought = scene("s m", m=TOUGH).play("east sword")
    away = fought.play("flee")
    assert away.view.rooms[1].foe.hp == away.play("east").view.foe.hp == fought.view.foe.hp < 500


def test_a_slain_monster_gives_its_item_and_its_room_is_cleared():
    game = scene("s m", m=FRAIL).play("east sword")
    assert (names(game.view.hero.pack), game.view.hero.hp) == (["Ring"], 18)
    assert game.play("west east").view.phase == "explore"


def test_its_item_waits_for_a_slot_until_the_room_is_entered_again():
    game = scene("s m", m=FRAIL, pack=[POTION, *FULL[1:]], hp=2).play("east sword drink")
    assert (names(game.view.room.items), len(game.view.hero.pack)) == (["Ring"], 4)
    assert refusal(game, "loot") == "no_loot"
    assert names(game.play("west east").view.hero.pack)[-1] == "Ring"


def test_drinking_in_a_fight_heals_25_and_the_monster_takes_its_turn():
    game = scene("s m", m=TOUGH, pack=[POTION, POTION, item("Mail", value=30)], hp=10).play("east drink")
    assert game.view.hero.hp == 35 - of_type(game, Struck)[0].damage
    assert names(game.view.hero.pack) == ["Health Potion", "Mail"]
    assert not game.view.foe.off_guard


def test_drinking_stops_at_the_maximum_and_is_refused_at_full_health_or_with_no_potion():
    game = scene("s n", pack=[POTION, POTION, item("Cap", value=5)], hp=10).play("drink")
    assert (of_type(game, Drank)[0].healed, game.view.hero.hp) == (10, 20)
    assert refusal(game, "drink") == "unhurt"
    assert refusal(scene("s n", hp=1), "drink") == "no_potion"


def test_at_0_hit_points_the_game_is_over():
    game = scene("s m", m=TOUGH, hp=1, level=9).play("east sword")
    assert (game.view.phase, game.view.hero.hp, game.view.commands, game.view.foe) == ("dead", 0, (), None)
    assert refusal(game, "sword") == "over"


def test_an_item_is_picked_up_once():
    assert names(scene("s i").play("east west east").view.hero.pack) == ["Cap"]


def test_with_a_full_pack_the_same_item_stays():
    game = scene("s i", pack=FULL).play("east")
    assert (len(game.view.hero.pack), of_type(game, Left)[0].item.name) == (5, "Cap")
    assert names(game.play("west sell 1 east").view.hero.pack)[-1] == "Cap"


def test_a_bag_of_gold_takes_no_slot():
    hero = scene("s i", i=GOLD, pack=FULL).play("east").view.hero
    assert (hero.gold, len(hero.pack)) == (30, 5)


def test_a_potion_is_bought_and_sold_for_25():
    shop = scene("s n", gold=30).play("east west")
    bought = shop.play("buy 1")
    assert (bought.view.hero.gold, names(bought.view.hero.pack)) == (5, ["Health Potion"])
    assert refusal(bought, "buy 1") == "no_gold"
    assert bought.play("sell 1").view.hero.gold == 30
    assert refusal(bought.play("sell 1"), "buy 2") == "no_such"


def test_armor_adds_to_both_figures_and_selling_it_never_kills():
    hero = scene("s i", hp=3).play("east").view.hero
    assert (hero.hp, hero.max_hp) == (13, 25)
    for hp, left in ((25, 15), (2, 2)):
        hero = scene("s n", pack=[item("Cap", "armor")], hp=hp).play("east west sell 1").view.hero
        assert (hero.hp, hero.max_hp, hero.gold) == (left, 15, 20)


def test_the_shop_opens_on_coming_back_but_not_on_arriving():
    game = scene("s n f", gold=99, pack=FULL)
    assert refusal(game, "sell 1") == refusal(game.play("east"), "sell 1") == "no_shop"
    assert refusal(game.play("east west"), "buy 1") == "pack_full"
    assert refusal(game.play("east east"), "sell 1") == "no_shop"


def test_the_finish_gives_a_level_and_10_maximum_hit_points_but_no_healing():
    view = scene("s f", hp=7).play("east").view
    assert (view.hero.level, view.hero.hp, view.hero.max_hp) == (2, 7, 25)
    assert (view.floor.title, view.room.place, len(view.rooms)) == ("Map 2", "start", 1)


def test_after_the_last_map_they_repeat_from_the_first():
    assert scene("s f", level=3).play("east").view.floor.title == "Map 1"


def test_dropping_belongs_to_the_delve():
    assert refusal(scene("s n", pack=FULL), "drop 1") == "not_allowed"
