"""From a fair drawing to a level: its doors, notes, finds, monsters and shop."""

from collections import Counter

from msgspec.structs import replace

from underlock.core.dice import Dice, stream
from underlock.core.doors import MECHANISMS, par_of
from underlock.core.doors.wards import lock_for
from underlock.core.floors.cards import cards
from underlock.core.floors.choices import boss_at, foe_of, is_harder, last_depth
from underlock.core.floors.draft import Draft
from underlock.core.floors.fair_layout import Drawing
from underlock.core.floors.pieces import hang_piece_doors
from underlock.core.floors.populate import leave_notes, place_finds
from underlock.core.model.facts import UNTOUCHED, Floor, Status
from underlock.core.model.level import Door, Dweller, Foe, Level, Room
from underlock.core.model.ruleset import DoorSpec, FairRecipe, Ruleset
from underlock.core.model.things import Item, Lock, Monster, Offer, Ware
from underlock.core.puzzle.grid import BOSS, bit, cells_in, values_at
from underlock.core.puzzle.hearing import Terms
from underlock.core.space import Pos

UNFAIR = "This floor could not be made fair, so its monsters are marked on the map."
_TAKING_TURNS = ("pins", "heads", "pipes", "bars")
_LAST_LOCKS = 3
_TUMBLER_SETTINGS = 4


def furnish_fair(drawing: Drawing, rules: Ruleset, seed: str, depth: int, boss: int | None, grade: int) -> Level:
    """`boss` is that of its lair, and `grade` is the one that was asked for."""
    draft, site, cast = drawing.plot.draft, drawing.plot.site, drawing.plot.cast
    recipe, facts = draft.recipe, site.facts
    assert isinstance(recipe, FairRecipe)
    values = {cell: values_at(drawing.placing, cell)[0] for cell in range(len(draft.at))}
    draft.threats = {cell: facts.threats[value] for cell, value in values.items() if value}
    wards = {draft.at[cell]: values[cell] for cell in cells_in(site.floor.wards)}
    _hang_doors(draft, rules, wards, _in_turn(recipe.vault_locks, seed, depth) if wards else recipe.vault_locks)
    hang_piece_doors(draft)
    free = draft.dice.shuffled([room for room in range(len(draft.at)) if room not in draft.kinds])
    if not recipe.wards:
        # A lock gets no note if the note would give away its whole answer.
        leave_notes(draft, free, lambda door: MECHANISMS[door.lock.kind].hint(door.lock) != door.lock.secret)
    place_finds(draft, free)
    kinds = {rules.monsters[dweller.monster].threat: dweller for dweller in cast}
    kinds |= {} if boss is None else {BOSS: Dweller(boss, 1, is_boss=True)}
    rooms = []
    for cell, at in enumerate(draft.at):
        foe, kind = (
            fair_foe(draft, rules, kinds[values[cell]]) if values[cell] else None,
            rules.kinds[draft.kinds[cell]],
        )
        loot, gift = supplies_in(draft, kind.loot), supplies_in(draft, kind.interact)
        told = bool(drawing.shown & bit(cell) or (foe and not drawing.fair))
        room = Room(at, draft.kinds[cell], draft.ways(cell), (), foe, (), loot, gift, told=told)
        rooms.append(hearing_these(replace(room, leans=bool(site.leans & bit(cell))), site.earshot[cell]))
    counts = Counter(room.foe.monster for room in rooms if room.foe)
    cast = (*cast, *([] if boss is None else [Dweller(boss, 1, is_boss=True)]))
    cast = tuple(replace(dweller, count=counts[dweller.monster]) for dweller in cast)
    coming = boss_at(rules, seed, depth + 1)
    floor = Floor(
        recipe.title,
        recipe.colour,
        recipe.width,
        recipe.height,
        last_depth(rules),
        draft.draught,
        omen_of(rules, coming),
        site.hearing,
        facts.voices if facts.hunts else facts.voices[:BOSS],
        facts.shape.places(site.floor.tiles),
        drawing.grade,
        recipe.catches,
        is_harder(rules, depth, grade),
        recipe.first_round,
        recipe.marks_silences,
        coming if coming is not None and rules.monsters[coming].threat == BOSS else None,
        recipe.learns,
    )
    fell_short = f"It could not be made to grade {grade}, and is grade {drawing.grade}."
    remarks = [
        recipe.intro,
        floor.omen,
        "" if drawing.fair else UNFAIR,
        fell_short if drawing.grade < grade else "",
    ]
    stock = rules.staples + tuple(Ware(item, item.value) for item in cards(rules, seed, depth, "shop"))
    # Where the walls decide what is heard, they must be there to see.
    charted = recipe.charted or site.hearing.reach == "along passages"
    intro, doors = " ".join(filter(None, remarks)), tuple(draft.doors)
    oil = recipe.oil + recipe.hunt_oil * floor.hunts
    return Level(floor, intro, tuple(rooms), draft.start, doors, stock, oil, cast=cast, charted=charted)


def hearing_these(room: Room, terms: Terms) -> Room:
    weights = tuple([weight for _, weight in terms])
    return replace(room, near=tuple([cell for cell, _ in terms]), weights=weights if set(weights) - {1} else ())


def omen_of(rules: Ruleset, boss: int | None) -> str:
    if boss is None:
        return ""
    monster = rules.monsters[boss]
    rules_of_fight = " ".join(f"{trait.name}. {trait.text}" for trait in monster.traits)
    return f"The next floor has a boss: {monster.name}." + (
        f" Its rule in that fight: {rules_of_fight}" if monster.traits else ""
    )


def _in_turn(specs: tuple[DoorSpec, ...], seed: str, depth: int) -> tuple[DoorSpec, ...]:
    """The kinds of lock take turns down a run. A floor that lacks the kind of its turn has any of its own."""
    kinds = stream(seed, "vault locks").shuffled(_TAKING_TURNS)
    return tuple(spec for spec in specs if spec.kind == kinds[depth % len(kinds)]) or specs


def _hang_doors(draft: Draft, rules: Ruleset, wards: dict[Pos, int], vault_locks: tuple[DoorSpec, ...]) -> None:
    """No two locks of a floor are of one kind, where its lists allow that."""
    recipe, used = draft.recipe, []

    def lock_from(specs: tuple[DoorSpec, ...]) -> Lock:
        spec = draft.dice.pick([spec for spec in specs if spec.kind not in used] or specs)
        used.append(spec.kind)
        return MECHANISMS[spec.kind].generate(draft.dice, spec.size)

    for room in sorted(draft.sealed, key=lambda room: rules.kinds[draft.kinds[room]].place):
        place, before = rules.kinds[draft.kinds[room]].place, next(iter(draft.joins[room]), room)
        if place == "vault":
            lock = lock_from(vault_locks)
            tell = MECHANISMS[lock.kind].guessed
            door = Door(lock, (before, room), "vault", fuse=par_of(lock, tell), tell=tell, burns=bool(wards))
        elif (place == "stair" or place == "exit") and wards:
            # Forcing must hurt more than at another lock, or it would be cheaper than thinking.
            door = Door(lock_for(wards), (before, room), place, 2 * recipe.force or None)
        elif place == "stair" or place == "exit":
            lock, *more = (lock_from(recipe.main_locks) for _ in range(_LAST_LOCKS if place == "exit" else 1))
            tell = MECHANISMS[lock.kind].guessed
            door = Door(lock, (before, room), place, recipe.force, tell=tell, following=tuple(more))
        else:
            continue
        draft.join(before, room, len(draft.doors))
        draft.doors.append(door)


def supplies_in(draft: Draft, offer: Offer | None) -> tuple[Item, ...]:
    """The items that an offer draws. Relics are not included, since they are chosen from cards."""
    return tuple(
        item for kind in (offer.gives.draws if offer else ()) for item in draft.recipe.items if item.kind == kind
    )


def fair_foe(draft: Draft, rules: Ruleset, dweller: Dweller) -> Foe:
    monster = rules.monsters[dweller.monster]
    purse = draft.recipe.ranks[min(3, monster.threat) - 1].purse
    return replace(foe_of(rules, dweller, purse), status=fresh_status(monster, draft.dice))


def fresh_status(monster: Monster, dice: Dice) -> Status:
    """A monster that is itself a lock begins with the settings of its tumblers."""
    if not monster.tumblers:
        return UNTOUCHED
    levers = MECHANISMS["levers"]
    locks = [levers.generate(dice, monster.tumblers) for _ in range(_TUMBLER_SETTINGS)]
    return Status(tumblers=tuple(levers.marks(lock, ()) for lock in locks))
