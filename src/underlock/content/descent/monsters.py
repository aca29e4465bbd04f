"""The descent's monsters, with their habits, traits and phases."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.bestiary import at_strength
from underlock.content.descent.habits import Habits
from underlock.content.descent.hearings import MOST_VOICE
from underlock.content.descent.library import Library
from underlock.content.effects import read_effects, rules_text
from underlock.content.enemies import TYPES
from underlock.content.reading.entries import Entry, folded
from underlock.core.effects.owners import Owner
from underlock.core.model.effect import Trait
from underlock.core.model.things import BossPhase, Monster, Move
from underlock.core.puzzle.grid import BOSS

_MOVES_SHOWN = 3
_MOST_GUARDS = 9


class Listing(Struct, frozen=True):
    monster: Monster
    floors: frozenset[int]
    boss_depth: int  # 0 for any other monster


def in_a_lair(boss: Monster) -> Monster:
    """A boss as it is met on a floor with no wards, where it is not hunted."""
    return replace(boss, threat=3, habit=None, voice=None)


def with_enough_to_show(pattern: tuple[Move, ...]) -> tuple[Move, ...]:
    """Repeat a short pattern until it has at least `_MOVES_SHOWN` moves."""
    return pattern * -(-_MOVES_SHOWN // len(pattern))


def read_trait(entry: Entry, owner: Owner) -> Trait:
    effects, says = read_effects(entry, owner), entry.text("says")
    entry.text("text")  # a remark for whoever reads the file
    until_wards = owner == "trait" and entry.flag("until the wards open", False)
    entry.finish()
    text = f"Until the wards are open: {rules_text(effects)}" if until_wards else rules_text(effects)
    return Trait(entry.name, says or text, effects, until_wards)


def guarded(entry: Entry, boss: Monster) -> Monster:
    """Each guard takes away one move, by its name, from every phase."""
    known = dict.fromkeys(move.name for phase in range(len(boss.phases) + 1) for move in boss.pattern_in(phase))
    names = [entry.among("guards take", folded(name), known, "move") for name in entry.parts("guards take")]
    if len(set(names)) < len(names) and not entry.faulty:
        entry.error("guards take", "A guard takes every move of a name, so give each name once.")
    if len(names) > _MOST_GUARDS:
        entry.error("guards take", f"A boss has at most {_MOST_GUARDS} guards: eight rooms, and the wards' lock.")

    def ranked(pattern: tuple[Move, ...]) -> tuple[Move, ...]:
        return tuple(replace(move, guard=names.index(move.name) + 1 if move.name in names else 0) for move in pattern)

    phases = tuple(replace(phase, pattern=ranked(phase.pattern)) for phase in boss.phases)
    return replace(boss, pattern=ranked(boss.pattern), phases=phases)


class MonsterReader:
    def __init__(self, library: Library) -> None:
        self._library, self._moves = library, library.numbers.moves()
        self.habits = Habits(library)
        self.traits = {name: read_trait(entry, "trait") for name, entry in library.merged("traits").items()}

    def read(self, entries: list[Entry]) -> list[Listing]:
        return [self._listing(entry) for entry in self._library.with_looks(entries, "bestiary")]

    def _listing(self, entry: Entry) -> Listing:
        boss_depth = entry.number("boss on floor", 0, high=99)
        self._check_rank(entry, boss_depth)
        threat = 3 if boss_depth else entry.number("threat", 1, 1, 3) if not entry.faulty else 1
        usual, kind = self._library.numbers.threat(threat), TYPES[entry.choice("kind", TYPES, "physical")]
        strike, traits = entry.number("strike", usual.number("strike")), self._traits_in(entry, "traits")
        habit, hp = self.habits.read(entry), entry.number("hp", usual.number("hp", low=1), low=1)
        monster = Monster(
            name=entry.name,
            quip=entry.text("quip"),
            hp=hp,
            kind=kind,
            pattern=self.pattern(entry, "pattern", strike),
            threat=BOSS if boss_depth else threat,
            text=entry.text("text"),
            picture=self._library.gallery.of(entry, f"any {kind}"),
            traits=traits,
            habit=None if boss_depth and habit and habit.is_social else habit,
            phases=tuple(self._phases(entry, hp, strike, traits)),
            tumblers=entry.number("tumblers", low=3, high=5) if entry.field("tumblers") else 0,
            voice=entry.number("voice", None, -MOST_VOICE, MOST_VOICE) if entry.field("voice") else None,
        )
        self._check_tumblers(entry, monster)
        monster = guarded(entry, monster) if boss_depth else monster
        if boss_depth and habit and habit.is_social:
            entry.warn("habit", "A boss keeps only a habit of place, and this one is about other monsters.")
        listing = Listing(monster, self._library.floors_of(entry), boss_depth)
        entry.finish()
        return listing

    def _check_rank(self, entry: Entry, boss_depth: int) -> None:
        """Only "boss on floor" makes a boss."""
        threat, guards = entry.text("threat"), entry.field("guards take")
        if boss_depth and threat not in ("", str(BOSS)):
            entry.error("threat", f'A boss is always threat {BOSS}. Remove "threat:".')
        elif not boss_depth and not entry.faulty and (guards or threat == str(BOSS)):
            key = "threat" if threat == str(BOSS) else "guards take"
            entry.error(key, f'This is for a boss, so [{entry.name}] needs a line such as "boss on floor: 3".')

    def _check_tumblers(self, entry: Entry, monster: Monster) -> None:
        for trait in (*monster.traits, *(trait for phase in monster.phases for trait in phase.traits)):
            if not monster.tumblers and any(effect.when == "unlock" for effect in trait.effects):
                entry.error("traits", f'{trait.name} speaks of tumblers, so [{entry.name}] needs a line "tumblers:".')

    def _traits_in(self, entry: Entry, key: str) -> tuple[Trait, ...]:
        return tuple(self.traits[entry.named(key, folded(name), self.traits, "trait")] for name in entry.parts(key))

    def pattern(self, entry: Entry, key: str, strike: int) -> tuple[Move, ...]:
        """Each move is a name, and its damage if that is not its usual share of the strike."""
        moves = []
        for part in entry.parts(key) or ["strike"]:
            name, _, figure = part.rpartition(" ") if part[-1].isdigit() else (part, "", "")
            if not name:
                entry.error(key, f'A move\'s damage follows its name with no comma between, as in "strike {figure}".')
                name, figure = "strike", ""
            move = at_strength(self._moves[entry.named(key, folded(name), self._moves, "move")], strike)
            damage = entry.figure(key, figure, 0, 99) if figure else move.low
            moves.append(replace(move, low=damage, high=damage))
        return with_enough_to_show(tuple(moves))

    def _phases(self, entry: Entry, hp: int, strike: int, traits: tuple[Trait, ...]) -> Iterator[BossPhase]:
        above = hp
        for key in (f"phase {number}" for number in count(2)):
            if not any(given.startswith(f"{key} ") for given in entry.fields):
                return
            at = entry.text(f"{key} at", None)
            share = str(hp * entry.percent(f"{key} at") // 100) if at.endswith("%") else at
            above = entry.figure(f"{key} at", share, 1, above - 1) if at and not entry.faulty else above
            pattern = self.pattern(entry, f"{key} pattern", strike)
            gained = self._traits_in(entry, f"{key} traits")
            for trait in gained:
                if trait not in traits and any(effect.when in ("meet", "ambush") for effect in trait.effects):
                    entry.error(f"{key} traits", f"{trait.name} acts as a fight begins, which is before {key}.")
            yield BossPhase(above, pattern, entry.text(f"{key} says"), traits + gained)
