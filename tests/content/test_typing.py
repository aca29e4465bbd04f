"""Files as people type them: each is read as it was meant, or gets the one error that is true of it."""

import json

import pytest
from support.command_line import underlock, write_pack

from underlock import load_rules
from underlock.content.descent.habits import Habits
from underlock.content.descent.library import Library
from underlock.content.games import read_rules
from underlock.content.inspection import inspect
from underlock.content.pack import Pack
from underlock.core.effects.wording import describe, parse_effects


def errors(path):
    return [(error.line, error.message) for error in inspect(str(path)).errors]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("When you take a room’s offer: heal 1.", "When you take a room's offer: heal 1."),
        *((f"When it strikes: {sign}1 harm.", "When it strikes: -1 harm.") for sign in ("–", "—", "−", "- ")),
        ("When a floor begins: the map shows 2 hidden monsters.", None),
        ("When a floor begins: the map shows a hidden monster", "When a floor begins: the map shows 1 hidden monster."),
        ("When you come to a lock: +2 free tries.", None),
        ("When you buy: -10% of the price.", "When you buy: -10 per cent of the price."),
        ("+5 max hit points", "+5 max HP."),
        ("“When you hit : lose 2hp,deal two!”", "When you hit: lose 2 HP, and deal 2."),
        ("When you hit, if it’s unhurt: deal 1", "When you hit, if it is unhurt: deal 1."),
        ("When you hit: deal 1. Once per fight", "When you hit: deal 1. Once a fight."),
    ],
)  # fmt: skip
def test_an_effect_is_read_as_it_was_meant(tmp_path, typed, meant):
    write_pack(tmp_path / "descent", Relics=f"[Odd]\neffect: {typed}")
    assert load_rules("descent", tmp_path).relics[0].text == (meant or typed)
    assert describe(*parse_effects(meant or typed)) == (meant or typed)


def test_names_match_with_any_apostrophe_or_dash(tmp_path):
    write_pack(
        tmp_path / "descent",
        Relics="[Odd]\neffect: When you hit, if it is Tailor’s Chalk: deal 2.",
        Bestiary="[Moth]\ntraits: Thin skinned, Re–forming\npattern: wind-up, crush 4\nhabit: hanger on",
    )
    rules = load_rules("descent", tmp_path)
    moth = rules.monsters[0]
    assert (rules.relics[0].effects[0].conditions[0].word, moth.pattern[0].name) == ("Tailor's Chalk", "wind up")
    assert ([trait.name for trait in moth.traits], moth.habit.target) == (["Thin-skinned", "Re-forming"], "threat 3")


def habits_read(tmp_path, labels):
    bestiary = "\n".join(f"[Moth {number}]\nhabit: {label}" for number, label in enumerate(labels))
    write_pack(tmp_path / "descent", Bestiary=bestiary)
    return [monster.habit for monster in load_rules("descent", tmp_path).monsters[: len(labels)]]


@pytest.mark.parametrize("form", ["{0.brief}", "{0.text}", "It is {0.text}.", "The Moth is {0.text}."])
def test_every_label_that_the_game_shows_for_a_habit_is_read_as_that_habit(tmp_path, form):
    habits = list(Habits(Library(Pack(None))).named.values())
    assert len(habits) >= 12
    assert habits_read(tmp_path, [form.format(habit) for habit in habits]) == habits


def test_a_habit_is_found_by_its_rule_and_in_pairs_whatever_its_label(tmp_path):
    write_pack(tmp_path / "descent", Habits="[paired]\nrule: always beside its own kind\nbrief: never alone")
    *paired, none = habits_read(tmp_path, ["In pairs", "never alone", "always beside its own kind", "anywhere"])
    assert ([habit.brief for habit in paired], none) == (["never alone"] * 3, None)


@pytest.mark.parametrize("folder", ["", "game"])
def test_another_programs_files_do_not_win_over_ours(tmp_path, folder):
    write_pack(tmp_path / "game", Level1="s n f", Level2="s m f", ItemList="Cap,3", Enemies="Eel,Boo,4,p")
    write_pack(tmp_path / folder, map1="0 1 0\n1 1 0", map3="###\n#.#", items='[{"id": 1}]', enemy_ids="3 4\n5 6")
    rules = load_rules("dungeon", tmp_path)
    assert [stage.rows for stage in rules.stages] == [("snf",), ("smf",)]
    assert (rules.items[0].name, rules.monsters[0].name) == ("Cap", "Eel")


def test_a_broken_map_in_the_authors_own_series_is_not_passed_over(tmp_path):
    found = inspect(str(write_pack(tmp_path, Map1="s n f", Map2="0 1 0")))
    assert {error.file for error in found.errors} == {"Map2.txt"}


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        *(("maze", "*****\n*S  *\n* * *\n*  E*\n*****".replace("*", wall), 1, "drawing") for wall in "*#X1█"),
        ("Maze", "+--+\n|S |\n+ ++\n|E |\n+--+", 1, "drawing"),
        ("Maze", "[A]\nexit: Bye\n****\n*  *\n****", 3, "Expected"),
        ("Rooms", "Hall, a big room\nCellar, a damp one\nLoft, a dry one", 1, "the file has none"),
        ("Map1", "0 1 0\n1 1 0\n0 0 1\n0 0 1", 1, "other signs"),
        ("Map1", "*s*n*\n*n*n*\n*nnf*\n*nnn*", 1, "in 4 rows"),
        ("descent/Floors", "[A]\nmonsters: 1, 1, 1\noil: 9\nforce: 3\ndepths: 2-1000", 5, "out of range"),
        ("descent/Floors", "[A]\nmonsters: 1, 1, 1\noil: 9\nforce: 3\nsize: big", 5, "a width and a height"),
        ("descent/Bestiary", "[A]\nhp: lots\nphase 2 at: 5", 2, "not a number"),
        ("descent/Habits", "[A]\ntext: somewhere", 1, "rule"),
        ("descent/Lessons", "[A]\nmonsters: Nobody\nmap:\n  |@-3->", 2, "Unknown"),
        ("descent/Floors", "[A]\nmonsters: many\noil: 9\nforce: 3", 2, "three counts"),
        ("descent/Numbers", "[descent]\ntool slots: lots", 2, "not a number"),
        ("Bestiary", "[A]\nfloors: 3-x", 2, "not a number"),
        ("Bestiary", "[A]\nfloors: 3-", 2, "not a number"),
        ("Bestiary", "[A]\nfloors: 3-2", 2, "lower end"),
        ("Enemies", "Крыса,Писк,3,p".encode("cp1251"), 1, "Save it as UTF-8"),
        ("Enemies", "Eel,Boo,4,p\rКот,Мяу,3,p".encode("cp1251"), 2, "Save it as UTF-8"),
        ("Enemies", "Αράχνη,Boo,3,p".encode("cp1253"), 1, "Save it as UTF-8"),
        ("Enemies", "Pająk,Boo,3,p".encode("cp1250"), 1, "Save it as UTF-8"),
        ("Enemies", "Café,Boo,3,p".encode().decode("cp1252"), 1, "Save it as UTF-8"),
        *(("Enemies", "Eel,Boo,4,p".encode(wide), None, "Save it as UTF-8") for wide in ("utf-16-le", "utf-16-be")),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_one_mistake_gets_one_error_that_names_it(tmp_path, name, content, line, cause):
    folder, _, file = name.rpartition("/")
    write_pack(tmp_path / folder, **{file: content})
    ((at, message),) = errors(tmp_path)
    assert (at, cause in message) == (line, True), message


def test_western_letters_and_a_foreign_comment_are_not_taken_for_garbled_text(tmp_path):
    enemies = "# враги\n".encode("cp1251") + "Señor Ça,¿Qué? Déjà vu à côté. Jää,4,p".encode("cp1252")
    assert load_rules("dungeon", write_pack(tmp_path, Enemies=enemies)).monsters[0].name == "Señor Ça"


@pytest.mark.parametrize("floors", ["2-3", "2 – 3", "2—3", "2 to 3", "2..3"])
def test_a_range_is_read_with_any_dash(tmp_path, floors):
    rules = load_rules("delve", write_pack(tmp_path, Loot=f"[Cup]\nvalue: 3\nfloors: {floors}\n[Pot]\nvalue: 3"))
    assert [any(item.name == "Cup" for item in stage.items) for stage in rules.stages[:4]] == [False, True, True, False]


@pytest.mark.parametrize(
    ("game", "folder", "files", "told"),
    [
        ("descent", "descent", {"Heroes": "[Cook]\ntools: Cleaver"}, ["Heroes: Cook"]),
        ("delve", "", {"Relics": "[Hat]\neffect: +5 max HP"}, ["Relics: Hat"]),
    ],
)
def test_a_small_correct_pack_gets_no_warning_and_check_lists_only_its_own(tmp_path, game, folder, files, told):
    write_pack(tmp_path / "p" / folder, **files)
    report = json.loads(underlock("check", tmp_path / "p", "--json").stdout)
    assert (report["games"], report["warnings"], read_rules(game, tmp_path / "p")[1]) == ({game: told}, [], ())


@pytest.mark.parametrize("game", ["descent", "delve"])
def test_a_pack_with_nothing_for_the_game_gets_one_warning(tmp_path, game):
    (warning,) = read_rules(game, write_pack(tmp_path, Map1="sf"))[1]
    assert f"nothing for the {game}" in warning.message
