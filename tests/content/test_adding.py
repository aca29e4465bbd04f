"""Packs that add to the built-in content, and what they add turning up in runs."""

import json

import pytest
from support.command_line import underlock, write_pack
from support.descent import descent_rules
from support.kitchen import KITCHEN, write_kitchen
from support.runs import names, rules_of
from support.sweeps import sized

from underlock import PackError, dump_state, load_rules, load_state, new_game, observe
from underlock.content.descent.turning_up import SEEDS, seeds_offering
from underlock.content.inspection import inspect
from underlock.core.floors.cards import cards
from underlock.core.floors.choices import boss_at, cast_of
from underlock.testing import monster, scene

HALL = "[Hall]\nmonsters: 5, 3, 2\noil: 30\nforce: 5\n"


def pack_of(tmp_path, **files):
    return write_pack(tmp_path / "p" / "descent", **files).parent


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory):
    return write_kitchen(tmp_path_factory.mktemp("adding"))


@pytest.fixture(scope="module")
def rules(kitchen):
    return load_rules("descent", kitchen)


def test_all_that_is_built_in_stays(rules, kitchen):
    usual = descent_rules()
    assert rules.monsters[:-2] == usual.monsters
    assert (rules.relics[:-2], rules.instruments[:-1], rules.tools) == (usual.relics, usual.instruments, usual.tools)
    assert [stage.title for stage in rules.stages[:-2]] == [stage.title for stage in usual.stages]
    assert load_rules("descent", kitchen, hero=usual.hero.name).hero == usual.hero


def test_added_monsters_and_bosses_are_met_among_the_others(rules):
    ones = {rules.monsters[cast_of(rules, str(seed), 1, 0)[0].monster].name for seed in range(40)}
    bosses = {rules.monsters[boss_at(rules, str(seed), 3)].name for seed in range(40)}
    assert ones > {"Sourdough"}
    assert bosses > {"Head Chef"}


def test_added_gear_is_offered_but_not_to_a_hero_who_begins_with_it(rules, kitchen):
    def offered(rules):
        sources = dict(rules.options.builds.cards)
        return {card.name for seed in range(80) for source in sources for card in cards(rules, str(seed), 1, source)}

    gear = {"Hot Pan", "Tasting Spoon", "Skewer"}
    assert offered(rules) & gear == {"Tasting Spoon"}
    assert offered(load_rules("descent", kitchen, hero=descent_rules().hero.name)) >= gear


def test_a_hero_s_own_relic_and_rule_act_from_the_start(rules):
    state = new_game(rules, 1)[0]
    assert names(observe(load_state(dump_state(state))).hero.relics) == ["Hot Pan"]
    fight = scene("s m", rules, m=monster(hp=30, threat=2)).play("east sword")
    assert "Hot Pan" in fight.text
    assert scene("s 1", rules, hp=9).play("ambush east 1").view.hero.hp == 10


@pytest.mark.parametrize("depths", ["1", "2", "3", "4-5", "6"])
@pytest.mark.parametrize("hero", ["Locksmith", *sized([], ["Lamplighter"])])
def test_an_added_floor_that_says_only_what_it_must_is_offered(tmp_path, depths, hero):
    rules = load_rules("descent", pack_of(tmp_path, MoreFloors=f"{HALL}depths: {depths}"), hero=hero)
    *built_in, added = seeds_offering(rules).values()
    assert 0 < len(added) < SEEDS
    assert (all(built_in), rules.stages[-1].wards) == (True, 3)


def test_a_floor_can_be_offered_in_every_run(rules):
    assert [len(seeds) for seeds in seeds_offering(rules).values()][-2:] == [SEEDS, SEEDS]


def test_a_monster_that_names_a_new_floor_has_it_to_itself(tmp_path):
    pack = pack_of(tmp_path, MoreFloors=f"{HALL}depths: 2", MoreBestiary="[Moth]\nfloors: Hall")
    rules = load_rules("descent", pack)
    ones, twos, _ = ([rules.monsters[each].name for each in rank.monsters] for rank in rules.stages[-1].ranks)
    assert (ones, bool(twos)) == (["Moth"], True)


@pytest.mark.parametrize("name", ["More Relics", "MoreRelics", "more_relics", "More-Relics of the deep"])
def test_an_addition_of_a_built_in_name_takes_that_entry_s_place(tmp_path, name):
    usual = descent_rules().relics
    relics = load_rules("descent", pack_of(tmp_path, **{name: f"[{usual[1].name}]\neffect: +9 max HP."})).relics
    assert (names(relics), relics[1].text) == (names(usual), "+9 max HP.")


def test_additions_add_up_and_go_after_the_pack_s_own_table(tmp_path):
    files = {name: f"[{name[-1]}]\neffect: +1 max HP." for name in ("Relics A", "More Relics B", "More Relics C")}
    assert names(load_rules("descent", pack_of(tmp_path, **files)).relics) == ["A", "B", "C"]
    with pytest.raises(PackError, match=r"D\.txt, line 1: .* in descent/More Relics B\.txt on line 1"):
        load_rules("descent", pack_of(tmp_path, **{"More Relics D": "[B]\neffect: +2 max HP."}))


def test_the_delve_and_what_the_descent_borrows_are_added_to(tmp_path):
    pack = write_pack(
        tmp_path, MoreBestiary="[Moth]", MoreRooms="[Pantry]\ntext: Bare.", MorePiece="[Nook]\nwest: outside"
    )
    assert names(load_rules("delve", pack).monsters) == [*names(rules_of("delve").monsters), "Moth"]
    for game in ("delve", "descent"):
        assert set(names(load_rules(game, pack).kinds)) == {*names(rules_of(game).kinds), "Pantry", "Nook"}


@pytest.mark.parametrize("effect", ["When you call the roll: heal 1.", "When it falls: you hear this row."])
def test_the_delve_refuses_what_only_the_descent_has(tmp_path, effect):
    with pytest.raises(PackError, match="line 2: Only in the descent"):
        load_rules("delve", write_pack(tmp_path, MoreRelics=f"[Odd]\neffect: {effect}"))


def test_another_program_s_file_is_no_addition(tmp_path):
    pack = write_pack(tmp_path, Bestiary="[Moth]", more_rooms="0 1 0\n1 1 0")
    assert load_rules("delve", pack).monsters[0].name == "Moth"


def test_check_says_when_a_file_displaces_the_built_in_one(tmp_path):
    relic = "[Spoon]\neffect: +1 max HP."
    assert "call it More Relics" in underlock("check", pack_of(tmp_path / "a", Relics=relic)).stdout
    assert "call it" not in underlock("check", pack_of(tmp_path / "b", MoreRelics=relic)).stdout


@pytest.mark.parametrize("name", ["More Instruments", "More Floors", "More Hearings"])
def test_a_table_with_maps_is_not_taken_for_a_drawn_puzzle(tmp_path, name):
    text = KITCHEN[name].replace("flue", "knight").replace("name 1: Sourdough", "")
    path = pack_of(tmp_path, **{name: text}) / "descent" / f"{name}.txt"
    report = json.loads(underlock("check", path, "--json").stdout)
    assert (report["errors"], "descent" in report["playable"]) == ([], True)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"MoreFloors": f"{HALL}depths: 6\ngrade: 1", "Numbers": "[descent]\ngrades by depth: 3"}, "wants grade 3"),
        (
            {"Floors": HALL.replace("3, 2", "3, 0") + "grade: 1", "MoreBestiary": "[Moth]\nthreat: 3"},
            "Moth is never met",
        ),
        ({"MoreBestiary": "[Dean]\nboss on floor: 3\nhabit: paired"}, "only a habit of place"),
    ],
)
def test_what_would_never_turn_up_is_warned_of(tmp_path, files, said):
    found = inspect(str(pack_of(tmp_path, **files)))
    assert (found.errors, [said in each.message for each in found.warnings]) == ((), [True])


def test_a_monster_that_a_built_in_floor_cannot_hold_is_blamed_once(tmp_path):
    pack = pack_of(tmp_path, Habits="[shy]\nrule: always on a corner", MoreBestiary="[Moth]\nhabit: shy")
    assert [(each.file, each.line) for each in inspect(str(pack)).errors] == [("descent/MoreBestiary.txt", 2)]


@pytest.mark.parametrize(
    ("file", "text", "line", "said"),
    [
        ("MoreHeroes", "[Cook]\nrelics: Grapevin", 2, 'mean "grapevine"'),
        ("MoreHeroes", "[Cook]\nrelics: Grapevine, grapevine", 2, "once"),
        ("MoreHeroes", "[Cook]\ninstruments: Kazoo", 2, 'Unknown instrument "kazoo"'),
        ("MoreHeroes", "[Cook]\nhealth: 9", 2, 'mean "hp"'),
        ("MoreFloors", HALL, 1, '"depths:"'),
        ("MoreFloors", f"{HALL}depths: 99", 5, "No stair would lead down to Hall"),
        ("MoreFloors", f"{HALL}depths: 2\ngrade: 3-1", 6, "lower end"),
        ("MoreFloors", f"{HALL}depths: 2\ndifficulty: 2", 6, 'mean "grade"'),
        ("MoreFloors", f"{HALL}depths: 2\nalways offered: often", 6, "yes"),
        ("MoreInstruments", "[Kazoo]\ntext: Hum.\noil: 1\nmap:\n |@ far", 5, "not a room"),
        ("MoreInstruments", "[Kazoo]\ntext: Hum.\noil: 1\nmap:\n |@ab", 5, "not a room"),
        ("MoreInstruments", "[Kazoo]\ntext: Hum.\noil: 1", 1, "draw"),
        ("MoreInstruments", "[Kazoo]\ntext: Hum.\noil: 0\nmap: @ 1", 3, "range"),
        ("MoreInstruments", "[Kazoo]\ntext: Hum.\noil: 1\nhears the next room: yes\nmap: @ 1", 5, "Remove"),
        ("MoreBestiary", "[Dean]\nthreat: 4\nguards take: strike", 2, "boss on floor"),
        ("MoreBestiary", "[Dean]\nguards take: strike", 2, "boss on floor"),
        ("MoreBestiary", "[Dean]\nboss on floor: last\nguards take: strike", 2, "not a number"),
        ("MoreBestiary", "[Dean]\nboss on floor: 3\nthreat: 2", 3, "always threat 4"),
        ("MoreBestiary", "[Dean]\nboss on floor: 3\nguards take: crush", 3, 'Unknown move "crush"'),
        ("MoreBestiary", "[Dean]\nboss on floor: 3\nguards take: strike, strike", 3, "once"),
        ("MoreTools", "[Axe]\ndamage: 3\nupgrade of: Spoon", 3, "Unknown tool"),
        ("MoreRelics", "[Axe]\neffect: +1 max HP.\nsort: epic", 3, "bargain"),
        ("MoreSentences", "[Hard]\nmore wards: 1", 1, '"says:"'),
        ("MoreSentences", "[Hard]\nsays: Hard.\ncensus leaves out: 4", 3, "range"),
        ("Numbers", "[descent]\ngrades by depth: 1, 9", 2, "range"),
        ("Numbers", "[descent]\nroll call offers: cake", 2, "rare"),
    ],
)
def test_one_mistake_gets_one_error_at_its_line(tmp_path, file, text, line, said):
    with pytest.raises(PackError) as refusal:
        load_rules("descent", pack_of(tmp_path, **{file: text}))
    (error,) = refusal.value.errors
    assert (error.file, error.line) == (f"descent/{file}.txt", line)
    assert said in error.message


@pytest.mark.parametrize(
    ("effect", "meant"),
    [
        ("When it dies: heal 1.", "it falls"),
        ("When an enemy is killed: heal 1.", "it falls"),
        ("When you kill a monster: heal 1.", "it falls"),
        ("When the monster attacks: -1 harm.", "it strikes"),
        ("When you die: heal 1.", "you would die"),
        ("When you enter a room: heal 1.", "you enter a new room"),
        ("When I capture a creature: heal 1.", "you catch a monster"),
        ("When you do a roll call: heal 1.", "you call the roll"),
        ("When you get a perfect roll call: heal 1.", "your roll call is perfect"),
        ("When you hit, if the monster is on fire: deal 1.", "it is burning"),
        ("When you hit: restore 2 health.", "heal N"),
        ("When you hit: get 2 coins.", "gain N gold"),
    ],
)
def test_a_suggestion_knows_synonyms(tmp_path, effect, meant):
    with pytest.raises(PackError, match=f'The nearest is "{meant}"'):
        load_rules("descent", pack_of(tmp_path, MoreRelics=f"[Odd]\neffect: {effect}"))
