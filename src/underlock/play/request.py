"""Which run the player asks for."""

import os

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.choices import GAMES, PUZZLE, NoSuchChoice
from underlock.content.discover import DESCENT
from underlock.content.games import read_rules
from underlock.content.reading.entries import folded
from underlock.content.reading.report import Problem
from underlock.core.dice import stream
from underlock.core.model.ruleset import Ruleset
from underlock.play.labels import short_name
from underlock.play.opening import kind_of
from underlock.play.program import program
from underlock.play.rules_cache import read_cached_rules
from underlock.play.seeds import daily_seed
from underlock.storage.saved_runs import SavedRun, saved_runs
from underlock.storage.snapshot import Ticket
from underlock.text import excerpt, storable

NO_RUNS = "There is no saved run to go back to."


class Request(Struct, frozen=True):
    game: str
    seed: str | None = None
    daily: bool = False
    pack: str | None = None
    new: bool = False
    slot: int | None = None
    hero: str | None = None
    sentence: int | None = None
    beside: bool = False  # the run is to have a save of its own, beside any that is in progress
    afresh: bool = False  # a new run is wanted, but one in progress is not given up without asking
    run: str | None = None  # the id of the one run that will do
    grade: int | None = None
    hearing: str | None = None
    file: str | None = None  # a drawn puzzle

    def source(self) -> str | None:
        """The full path of the player's own content. A pack that is accepted for the daily changes nothing in it."""
        path = self.pack if self.file is None else self.file
        return None if path is None or self.daily else storable(os.path.abspath(path))

    def for_player(self) -> "Request":
        """With whatever a puzzle leaves open filled in from the player's results. A seed gives everyone the same."""
        if self.game != PUZZLE or self.chosen_seed() is not None or self.file is not None:
            return self
        from underlock.play.next_puzzle import next_puzzle

        hearing, grade = next_puzzle(self.source(), self.hearing, self.grade)
        return replace(self, hearing=hearing, grade=grade)

    def chosen_seed(self) -> str | None:
        return daily_seed() if self.daily else None if self.seed is None else storable(self.seed)

    def read_rules(self, *, cached: bool = False) -> tuple[Ruleset, tuple[Problem, ...]]:
        read = read_cached_rules if cached else read_rules
        if self.file is not None:
            from underlock.content.drawn_puzzle import read_puzzle

            return read_puzzle(self.file, self.pack), ()
        if not self.daily:
            return read(self.game, self.pack, self.hero, self.sentence or 0, self.grade, self.hearing)
        from underlock.content.descent.heroes import hero_names
        from underlock.play.next_puzzle import daily_puzzle

        hero = self._daily_hero(daily_seed())
        hearing, grade = daily_puzzle(daily_seed()) if self.game == PUZZLE else (None, None)
        rules, warnings = read(self.game, None, hero, 0, grade, hearing)
        if self.pack is not None and (
            (hero is not None and hero not in hero_names(self.pack))
            or read_rules(self.game, self.pack, hero, 0, grade, hearing)[0] != rules
        ):
            raise NoSuchChoice(
                f"--daily is the same {self.game} for everyone, and this pack changes it."
                f" To play the pack with today's seed, use --seed {daily_seed()}"
                + (f" --hearing {hearing} --grade {grade}" if hearing else "")
            )
        return rules, warnings

    def _daily_hero(self, seed: str) -> str | None:
        from underlock.content.descent.heroes import hero_names

        return stream(seed, "hero").pick(hero_names(None)) if self.game == DESCENT else None

    def fits(self, rules: Ruleset, seed: str, ticket: Ticket, pack: str | None) -> bool:
        """Whether a saved run is one that was asked for. `pack` is the full path of the pack that was."""
        hero, kind = rules.hero.name if rules.hero else None, kind_of(rules)
        hearing, grade = (kind[0].name, kind[1]) if kind else (None, None)
        if self.afresh or self.chosen_seed() not in (None, seed):
            return False
        if self.daily:
            from underlock.play.next_puzzle import daily_puzzle

            is_alike = hero == self._daily_hero(seed) and (not kind or (hearing, grade) == daily_puzzle(seed))
            is_own = ticket.origin == "daily" or (ticket.origin == "retry" and is_alike)
            return is_own and not ticket.pack and not rules.sentence
        return (
            pack in (None, ticket.pack)
            and (self.hero is None or folded(self.hero) == folded(hero or ""))
            and self.sentence in (None, rules.sentence)
            and (self.grade in (None, grade) or ticket.origin == "first")
            and (self.hearing is None or folded(self.hearing) == hearing)
        )


def resumable_runs(name: str = "") -> list[SavedRun]:
    """All of them, or those with this id or short name."""
    return [
        saved
        for saved in saved_runs(storable(name).encode())
        if saved.state.rules.game in GAMES and name in ("", saved.run.ticket.id, short_name(saved.run.ticket.id))
    ]


def request_for_saved(saved: SavedRun) -> Request:
    return Request(saved.state.rules.game, run=saved.run.ticket.id)


def request_to_resume(name: str) -> Request:
    """Raises `NoSuchChoice`."""
    if not name.strip() or not (found := resumable_runs(name.strip().lower())):
        raise NoSuchChoice(f"There is no saved run called {excerpt(name)}. For a list, run: {program()} resume")
    return request_for_saved(found[0])
