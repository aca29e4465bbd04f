"""Each rule that the delve adds."""

import pytest
from support.runs import names, of_type, refusal

from underlock import Attacked, Darkened, Hinted, Opened, Spoiled, Struck
from underlock.testing import door, item, monster, room
from underlock.testing import scene as any_scene

POTION = item("Health Potion")
ALTAR = room("Altar", loot_gives="30 gold", interact_gives="20 hp", either="yes", text="Lit.", used="Cold.")
NOTE = room("Desk", interact_gives="hint")


def scene(drawing, **options):
    return any_scene(drawing, "delve", **{"oil": 20, **options})


def fight(pattern, **options):
    return scene("@ m", m=monster(hp=200, pattern=pattern), **options).play("east")


def test_the_stair_is_a_command_and_gives_a_level_and_a_ration():
    there = scene("@ >", hp=30, oil=6).play("east")
    assert there.view.hero.level == 1
    hero = there.play("down").view.hero
    ration = there.state.rules.stages[1].oil
    assert (hero.level, hero.hp, hero.max_hp, hero.oil) == (2, 30, 50, 5 + ration)
    assert scene("@ >", oil=35).play("east down").view.hero.oil == 10 + ration


def test_steps_searches_and_tries_burn_oil_but_facing_a_door_does_not():
    game = scene("@-aDn", a=ALTAR, D=door("combo", 7))
    oils = [game.play(line).view.hero.oil for line in ("east", "east loot", "east east leave", "east east try 1")]
    assert oils == [19, 18, 19, 18]


def test_the_dark_costs_hit_points_but_never_the_last():
    out = scene("@ n", oil=1, hp=4).play("east")
    assert (out.view.hero.hp, len(of_type(out, Darkened))) == (4, 1)
    assert [out.play(line).view.hero.hp for line in ("west", "west east", "west east west")] == [2, 1, 1]


def test_in_the_dark_there_are_no_spells_and_no_searching():
    assert refusal(scene("@ a", a=ALTAR, oil=1).play("east"), "loot") == "no_oil"
    assert refusal(fight("strike 1", oil=1, pack=[item("Wishbone")]), "missile") == "no_oil"
    assert refusal(fight("strike 1", oil=4), "fireball") == "no_oil"


def test_a_flask_pours_itself_when_the_lamp_runs_short():
    game = fight("strike 1", oil=3, pack=[item("Oil Flask")]).play("fireball")
    assert (game.view.hero.oil, game.view.hero.pack) == (8, ())


def test_noise_sums_the_four_rooms_around_through_walls_and_falls_with_a_kill():
    drawing = "b a-n\n  | |\nb @-b"
    game = scene(drawing, a=monster(hp=1), b=monster(threat=3))
    assert game.view.room.noise == 7
    assert game.play("north sword").view.rooms[0].noise == 6


def test_the_map_marks_what_is_all_quiet_and_the_only_room_that_it_can_be():
    view = scene("@ n a\nn n n", a=monster(threat=2)).play("south east north").view
    assert view.known[2, 0, 0] == 2
    assert view.known[2, 1, 0] == 0
    assert (2, 0, 0) not in scene("@ n a\nn n n", a=monster(threat=2)).play("east").view.known


def test_a_monster_announces_its_exact_damage_and_follows_its_pattern():
    game = fight("jab 3, wind up, crush 11")
    for name, damage in (("jab", 3), ("wind up", 0), ("crush", 11), ("jab", 3)):
        move, hp = game.view.foe.moves[0], game.view.hero.hp
        game = game.play("missile")
        assert (move.name, move.low, move.high, hp - game.view.hero.hp) == (name, damage, damage, damage)


def test_slaying_a_monster_teaches_the_pattern_of_its_kind():
    game = scene("@ m m", m=monster(hp=1, pattern="jab 1, guard 2, strike 3")).play("east")
    assert names(game.view.foe.moves) == ["jab"]
    assert names(game.play("sword east").view.foe.moves) == ["jab", "guard", "strike"]


def test_the_sword_breaks_a_chant_and_the_missile_does_not():
    assert fight("chant 9, hex 1").play("sword").view.hero.hp == 40
    assert fight("chant 9, hex 1").play("missile").view.hero.hp == 31


def test_a_guard_blunts_the_sword_but_not_the_missile():
    def dealt(weapon):
        return {of_type(fight("guard 1", seed=seed, level=3).play(weapon), Attacked)[0].damage for seed in range(30)}

    assert (dealt("sword"), dealt("missile")) == ({3, 4, 5, 6, 7}, {15, 18})


def test_thunderclap_cancels_the_move_and_the_blow_that_it_was_readying():
    game = fight("wind up, crush 20, jab 2").play("thunderclap")
    assert (game.view.foe.moves[0].name, of_type(game, Struck)) == ("jab", [])


@pytest.mark.parametrize(("weapon", "oil"), [("sword", 0), ("missile", 1), ("fireball", 4), ("thunderclap", 4)])
def test_spells_burn_oil(weapon, oil):
    assert fight("strike 1").play(weapon).view.hero.oil == 19 - oil


def test_a_drain_heals_the_monster_and_a_snuff_puts_out_oil():
    drained = fight("drain 6").play("missile")
    assert drained.view.foe.hp == 200 - of_type(drained, Attacked)[0].damage + 3
    assert fight("snuff 1").play("sword").view.hero.oil == 17


def test_running_costs_the_blow_and_goes_to_a_visited_clear_room():
    for seed in range(10):
        view = scene("@ m n\nn n n", m=monster(pattern="strike 7"), seed=seed).play("east flee").view
        assert (view.at, view.hero.hp) == ((0, 0, 0), 33)


def test_running_never_goes_through_a_shut_door():
    for seed in range(10):
        game = scene("@-n\nD |\nm-n", D=door("combo", 3), seed=seed).play("east south west flee")
        assert game.view.at == (1, 1, 0)


@pytest.mark.parametrize("line", ["sword drink", "sword flee east"])
def test_drinking_or_running_leaves_the_monster_off_guard_for_one_attack(line):
    _, first, second = of_type(fight("strike 1", pack=[POTION], hp=10).play(f"{line} missile missile"), Attacked)
    assert first.damage in (10, 12)
    assert second.damage in (5, 6)


def test_a_monster_that_was_not_wounded_stays_on_guard():
    assert not fight("strike 1").play("flee east").view.foe.off_guard


def test_running_from_a_wind_up_does_not_leave_its_blow_waiting():
    assert fight("wind up, crush 20").play("flee east").view.foe.moves[0].name == "wind up"


def test_each_lot_of_oil_is_dearer_and_only_the_next_is_on_offer():
    shop = scene("s n", gold=200)
    prices = [[w.price for w in shop.play("buy 2 " * n).view.shop if w.item.kind == "oil"] for n in range(4)]
    assert prices == [[30], [45], [60], []]


def test_a_note_is_withdrawn_once_its_door_is_open():
    game = scene("a-@Dn", a=NOTE, D=door("combo", 8, note="a")).play("east try 8 west west")
    assert game.view.room.interact is None


def test_a_door_remembers_its_tries_and_scores_within_par():
    game = scene("@Dn", D=door("combo", 7))
    again = game.play("east try 1 leave east")
    assert [tried.option for tried in again.view.door.tries] == [1]
    assert again.play("try 7").view.hero.tally.doors == 50
    assert again.play("try 1 try 1 try 1 try 7").view.hero.tally.doors == 10


def test_forcing_costs_hit_points_and_is_refused_if_it_would_kill():
    forced = scene("@Dn", D=door("combo", 7, force=12)).play("east force")
    assert (forced.view.at, forced.view.hero.hp, of_type(forced, Opened)[0].forced) == ((1, 0, 0), 28, True)
    assert refusal(scene("@Dn", D=door("combo", 7, force=12), hp=12).play("east"), "force") == "too_weak"


def test_a_door_shows_where_its_note_lies_until_it_is_read():
    game = scene("a-@Dn", a=NOTE, D=door("combo", 8, note="a"))
    assert game.play("east").view.door.note == (0, 0, 0)
    read = game.play("west interact east east")
    assert of_type(read, Hinted)[0].hint == read.view.door.hint == (7, 9)
    assert read.view.door.note is None


def test_a_vault_loses_its_prize_at_the_last_miss_but_still_opens():
    game = scene("@Da", a=ALTAR, D=door("combo", 7, fuse=2, force=5)).play("east try 1")
    assert game.play("try 7").view.room.loot
    assert game.play("force").view.room.loot
    missed = game.play("try 2 try 7")
    assert (len(of_type(missed, Spoiled)), missed.view.at, missed.view.room.loot) == (1, (1, 0, 0), None)


def test_a_room_offers_its_gold_or_its_healing_once():
    game = scene("@ a", a=ALTAR, hp=10).play("east")
    assert (game.view.room.loot.gives.gold, game.view.room.interact.gives.hp) == (30, 20)
    assert (game.play("loot").view.hero.gold, game.play("interact").view.hero.hp) == (40, 30)
    assert refusal(game.play("loot"), "interact") == refusal(game.play("interact"), "loot") == "used"
    assert game.play("loot").view.room.text == "Cold."


def test_a_trade_must_be_affordable():
    blood = room("Press", interact_costs="10 hp", interact_gives="8 oil")
    hero = scene("@ a", a=blood).play("east interact").view.hero
    assert (hero.hp, hero.oil) == (30, 27)
    assert refusal(scene("@ a", a=blood, hp=10).play("east"), "interact") == "too_weak"


def test_a_map_reveals_rooms_but_not_their_monsters():
    view = scene("@ a m", a=room("Study", loot_gives="map")).play("east loot").view
    assert (view.rooms[2].at, view.rooms[2].visited, view.rooms[2].foe) == ((2, 0, 0), False, None)


def test_dropping_swaps_for_what_was_waiting():
    view = scene("@ i", pack=[POTION] * 5).play("east drop 1").view
    assert (names(view.hero.pack)[-1], names(view.room.items)) == ("Cap", ["Health Potion"])


def test_armor_raises_the_current_figure_only_the_first_time():
    hero = scene("@ i", hp=10).play("east drop 1 loot drop 1 west east").view.hero
    assert (hero.hp, hero.max_hp) == (20, 50)


def test_the_shop_is_open_on_arrival_and_a_sale_can_be_taken_back_until_leaving():
    shop = scene("s n", pack=[item("Cap", "armor")], gold=30)
    assert shop.play("buy 2").view.hero.oil == 30
    sold = shop.play("sell 1")
    last = len(sold.view.shop)
    assert sold.play(f"buy {last}").view.hero == shop.view.hero
    assert refusal(sold.play("east west"), f"buy {last}") == "no_such"


def test_the_score_is_itemised_and_doubles_on_escape():
    hero = scene("@ m x", m=monster(hp=1, threat=2)).play("east sword east exit").view.hero
    assert (hero.tally.rooms, hero.tally.monsters, hero.tally.gold, hero.tally.escape, hero.score) == (
        10,
        10,
        15,
        35,
        70,
    )
