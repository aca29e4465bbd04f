"""The ruleset of the puzzle: one floor of the descent's kind, with no fights, oil or shop."""

from msgspec.structs import replace

from underlock.content.choices import PUZZLE, NoSuchChoice
from underlock.content.descent.hearings import Listed, read_hearings
from underlock.content.descent.library import Library
from underlock.content.descent.rooms import ward_room
from underlock.content.descent.ruleset import descent
from underlock.content.pack import Pack
from underlock.content.reading.entries import folded, nearest
from underlock.core.floors.choices import fair_stages
from underlock.core.model.ruleset import FairRecipe, Options, Points, Rank, Ruleset
from underlock.core.model.things import Item, Monster, RoomKind
from underlock.text import excerpt, listed

USUAL_GRADE = 2
_CAUGHT = 2  # a 3 is only pencilled
_SIZES = {1: (6, 5)}  # by grade, where it is not 6 by 6
_OPTIONS = Options(
    hp=1,
    points=Points(monster=5, room=5, door=10, par=40),
    hearing="around",
    has_inventory=False,
    shows_patterns=True,
    wrong_ambush_oil=0,
    counts_guesses=True,
    par_is_free=True,
)


def puzzle(pack: Pack, grade: int | None = None, hearing: str | None = None) -> Ruleset:
    """Raises `NoSuchChoice` if there is no such hearing, or if it cannot reach the grade."""
    base, library = descent(pack), Library(pack)
    hearings = read_hearings(library)
    if pack.report.errors:
        return base
    return puzzle_rules(base, library, *_choose(hearings, grade, hearing))


def puzzle_rules(base: Ruleset, library: Library, chosen: Listed, grade: int) -> Ruleset:
    """`base` is the descent, which lends its rooms and monsters."""
    floors = list(fair_stages(base).values())
    lender = next((floor for floor in floors if folded(floor.title) == folded(chosen.rooms_of)), floors[0])
    kinds, pools = _rooms(base, lender, library)
    monsters = _monsters(base, floors)
    width, height = _SIZES.get(grade, (6, 6))
    counts = [count and max(1, round(count * width * height / 36)) for count in chosen.monsters]
    recipe = FairRecipe(
        title=chosen.hearing.name.capitalize(),
        colour=lender.colour,
        intro=chosen.hearing.text,
        width=width,
        height=height,
        loops=chosen.loops,
        oil=0,
        damage_percent=100,
        force=0,
        threats=tuple(threat for threat, count in enumerate(counts, 1) for _ in range(count)),
        ranks=tuple(
            Rank(tuple(i for i, each in enumerate(monsters) if each.threat == threat), Item("Purse", "gold", 0), ())
            for threat in (1, 2, 3)
        ),
        kinds=pools,
        finds=0,
        guarded=0,
        items=(),
        stock=(),
        main_locks=(),
        depths=(1,),
        landmarks=1,
        hearing=chosen.hearing,
        grade=grade,
        wards=3,
        habits=1,
        catches=_CAUGHT,
        charted=True,
    )
    return Ruleset(PUZZLE, _OPTIONS, (recipe,), kinds, monsters)


def _choose(hearings: dict[str, Listed], grade: int | None, name: str | None) -> tuple[Listed, int]:
    if isinstance(grade, str):
        raise NoSuchChoice(f"A grade is a number from 1 to 5, and {excerpt(grade)} is text.")
    if grade is not None and grade not in {grade for each in hearings.values() for grade in each.hearing.grades}:
        raise NoSuchChoice(f"There is no grade {grade}. They go from 1 to 5.")
    if name is None:
        return next(
            each for each in hearings.values() if (grade or USUAL_GRADE) in each.hearing.grades
        ), grade or USUAL_GRADE
    if folded(name) not in hearings:
        advice = nearest(folded(name), hearings) or f"The hearings are {listed(list(hearings))}."
        raise NoSuchChoice(f"There is no hearing called {excerpt(name)}. {advice}")
    chosen = hearings[folded(name)]
    grades = chosen.hearing.grades
    if grade is not None and grade not in grades:
        offered = f"grade{'s' * bool(grades[1:])} {listed(list(map(str, grades)))}"
        raise NoSuchChoice(f"The hearing {chosen.hearing.name} cannot reach grade {grade}. It has {offered}.")
    return chosen, grade or min(grades, key=lambda each: abs(each - USUAL_GRADE))


def _monsters(base: Ruleset, floors: list[FairRecipe]) -> tuple[Monster, ...]:
    """The descent's common monsters. A habit about other monsters is left out, since it would blur the grade."""
    common = sorted({index for floor in floors for rank in floor.ranks for index in rank.monsters})
    monsters = [replace(base.monsters[index], traits=(), voice=None) for index in common]
    placed = [each for each in monsters if each.habit and not each.habit.is_social]
    lacking = {1, 2, 3} - {each.threat for each in placed}
    return (*placed, *(replace(each, habit=None) for each in monsters if each.threat in lacking))


def _rooms(
    base: Ruleset, floor: FairRecipe, library: Library
) -> tuple[tuple[RoomKind, ...], tuple[tuple[str, tuple[int, ...]], ...]]:
    """The floor's rooms with nothing in them to take, and the pool for each use."""
    offered = dict(floor.kinds)
    kinds: list[RoomKind] = []
    pools = {}
    for use in ("plain", "landmark", "stair"):
        bare = [replace(base.kinds[index], loot=None, interact=None, either=False) for index in offered[use]]
        pools[use] = tuple(range(len(kinds), len(kinds) + len(bare)))
        kinds += bare
    pools |= {"start": pools["plain"], "ward": (len(kinds),)}
    return (*kinds, ward_room(library)), tuple(pools.items())
