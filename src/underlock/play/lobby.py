"""Beginning or resuming a run, and what the player must be asked first."""

import os
import time
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.descent.heroes import hero_names
from underlock.content.descent.ruleset import NoSuchChoice
from underlock.content.discover import DESCENT
from underlock.content.games import read_rules
from underlock.content.reading.entries import folded
from underlock.content.reading.report import PackError, Problem
from underlock.core.dice import stream
from underlock.core.engine import EDITION, new_game, step
from underlock.core.model.commands import parse_command
from underlock.core.model.ruleset import Ruleset
from underlock.play.playback import Playback
from underlock.play.seeds import daily_seed, random_seed
from underlock.play.session import Session
from underlock.storage import scores
from underlock.storage.slot import Slot
from underlock.storage.snapshot import Origin, Run, Ticket
from underlock.text import excerpt, storable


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

    def chosen_seed(self) -> str | None:
        return daily_seed() if self.daily else self.seed

    def read_rules(self) -> tuple[Ruleset, tuple[Problem, ...]]:
        hero = self.hero
        if self.daily and self.game == DESCENT:  # the same for everyone, like the dungeon itself
            hero = stream(daily_seed(), "hero").pick(hero_names(self.pack))
        return read_rules(self.game, self.pack, hero, self.sentence or 0)


class Question(Struct, frozen=True):
    text: str
    resume: str  # the label of the answer that resumes the run, or empty if there is no run to resume


def _run_name(game: str) -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{game}-{os.urandom(3).hex()}"


class Lobby:
    """Begins or resumes a run. A lobby holds the game's save slot until it is closed."""

    def __init__(self, request: Request) -> None:
        self.request, self._slot = (
            request,
            Slot(request.game, request.chosen_seed(), request.slot, empty=request.beside),
        )
        self._pack = None if request.pack is None else storable(os.path.abspath(request.pack))
        self._rules: Ruleset | None = None
        self.warnings: tuple[Problem, ...] = ()
        found = self._slot.load()
        self.trouble = found.trouble
        self._saved = Session(*found.saved, self._slot) if found.saved else None
        # Such a save has come back from a backup, since abandoning a run replaces its save.
        self._abandoned = bool(self._saved and scores.was_abandoned(self._saved.ticket.id))
        if self._saved and (self._saved.view.over or (scores.has_ended(self._saved.ticket.id) and not self._abandoned)):
            self._finish(self._saved)
            self._saved = None
        self.question = self._question(found.is_copy)

    def prepare(self) -> None:
        """Read the content if a new run may begin, so that any `PackError` is raised before a screen is shown."""
        if self.request.new or not self._saved or self._differs(self._saved):
            self._load_rules()

    def _finish(self, session: Session) -> None:
        """This run has ended, but its save is here: after a kill or a full disk, or from a backup."""
        if session.view.over:
            session.save()
            session.rest()
            if not scores.is_scored(session.ticket.id):
                self.trouble += f"{session.warning} {self._slot.set_aside()}"
        else:
            self._slot.notices.append(f"The save was of a run that has since ended. {self._slot.set_aside()}")

    def _differs(self, saved: Session) -> bool:
        seed = self.request.chosen_seed()
        hero = self.request.hero
        return (
            self.request.afresh
            or (seed is not None and storable(seed) != saved.seed)
            or self._pack not in (None, saved.ticket.pack)
            or (hero is not None and folded(hero) != folded(saved.view.hero.name or ""))
            or self.request.sentence not in (None, saved.rules.sentence)
        )

    def _question(self, is_copy: bool) -> Question | None:
        saved = self._saved
        if self.request.new:
            return None
        if saved is None:
            return Question(self.trouble, "") if self.trouble else None
        if self._abandoned:
            text = f"This save is of a run that was abandoned (seed {excerpt(saved.seed)}). It can go on as a retry."
            return Question(f"{self.trouble} {text}".lstrip(), f"Resume that run (turn {saved.view.turn})")
        if is_copy:
            return Question(
                self.trouble or "The save is missing.", f"Resume the last good copy (turn {saved.view.turn})"
            )
        if self._differs(saved):
            content = f"the pack {saved.ticket.pack}" if saved.ticket.pack else "the built-in content"
            if saved.view.hero.name:
                content += f", the {saved.view.hero.name}, sentence {saved.rules.sentence}"
            run = f"with {content}, seed {excerpt(saved.seed)}, turn {saved.view.turn}"
            return Question(
                f"Another {self.request.game} run is in progress ({run}). A new one would end it.", "Resume that run"
            )
        return None

    def _load_rules(self) -> Ruleset:
        if self._rules is None:
            self._rules, self.warnings = self.request.read_rules()
        return self._rules

    def enter(self) -> Session:
        """The saved run if there is one and no new one was asked for."""
        if self._saved is None or self.request.new:
            return self.begin()
        if self._abandoned:
            self._saved = self._saved.renamed(_run_name(self.request.game))
        self._saved.save()
        if self._pack_has_changed(self._saved):
            self._saved.notify("The pack has changed. This run keeps what it began with; --new starts afresh.")
        return self._greeted(self._saved)

    def _pack_has_changed(self, saved: Session) -> bool:
        try:
            if self._pack is None or self._pack != saved.ticket.pack:
                return False
            now = read_rules(self.request.game, self.request.pack, saved.view.hero.name, saved.rules.sentence)[0]
            # Format 1 did not store these two, and no rule reads them.
            return (
                replace(now, moves=saved.rules.moves, options=replace(now.options, words=saved.rules.options.words))
                != saved.rules
            )
        except (PackError, NoSuchChoice):
            return True

    def begin(self) -> Session:
        rules, seed = self._load_rules(), self.request.chosen_seed()
        origin: Origin = "random" if seed is None else "daily" if self.request.daily else "chosen"
        if self._abandoned:
            self._slot.notices.append(f"The save was of a run that had been abandoned. {self._slot.set_aside()}")
            self._saved = None
        return self._greeted(self._start(rules, self._pack, seed, origin, self._saved))

    def again(self, last: Session, *, same_seed: bool) -> Session:
        """Another run, in place of this one. A pack's run keeps its rules, as the folder may have gone."""
        rules = last.rules
        if not last.ticket.pack and not same_seed:
            with suppress(NoSuchChoice):  # the hero of an old save may be gone from the tables
                rules = read_rules(rules.game, None, last.view.hero.name, rules.sentence)[0]
        return self._start(rules, last.ticket.pack, last.seed if same_seed else None, "random", last)

    def play_on(self, playback: Playback, turn: int) -> Session:
        """An unranked run that begins at this turn of another."""
        replay, commands = playback.replay, playback.replay.commands[:turn]
        state, _ = new_game(playback.rules, replay.seed)
        for command in commands:
            state, _ = step(state, parse_command(command))
        ticket = Ticket(_run_name(replay.game), "review", replay.pack, EDITION)
        session = Session(
            state, Run(ticket, state.world, [], "".join(f"{command}," for command in commands), ""), self._slot
        )
        session.notify(f"You play on from turn {turn}. This run is not ranked.")
        session.save()
        return session

    def _start(
        self, rules: Ruleset, pack: str | None, seed: str | None, origin: Origin, old: Session | None
    ) -> Session:
        state, events = new_game(rules, random_seed() if seed is None else seed)
        # A seed that has been seen is a retry, even if its run was abandoned or is still going on.
        played = [*scores.history()[0], *([old.score()] if old else [])] if seed is not None else []
        seen = any((s.game, s.seed, s.pack) == (rules.game, state.world.seed, pack) for s in played)
        if seen or (seed is not None and state.world.seed in self._slot.other_seeds()):
            origin = "retry"
        run = Run(Ticket(_run_name(rules.game), origin, pack, EDITION), state.world, [], "", "")
        session = Session(state, run, self._slot, old.run() if old else None)
        session.tell(events)
        if old and not old.view.over and not session.warning:
            with suppress(OSError):
                scores.record(old.ticket.id, old.score())
        return session

    def _greeted(self, session: Session) -> Session:
        if self._slot.elsewhere:
            session.notify(
                f"Another Underlock is playing the {self.request.game}. This is a separate run, with its own save."
            )
        if self.trouble and self.request.new:
            session.notify(self.trouble)
        return session

    def close(self) -> None:
        self._slot.release()
