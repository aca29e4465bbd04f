"""One mistake in a pack gets one message, which names it."""

import pytest
from support.command_line import write_pack

from underlock import PackError, load_rules
from underlock.content.inspection import inspect

BELFRY = {
    "More Hearings": "[echo]\ntext: Corners count double.\nmap:\n  |2 1 2\n  |1 @ 1\n  |2 1 2\ngrades: 1\n",
    "More Floors": "[The Belfry]\ndepths: 1\nhearing: echo\nsize: 5x5\nmonsters: 5, 3, 1\noil: 22\nforce: 6\n",
    "More Bestiary": "[Moth]\nfloors: The Belfry\nhabit: wall hugger\npattern: jab 1, crush 4\n",
    "More Relics": "[Jar]\neffect: When you catch a monster: gain 3 gold.\n\n[Lid]\neffect: When you hit: deal 1.\n",
    "More Heroes": "[Sexton]\ntools: Fireball\nrelics: Jar, Lid\n",
}


@pytest.fixture
def belfry(tmp_path):
    return write_pack(tmp_path / "belfry" / "descent", **BELFRY).parent


def edit(pack, table, old, new):
    assert old in BELFRY[f"More {table}"]
    (pack / "descent" / f"More {table}.txt").write_text(BELFRY[f"More {table}"].replace(old, new, 1))


@pytest.mark.parametrize(
    ("table", "old", "new", "line", "said"),
    [
        ("Hearings", "[echo]", "[echo", 1, "Write [echo]."),
        ("Hearings", "[echo]", "echo]", 1, "Write [echo]."),
        ("Floors", "[The Belfry]", "[The Belfry] # mine", 1, "Write [The Belfry]."),
        ("Floors", "[The Belfry]\n", "", 1, "Expected a [heading]"),
        ("Relics", "[Jar]\n", "sort: rare\n", 1, "Expected a [heading]"),
        ("Relics", "[Lid]\n", "", 4, "If a new entry begins here, it needs a [heading]."),
        ("Hearings", "text:", "txt:", 2, 'Did you mean "text"?'),
        ("Floors", "oil: 22", "oil 22", 6, 'but found "oil 22"'),
        ("Hearings", "  |2 1 2\n  |1 @ 1\n  |2 1 2", "2 1 2\n1 @ 1\n2 1 2", 4, 'each row of a drawing with "|"'),
        ("Hearings", "1 @ 1", "1 1 1", 3, "needs one @, for the room that listens, and has none"),
        ("Hearings", "1 @ 1", "1 @", 5, "has 2 rooms, and another has 3"),
        ("Hearings", "grades: 1", "grades: 1-7", 7, 'For grades, "7" is out of range'),
        ("Floors", "depths: 1", "depths: 9", 2, "Give it a depth of 7 or less"),
        ("Floors", "echo", "ecko", 3, 'Did you mean "echo"?'),
        ("Floors", "oil:", "landmarks: 0\noil:", 6, "The Belfry has no landmark, but the habit of"),
        ("Bestiary", "wall hugger", "wallhuger", 3, 'Did you mean "wall hugger"?'),
        ("Bestiary", "The Belfry", "Belfry", 2, 'Did you mean "The Belfry"?'),
        ("Bestiary", "jab", "bite", 4, 'Unknown move "bite"'),
        ("Heroes", "Fireball", "Plumb Line", 2, 'belongs under "instruments:"'),
    ],
)
def test_a_mistake_in_a_table(belfry, table, old, new, line, said):
    edit(belfry, table, old, new)
    (error,) = inspect(str(belfry)).errors
    assert (error.file, error.line) == (f"descent/More {table}.txt", line)
    assert said in error.message


@pytest.mark.parametrize(
    ("table", "name", "said"),
    [
        ("Relics", "More Relics.txt", "Move it into the folder descent."),
        ("Hearings", "More Hearings.txt", "Move it into the folder descent."),
        ("Relics", "descent/More Relics.md", 'Rename it to end in ".txt".'),
    ],
)
def test_a_table_that_others_need_is_not_where_the_descent_looks(belfry, table, name, said):
    (belfry / "descent" / f"More {table}.txt").rename(belfry / name)
    found = inspect(str(belfry))
    (error,) = found.errors
    assert (error.file, error.message.endswith(said), found.warnings) == (name, True, ())
    with pytest.raises(PackError) as raised:
        load_rules("descent", belfry)
    assert raised.value.errors == (error,)


def test_a_file_of_the_delve_is_not_blamed_for_the_descent_s_mistake(belfry):
    write_pack(belfry, **{"More Relics": "[Pot]\neffect: When you hit: deal 1.\n"})
    edit(belfry, "Heroes", "Lid", "Lad")
    assert [error.file for error in inspect(str(belfry)).errors] == ["descent/More Heroes.txt"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("descent/More Heroes.txt", "descent/More Heroes.md", 'it ends in ".md"'),
        ("descent/More Floors.txt", "descent/Floors.txt", 'has 1 floor, with no grade. To add to them, call it "More'),
        ("descent", "Decent", 'Rename it "descent"'),
    ],
)
def test_a_slip_in_a_name_that_leaves_the_pack_playable(belfry, old, new, said):
    (belfry / old).rename(belfry / new)
    found = inspect(str(belfry))
    assert (found.errors, [(each.file, said in each.message) for each in found.warnings]) == ((), [(new, True)])


def test_a_whole_descent_with_no_grades_and_an_editor_s_copy_get_no_warning(tmp_path):
    hall = "[Hall]\nmonsters: 5, 3, 2\noil: 30\nforce: 5\n"
    folder = write_pack(tmp_path / "p" / "descent", Floors=hall)
    (folder / "Floors.txt.bak").write_text(hall)
    found = inspect(str(folder.parent))
    assert (found.errors, found.warnings) == ((), ())
