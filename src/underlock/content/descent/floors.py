"""The floors of the descent: from an entry to a recipe."""

from msgspec.structs import replace

from underlock.content.delve import read_extent
from underlock.content.descent.drawn_floors import as_drawn
from underlock.content.descent.library import Library, for_floor
from underlock.content.descent.monsters import Listing
from underlock.content.descent.rooms import Rooms
from underlock.content.descent.sentences import read_grades
from underlock.content.discover import DESCENT, adds
from underlock.content.goods import read_goods
from underlock.content.locks import read_locks
from underlock.content.pictures import INKS
from underlock.content.reading.entries import Entry, folded
from underlock.core.doors.wards import MOST_WARDS
from underlock.core.model.ruleset import FairRecipe, Plan, Rank
from underlock.core.model.things import Item, ItemKind
from underlock.core.puzzle.grade import GRADES
from underlock.core.puzzle.hearing import Hearing
from underlock.text import listed, plural

_MIN_SIDE, _MAX_SIDE = 5, 6
_CARDS: tuple[ItemKind, ...] = ("tool", "relic")


def read_floor(
    entry: Entry,
    floor: int,
    library: Library,
    listings: list[Listing],
    rooms: Rooms,
    items: tuple[Item, ...],
    hearings: dict[str, Hearing],
) -> FairRecipe:
    drawn, added = bool(entry.field("map")), adds(entry.source)
    width, height, threats = (0, 0, ()) if drawn else read_extent(entry, _MIN_SIDE, _MAX_SIDE, most=12)
    if added:
        entry.text("depths", None)
    like, depths = entry.number("rooms of delve floor", 0), sorted(entry.floors("depths")) or [floor + 1]
    prize, vault_locks = read_goods(entry, "prize", None), read_locks(entry, "vault door")
    card = entry.choice("vault holds", _CARDS, "relic")
    landmarks = entry.number("landmarks", 1, high=3)
    ranks = _ranks(floor, library, listings, {"threat 3": drawn or 3 in threats, "landmark": landmarks > 0})
    bosses = [(depth, tuple(i for i, each in enumerate(listings) if each.boss_depth == depth)) for depth in depths]
    # A drawing is proved for one hearing. And a stair puts last any floor that is heard in the hero's way.
    name = entry.text("hearing", "around" if drawn or (added and 1 not in depths) else "")
    hearing = hearings[entry.named("hearing", folded(name), hearings)] if name else None
    numbers = library.numbers.game(DESCENT)
    grade, highest = (0, 0) if drawn else _grades(entry, hearing, _wanted(numbers, depths) if added else [])
    wards = entry.number("wards", 3 if grade or drawn else 0, high=MOST_WARDS)
    growth, first_round = numbers.percent("monsters grow", high=100), numbers.percent("first round takes", high=100)
    # These are read for every floor, since a key that is never read is taken for a mistake.
    learns, boss_growth = numbers.flag("monsters learn"), numbers.percent("monsters grow after a boss", high=100)
    recipe = FairRecipe(
        title=entry.name,
        colour=entry.choice("colour", INKS, "stone"),
        intro=entry.text("intro"),
        width=width,
        height=height,
        loops=entry.percent("loops", 90 if grade else 70, high=100),
        oil=entry.number("oil", low=1),
        damage_percent=100,
        force=entry.number("force"),
        threats=threats,
        ranks=ranks,
        kinds=rooms.pools(floor, like, replace(prize, draws=(card, *prize.draws)), bool(wards)),
        finds=entry.number("finds", 0),
        guarded=entry.number("guarded finds", 0),
        items=items,
        stock=(),
        main_locks=read_locks(entry, "main door", "any"),
        vault_locks=vault_locks,
        pieces=tuple(plan for plan in rooms.pieces(floor, like) if _fits(plan, threats, ranks)),
        piece_chance=entry.percent("set piece", 0, high=100),
        depths=tuple(depths),
        landmarks=landmarks,
        prize=listed(
            ["a relic" if card == "relic" else "a tool or an instrument" if wards else "a tool", *entry.parts("prize")]
        )
        if vault_locks
        else "",
        bosses=tuple((depth, each) for depth, each in bosses if each),
        hearing=hearing,
        grade=grade,
        wards=wards,
        # Every habit makes a floor easier, and with all three the higher grades are out of reach.
        habits=entry.number("habits", (3, 2, 1)[min(highest, 2)], high=3),
        catches=entry.number("catches", 1 if wards else 0, high=3),
        grades=tuple(range(grade, highest + 1)) if highest > grade else (),
        hunt_oil=numbers.number("hunt oil"),
        learns=learns and bool(wards),
        boss_growth=boss_growth if wards else 0,
        cornered=bool(wards),
        growth=growth if wards else 0,
        first_round=first_round if wards else 0,
        favoured=entry.flag("always offered"),
    )
    recipe = as_drawn(entry, recipe, library, listings) if drawn else recipe
    if not recipe.main_locks:
        entry.error("main door", f"[{entry.name}] needs a kind of main door.")
    if any(draw not in ("potion", "flask") for draw in prize.draws):
        entry.error(
            "prize", 'A prize is in gold, hp, oil, max hp, points, potions or flasks. Its cards are "vault holds".'
        )
    entry.finish()
    return recipe


def _ranks(floor: int, library: Library, listings: list[Listing], has: dict[str, bool]) -> tuple[Rank, ...]:
    common = [(index, listing) for index, listing in enumerate(listings) if not listing.boss_depth]
    ranks = []
    for threat in (1, 2, 3):
        kinds = for_floor([(index, each.floors) for index, each in common if each.monster.threat == threat], floor)
        purse = Item("Purse", "gold", library.numbers.threat(threat).number("gold"))
        ranks.append(Rank(_able_to_live(kinds, listings, has), purse, ("gold",)))
    return tuple(ranks)


def _wanted(numbers: Entry, depths: list[int]) -> list[int]:
    """The grades that the stairs to these depths offer."""
    usual = read_grades(numbers)
    at_depths = [usual[min(depth, len(usual)) - 1] for depth in depths if usual]
    return sorted({min(grade + more, max(GRADES)) for grade in at_depths for more in (0, 1)})


def _grades(entry: Entry, hearing: Hearing | None, wanted: list[int]) -> tuple[int, int]:
    """The lowest and the highest. If the entry gives none, they are those `wanted` that the hearing can reach."""
    if wanted and not entry.text("grade"):
        offered = hearing.grades if hearing else wanted
        able = [grade for grade in wanted if grade in offered] or [min(offered, key=lambda g: abs(g - wanted[0]))]
        return able[0], able[-1]
    grade, highest = entry.span("grade", entry.text("grade", "0"), 0, max(GRADES))
    if not grade and highest:
        entry.error("grade", "A range of grades begins at 1 or more.")
    if grade and hearing and grade not in hearing.grades and not entry.faulty:
        own = listed(list(map(str, hearing.grades)))
        own = f"Its own grades are {own}" if hearing.grades[1:] else f"Its own grade is {own}"
        entry.warn("grade", f"The hearing {hearing.name} seldom reaches grade {grade}. {own}.")
    return grade, highest


def _able_to_live(kinds: tuple[int, ...], listings: list[Listing], has: dict[str, bool]) -> tuple[int, ...]:
    """Leave out the kinds whose habit needs something that the floor lacks, unless that would leave none."""
    habits = {index: listings[index].monster.habit for index in kinds}
    return (
        tuple(i for i, habit in habits.items() if not (habit and habit.always) or has.get(habit.target, True)) or kinds
    )


def _fits(piece: Plan, threats: tuple[int, ...], ranks: tuple[Rank, ...]) -> bool:
    """Whether the floor can have each monster that the piece names."""
    named = [site for site in piece.sites if site.monster is not None]
    return all(site.threat in threats and site.monster in ranks[site.threat - 1].monsters for site in named)


def check_depths(library: Library, stages: list[FairRecipe]) -> None:
    if library.pack.report.has_lost_entries:
        return
    depths = {depth for stage in stages for depth in stage.depths}
    for entry in library.pack.own_entries("descent bestiary") if depths else ():
        if entry.number("boss on floor", 0) not in (0, *depths):
            entry.warn("boss on floor", f"The descent has only {plural(max(depths), 'floor')}, so it is never met.")
    for depth in sorted(set(range(1, max(depths, default=0))) - depths)[:1]:
        beyond = next(entry for entry, stage in zip(library.floors, stages, strict=True) if max(stage.depths) > depth)
        gap = f'No stair would lead down to {beyond.name}, since no floor has {depth} among its "depths".'
        beyond.error(
            "depths", f"{gap} Give it a depth of {depth}{' or less' * (depth > 1)}, or add the floors between."
        )
