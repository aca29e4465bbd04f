"""The ruleset of the descent, for one hero and one sentence."""

from typing import get_args

from msgspec.structs import replace

from underlock.content.classics import potion_ware
from underlock.content.delve import read_extent
from underlock.content.descent.hearings import read_hearings
from underlock.content.descent.heroes import ChosenHero, read_heroes, read_sentences, read_tools, read_worn_relics
from underlock.content.descent.library import Library, for_floor
from underlock.content.descent.monsters import Listing, MonsterReader
from underlock.content.descent.rooms import Rooms
from underlock.content.discover import DESCENT
from underlock.content.goods import read_goods
from underlock.content.locks import read_locks
from underlock.content.mazes import Names
from underlock.content.pack import Pack
from underlock.content.pictures import INKS
from underlock.content.reading.entries import Entry, folded
from underlock.core.doors.wards import MOST_WARDS
from underlock.core.model.effect import Trait
from underlock.core.model.ruleset import Builds, CardSource, FairRecipe, Options, Plan, Rank, Ruleset, TurnkeyRule
from underlock.core.model.things import Item, ItemKind, Ware
from underlock.core.puzzle.grade import GRADES
from underlock.core.puzzle.hearing import Hearing
from underlock.text import excerpt, listed, plural

_MIN_SIDE, _MAX_SIDE = 5, 6
_CARDS: tuple[ItemKind, ...] = ("tool", "relic")


class NoSuchChoice(ValueError):
    """A hero or a sentence was asked for that the content does not have."""


def descent(pack: Pack, hero: str | None = None, sentence: int = 0) -> Ruleset:
    library = Library(pack)
    pack.warn_if_unused(DESCENT, ("rooms", "pieces", "pictures"))
    numbers, tools = library.numbers.game(DESCENT), read_tools(library)
    heroes, sentences = read_heroes(library, tools), read_sentences(library)
    listings, relics, potion = _monsters(library), read_worn_relics(library), potion_ware(numbers)
    common = [(index, listing.monster) for index, listing in enumerate(listings) if not listing.boss_depth]
    rooms = Rooms(library, Names.of(common, relics + tools))
    flask = Item(library.numbers.item_name(DESCENT, "Flask of Oil"), "flask", numbers.number("flask price"))
    hearings = {name: each.hearing for name, each in read_hearings(library).items()}
    stages = [
        _recipe(entry, floor, library, listings, rooms, (potion.item, flask), hearings)
        for floor, entry in enumerate(library.floors)
    ]
    if not any(entry.faulty for entry in library.floors):
        _check_depths(library, stages)
    rooms.report_unused_pieces([plan for stage in stages for plan in stage.pieces])
    options = _options(library, sentences[:sentence])
    for entry in (numbers, *[library.numbers.threat(threat) for threat in (1, 2, 3) if stages]):
        entry.finish()
    rules = Ruleset(
        game=DESCENT,
        options=options,
        stages=tuple(stages),
        kinds=tuple(rooms.kinds),
        monsters=tuple(listing.monster for listing in listings),
        relics=relics,
        staples=(potion, Ware(flask, flask.value, later=(flask.value * 3 // 2, flask.value * 2))),
        tools=tools,
        sentence=sentence,
        moves=library.numbers.own_moves(),
    )
    if pack.report.errors:
        return rules
    if not 0 <= sentence <= len(sentences):
        raise NoSuchChoice(f"There is no sentence {sentence}. They go from 0 to {len(sentences)}.")
    return _played_by(rules, heroes, hero)


def _played_by(rules: Ruleset, heroes: list[ChosenHero], name: str | None) -> Ruleset:
    hero = next((hero for hero in heroes if name is None or folded(name) == folded(hero.kind.name)), None)
    if hero is None:
        names = listed([hero.kind.name for hero in heroes])
        raise NoSuchChoice(f"There is no hero called {excerpt(name or '')}. The heroes are {names}.")
    traits = (hero.rule, *rules.options.traits)
    options = replace(rules.options, hp=hero.hp, attacks=(hero.weapon,), hearing=hero.hearing, traits=traits)
    return replace(rules, options=options, hero=hero.kind)


def _options(library: Library, sentences: list[Trait]) -> Options:
    numbers = library.numbers.game(DESCENT)
    sources: tuple[CardSource, ...] = get_args(CardSource)
    cards = tuple(
        (source, tuple(numbers.among(key, part, _CARDS) for part in numbers.parts(key)))
        for source, key in ((source, f"{source} offers") for source in sources)
    )
    return replace(
        library.numbers.options(DESCENT),
        has_fights=True,
        scales_with_depth=False,
        exact_fights=True,
        shows_patterns=True,
        running_resets=True,
        par_is_free=True,
        works_in_dark=True,
        new_room_cools=numbers.number("a new room cools"),
        most_stored=numbers.number("most stored"),
        wrong_ambush_oil=numbers.number("wrong ambush oil"),
        turnkey=TurnkeyRule(numbers.number("turnkey harm", low=1), numbers.number("turnkey growth")),
        stair_healing=numbers.number("stair heals"),
        builds=Builds(numbers.number("tool slots", low=1, high=4), numbers.number("declining gold"), cards),
        traits=tuple(sentences),
    )


def _monsters(library: Library) -> list[Listing]:
    """The pack's own monsters, and the built-in ones of any sort that the pack has none of."""
    reader = MonsterReader(library)
    listings = reader.read(library.entries("bestiary"))

    def sort_of(listing: Listing) -> int:
        return 0 if listing.boss_depth else listing.monster.threat

    if missing := {0, 1, 2, 3} - set(map(sort_of, listings)):
        built_in = reader.read(library.pack.built_in_entries("descent bestiary"))
        listings += [listing for listing in built_in if sort_of(listing) in missing]
    return listings


def _recipe(
    entry: Entry,
    floor: int,
    library: Library,
    listings: list[Listing],
    rooms: Rooms,
    items: tuple[Item, ...],
    hearings: dict[str, Hearing],
) -> FairRecipe:
    width, height, threats = read_extent(entry, _MIN_SIDE, _MAX_SIDE, most=12)
    like, depths = entry.number("rooms of delve floor", 0), sorted(entry.floors("depths")) or [floor + 1]
    prize, vault_locks = read_goods(entry, "prize", None), read_locks(entry, "vault door")
    card = entry.choice("vault holds", _CARDS, "relic")
    common = [(index, listing) for index, listing in enumerate(listings) if not listing.boss_depth]
    landmarks = entry.number("landmarks", 1, high=3)
    ranks = tuple(
        Rank(
            _able_to_live(
                for_floor([(index, each.floors) for index, each in common if each.monster.threat == threat], floor),
                listings,
                {"threat 3": 3 in threats, "landmark": landmarks > 0},
            ),
            Item("Purse", "gold", library.numbers.threat(threat).number("gold")),
            ("gold",),
        )
        for threat in (1, 2, 3)
    )
    bosses = [(depth, tuple(i for i, each in enumerate(listings) if each.boss_depth == depth)) for depth in depths]
    hearing = hearings[entry.among("hearing", folded(name), hearings)] if (name := entry.text("hearing")) else None
    grade = entry.number("grade", 0, high=max(GRADES))
    wards = entry.number("wards", 3 if grade else 0, high=MOST_WARDS)
    if grade and hearing and grade not in hearing.grades and not entry.faulty:
        offered = listed(list(map(str, hearing.grades)))
        entry.warn("grade", f"The hearing {hearing.name} seldom reaches grade {grade}. Its own grades are {offered}.")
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
        prize=listed([f"a {card}", *entry.parts("prize")]) if vault_locks else "",
        bosses=tuple((depth, each) for depth, each in bosses if each),
        hearing=hearing,
        grade=grade,
        wards=wards,
        # Every habit makes a floor easier, and with all three the higher grades are out of reach.
        habits=entry.number("habits", (3, 2, 1)[min(grade, 2)], high=3),
        catches=entry.number("catches", 1 if wards else 0, high=3),
    )
    if not recipe.main_locks:
        entry.error("main door", f"[{entry.name}] needs a kind of main door.")
    if any(draw not in ("potion", "flask") for draw in prize.draws):
        entry.error(
            "prize", 'A prize is in gold, hp, oil, max hp, points, potions or flasks. Its cards are "vault holds".'
        )
    entry.finish()
    return recipe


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


def _check_depths(library: Library, stages: list[FairRecipe]) -> None:
    depths = {depth for stage in stages for depth in stage.depths}
    for entry in library.pack.own_entries("descent bestiary") if depths else ():
        if entry.number("boss on floor", 0) not in (0, *depths):
            entry.warn("boss on floor", f"The descent has only {plural(max(depths), 'floor')}, so it is never met.")
    for depth in sorted(set(range(1, max(depths, default=0))) - depths)[:1]:
        library.floors[0].source.error(
            None, f'No floor has {depth} among its "depths", so the stair would lead nowhere.'
        )
