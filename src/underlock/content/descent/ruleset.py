"""The ruleset of the descent, for one hero and one sentence."""

from typing import get_args

from msgspec.structs import replace

from underlock.content.choices import NoSuchChoice
from underlock.content.classics import potion_ware
from underlock.content.descent.drawn_floors import with_proved_drawings
from underlock.content.descent.floors import check_depths, read_floor
from underlock.content.descent.gear import read_instruments, read_tools, read_worn_relics
from underlock.content.descent.hearings import read_hearings
from underlock.content.descent.heroes import ChosenHero, heard_by, read_heroes
from underlock.content.descent.library import Library
from underlock.content.descent.monsters import Listing, MonsterReader, in_a_lair
from underlock.content.descent.rooms import Rooms
from underlock.content.descent.sentences import read_grades, read_sentences, sentenced
from underlock.content.discover import DESCENT
from underlock.content.mazes import Names
from underlock.content.pack import Pack
from underlock.content.reading.entries import folded
from underlock.core.model.ruleset import Builds, CardSource, FairRecipe, Options, Ruleset, TurnkeyRule
from underlock.core.model.things import Deck, Item, Monster, Ware
from underlock.text import excerpt, listed

_DECKS: tuple[Deck, ...] = get_args(Deck)


def descent(pack: Pack, hero: str | None = None, sentence: int = 0) -> Ruleset:
    library = Library(pack)
    pack.warn_if_unused(DESCENT, ("rooms", "pieces", "pictures"))
    numbers, tools = library.numbers.game(DESCENT), read_tools(library)
    instruments = read_instruments(library)
    listings, relics, potion = _monsters(library), read_worn_relics(library), potion_ware(numbers)
    heroes, sentences = read_heroes(library, tools + instruments + relics), read_sentences(library)
    common = [(index, listing.monster) for index, listing in enumerate(listings) if not listing.boss_depth]
    rooms = Rooms(library, Names.of(common, relics + tools))
    flask = Item(library.numbers.item_name(DESCENT, "Flask of Oil"), "flask", numbers.number("flask price"))
    hearings = {name: each.hearing for name, each in read_hearings(library).items()}
    stages = [
        read_floor(entry, floor, library, listings, rooms, (potion.item, flask), hearings)
        for floor, entry in enumerate(library.floors)
    ]
    if not any(entry.faulty for entry in library.floors):
        check_depths(library, stages)
    rooms.report_unused_pieces([plan for stage in stages for plan in stage.pieces])
    options, grades = _options(library, any(stage.wards for stage in stages)), read_grades(numbers)
    for entry in (numbers, *[library.numbers.threat(threat) for threat in (1, 2, 3) if stages]):
        entry.finish()
    rules = Ruleset(
        game=DESCENT,
        options=options,
        stages=tuple(stages),
        kinds=tuple(rooms.kinds),
        monsters=tuple(_as_met(listing, stages) for listing in listings),
        relics=relics,
        staples=(potion, Ware(flask, flask.value, later=(flask.value * 3 // 2, flask.value * 2))),
        tools=tools,
        sentence=sentence,
        moves=library.numbers.own_moves(),
        instruments=instruments,
        grades=grades if any(stage.grades for stage in stages) else (),
    )
    rules = rules if pack.report.errors else with_proved_drawings(rules, library)
    if pack.report.errors:
        return rules
    if isinstance(sentence, str):
        raise NoSuchChoice(f"A sentence is a number from 0 to {len(sentences)}, and {excerpt(sentence)} is text.")
    if not 0 <= sentence <= len(sentences):
        raise NoSuchChoice(f"There is no sentence {sentence}. They go from 0 to {len(sentences)}.")
    return _played_by(sentenced(rules, sentences[:sentence]), heroes, hero)


def _as_met(listing: Listing, stages: list[FairRecipe]) -> Monster:
    """A boss is hunted if every floor of its depth has wards."""
    hunted = all(stage.wards for stage in stages if listing.boss_depth in stage.depths)
    return in_a_lair(listing.monster) if listing.boss_depth and not hunted else listing.monster


def _played_by(rules: Ruleset, heroes: list[ChosenHero], name: str | None) -> Ruleset:
    hero = next((hero for hero in heroes if name is None or folded(name) == folded(hero.kind.name)), None)
    if hero is None:
        names = listed([hero.kind.name for hero in heroes])
        raise NoSuchChoice(f"There is no hero called {excerpt(name or '')}. The heroes are {names}.")
    traits = (hero.rule, *rules.options.traits)
    options = replace(rules.options, hp=hero.hp, attacks=(hero.weapon,), hearing=hero.hearing, traits=traits)
    return replace(heard_by(rules, hero), options=options, hero=hero.kind)


def _options(library: Library, has_wards: bool) -> Options:
    numbers = library.numbers.game(DESCENT)
    sources: tuple[CardSource, ...] = get_args(CardSource)
    cards = tuple(
        (source, tuple(numbers.among(key, part, _DECKS) for part in numbers.parts(key)))
        for source, key in ((source, f"{source} offers") for source in sources)
    )
    # A source that never offers anything must not take up its part of the decks.
    cards = tuple(each for each in cards if has_wards or each[0] not in ("roll call", "harder floor"))
    slots = numbers.number("tool slots", low=1, high=4), numbers.number("instrument slots", low=1, high=2)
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
        builds=Builds(
            slots[0],
            numbers.number("declining gold"),
            cards,
            slots[1],
            numbers.number("upgraded from floor"),
            refunds=has_wards,
            relic_slots=numbers.number("relic slots", high=9) * has_wards,
        ),
    )


def _monsters(library: Library) -> list[Listing]:
    """The pack's own monsters, and the built-in ones of any sort that the pack has none of."""
    reader = MonsterReader(library)
    entries = library.entries("bestiary")
    listings = reader.read(entries)
    # A new floor borrows built-in monsters only of a threat that no monster of the pack claims it for.
    own = [each for entry, each in zip(entries, listings, strict=True) if library.is_own(entry)]
    claimed = {(floor, each.monster.threat) for each in own for floor in each.floors if floor in library.stand_ins}
    listings = [
        each
        if library.is_own(entry)
        else replace(each, floors=frozenset(f for f in each.floors if (f, each.monster.threat) not in claimed))
        for entry, each in zip(entries, listings, strict=True)
    ]

    def sort_of(listing: Listing) -> int:
        return 0 if listing.boss_depth else listing.monster.threat

    if missing := {0, 1, 2, 3} - set(map(sort_of, listings)):
        built_in = reader.read(library.pack.built_in_entries("descent bestiary"))
        listings += [listing for listing in built_in if sort_of(listing) in missing]
    return listings
