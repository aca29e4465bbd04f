"""Beginning or resuming a run, and what the player must be asked first."""

from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from underlock.content.choices import PUZZLE, NoSuchChoice
from underlock.content.games import read_rules
from underlock.content.reading.report import PackError, Problem
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import State
from underlock.play import pack_changes
from underlock.play.labels import label, new_id
from underlock.play.opening import Opening
from underlock.play.request import Request, resumable_runs
from underlock.play.results import brief
from underlock.play.seeds import DAILY
from underlock.play.session import Session
from underlock.play.sharing import is_drawn
from underlock.storage import scores
from underlock.storage.saved_runs import SavedRun, drop_abandoned, runs_with_seed
from underlock.storage.sightings import variant_of
from underlock.storage.slot import Found, Slot, slot_name, slots_in_use
from underlock.storage.snapshot import Notes, Origin, Run, Ticket
from underlock.text import excerpt, plural

if TYPE_CHECKING:
    from underlock.play.playback import Playback


class Question(Struct, frozen=True):
    text: str
    resume: str  # the label of the answer that resumes the run, or empty if there is no run to resume


class Lobby:
    """Begins or resumes a run. A lobby holds one of the game's save slots until it is closed."""

    def __init__(self, request: Request) -> None:
        """Raises `NoSuchChoice` if one run is asked for by name and cannot be had."""
        self.request, self._slot = request, Slot(request.game)
        self._pack = request.source()
        self._rules: Ruleset | None = None
        self.warnings: tuple[Problem, ...] = ()
        self.greetings = 0  # how many entries of the log were added to greet the player
        self._saved: Session | None = None  # the run in the slot
        self._put_away: SavedRun | None = None  # the run that is asked for, if it is in no slot
        self._put_off: Opening | None = None  # the puzzle that waits while its hearing's first one is played
        self._found = self._open_slot(self._wanted_slots())
        self._elsewhere = self._slot.is_played_elsewhere()
        if request.run and not self._put_away and not self._saved:
            self.close()
            raise NoSuchChoice("That run is being played in another window, or has just ended.")
        # With another window open, a run that is parked here is not the one that the player has in mind.
        if self._elsewhere and self._saved and not request.slot and (request.new or not self._fits(self._saved)):
            self._slot.notices += filter(None, [self._found.trouble])
            self._saved, self._found = None, Found()
            self._slot.claim()
        self.trouble = self._found.trouble
        # Such a save has come back from a backup, since abandoning a run removes its save.
        self._abandoned = bool(self._saved and scores.was_abandoned(self._saved.ticket.id))
        self.question = self._question()

    def _wanted_slots(self) -> list[str]:
        """The slots that may hold what is asked for, the likeliest first."""
        request, seed = self.request, self.request.chosen_seed()
        if request.beside:
            return []
        if request.slot:
            return [slot_name(request.game, request.slot)]
        if request.run:
            return self._slots_of(resumable_runs(request.run))
        in_use = slots_in_use(request.game)
        if seed is None or (len(in_use) < 2 and not request.daily):
            return in_use
        runs = runs_with_seed(request.game, seed)
        fitting = [each for each in runs if request.fits(each.state.rules, seed, each.run.ticket, self._pack)]
        if request.daily and not request.new:  # it never takes the place of another run
            return self._slots_of(sorted(fitting, key=lambda each: each.run.ticket.origin != "daily"))
        return list(dict.fromkeys([*(each.slot for each in (*fitting, *runs) if each.slot), *in_use]))

    def _slots_of(self, runs: list[SavedRun]) -> list[str]:
        """The slots of these runs. If none is in progress, the first will be brought back into an empty one."""
        slots = [each.slot for each in runs if each.slot]
        self._put_away = runs[0] if runs and not slots else None
        return slots

    def _open_slot(self, wanted: list[str]) -> Found:
        """Claim the first of these slots that is free and whose run has not ended, or else an empty one."""
        while True:
            self._slot.claim(wanted)
            if self._slot.name not in wanted:
                return Found()
            found = self._slot.load()
            session = Session(*found.saved, self._slot) if found.saved else None
            if not session or not (session.view.over or scores.has_ended(session.ticket.id)):
                self._saved = session
                return found
            self._finish(session)
            wanted = [name for name in wanted if name != self._slot.name]

    def _finish(self, session: Session) -> None:
        """This run has ended, but its save is here: after a kill or a full disk, or from a backup."""
        if session.view.over:
            session.save()  # if it still cannot be scored, its save stays for the next launch
            session.rest()
            self._slot.notices.append(f"An earlier run has ended{_result(session.score())}. {session.warning}".strip())
        else:
            result = _result(scores.score_of(session.ticket.id))
            scores.history()  # this gives a score that was only noted its file
            self._slot.notices.append(f"The save was of a run that has since ended{result}. {self._slot.set_aside()}")

    def prepare(self) -> None:
        """Read the content if a new run may begin, so that any `PackError` is raised before a screen is shown."""
        request = self.request
        resumes = self._put_away or (self._saved and self._fits(self._saved))
        if request.new or not resumes or (request.daily and request.pack):
            self._load_rules()

    def _fits(self, saved: Session) -> bool:
        fits = self.request.fits(saved.rules, saved.seed, saved.ticket, self._pack)
        # Whoever names a file means what is in it now.
        return fits and (self.request.file is None or self._load_rules() == saved.rules)

    def _question(self) -> Question | None:
        saved, found = self._saved, self._found
        if self.request.new:
            return None
        if saved is None or found.saved is None:
            return Question(self.trouble, "") if self.trouble else None
        turn = saved.view.turn
        if self._abandoned:
            text = f"This save is of a run that was abandoned (seed {excerpt(saved.seed)}). It can go on as a retry."
            return Question(f"{self.trouble} {text}".lstrip(), f"Resume that run (turn {turn})")
        if found.is_copy and not found.is_behind:
            return Question(self.trouble or "The save is missing.", f"Resume the last good copy (turn {turn})")
        if self.trouble:
            return Question(self.trouble, f"Resume that run (turn {turn})")
        if not self._fits(saved):
            text = f"Another run is in progress: the {label(*found.saved)}."
            return Question(f"{text} A new one would abandon it, though it can be had back.", "Resume that run")
        return None

    def _load_rules(self) -> Ruleset:
        if self._rules is None:
            self._rules, self.warnings = self.request.for_player().read_rules(cached=True)
        return self._rules

    @property
    def resumes(self) -> bool:
        """Whether `enter` leads to a saved run, and not to a new one."""
        return bool(self._put_away or (self._saved and not self.request.new))

    def enter(self) -> Session:
        """The saved run if there is one and no new one was asked for."""
        if self._put_away:
            return self._bring_back(self._put_away)
        session = self._saved
        if session is None or self.request.new:
            return self.begin()
        if self._abandoned:
            self._slot.set_aside()
            session = session.renamed(new_id(self.request.game))
        notes = []
        if self._found.is_behind:
            notes.append(f"The save had lost turns, so the run goes on from its copy of turn {session.view.turn}.")
        pack, ticket = self._pack if self.request.file is None else None, session.ticket
        if pack and pack == ticket.pack and pack_changes.has_changed(self.request.pack or "", session.rules, ticket.id):
            notes.append("The pack has changed. This run keeps what it began with; --new starts afresh.")
        return self._greeted(session, *notes)

    def _bring_back(self, saved: SavedRun) -> Session:
        session, name = Session(saved.state, saved.run, self._slot), saved.run.ticket.id
        if (score := scores.score_of(name)) and score.turns > session.view.turn:  # only an earlier save is left
            return self._greeted(session.renamed(new_id(self.request.game)), "This run goes on as a retry.")
        scores.take_back(name)
        self._greeted(session, f"You have the {label(saved.state, saved.run)} back.").rest()
        if not session.warning:
            drop_abandoned(name)
        return session

    def opening(self) -> Opening:
        """The new run that is asked for."""
        rules, seed = self._load_rules(), self.request.chosen_seed()
        origin: Origin = "random" if seed is None else "daily" if self.request.daily else "chosen"
        return Opening(rules, self._pack, seed, origin, self.trouble if self.request.new else "")

    def following(self, last: Session, *, same_seed: bool) -> Opening:
        """Another run, in place of this one. A pack's run keeps its rules, as the folder may have gone."""
        rules, pack, is_first = last.rules, last.ticket.pack, last.ticket.origin == "first"
        if same_seed:
            opening = Opening(last.rules_with_floors, pack, last.seed, "first" if is_first else "retry")
            opening.then = self._put_off
            return opening
        if self._put_off:
            return self._put_off
        if rules.game == PUZZLE:
            pack = None if is_drawn(rules) else pack
            request = Request(PUZZLE, pack=pack, hearing=last.view.floor.hearing if is_first else None)
            with suppress(NoSuchChoice, PackError):
                rules = request.for_player().read_rules()[0]
        elif not pack:
            with suppress(NoSuchChoice):  # the hero of an old save may be gone from the tables
                rules = read_rules(rules.game, None, last.view.hero.name, rules.sentence)[0]
        return Opening(rules, pack, None, "random")

    def begin(self, opening: Opening | None = None, last: Session | None = None) -> Session:
        """Begin a run, in place of `last` or else of the one that was found in the slot."""
        opening = opening or self.opening()
        state, events = opening.dealt
        if last:
            self._elsewhere = False  # the player has been told of any other window
        elif self._abandoned:
            self._slot.notices.append(f"The save was of a run that had been abandoned. {self._slot.set_aside()}")
            self._saved = None
        origin, old, self._put_off = opening.origin, last or self._saved, opening.then
        if origin in ("daily", "chosen") and _was_played(state, opening.pack):
            origin = "retry"
        parting = old.make_way() if old else ""
        run = Run(Ticket(new_id(state.rules.game), origin, opening.pack), state.world, [], "", "")
        session = Session(state, run, self._slot)
        notices, self._slot.notices = self._slot.notices, []
        session.tell(events)
        return self._greeted(session, *notices, opening.note, parting)

    def play_on(self, playback: "Playback", turn: int) -> Session:
        """An unranked run that begins at this turn of another."""
        replay, commands = playback.replay, playback.replay.commands[:turn]
        state, ticket = playback.state_at(turn), Ticket(new_id(replay.game), "review", replay.pack)
        played, view = "".join(f"{command}," for command in commands), playback.views[turn]
        # A mark counts only if its room was entered before this turn, since any other is still to be made again.
        here = [(view.hero.level, at) for at in view.shown]
        cleared = tuple([each for each in replay.cleared if each[0] < view.hero.level or each in here])
        notes = Notes(hinted_before=replay.hinted, taught=replay.taught, cleared=cleared)
        session = Session(state, Run(ticket, state.world, [], played, "", notes), self._slot)
        session.notify(f"You play on from turn {turn}. This run is not ranked.")
        session.save()
        return session

    def _greeted(self, session: Session, *notes: str) -> Session:
        """Save the run, and tell the player what kind of run it is and what has been done."""
        session.check_fairness()
        game = self.request.game
        beside = f"Another Underlock is playing the {game}. This is a separate run, with its own save."
        said = [note for note in (beside if self._elsewhere else "", _daily_note(session), *notes) if note]
        self.greetings = len(said) + len(self._slot.notices)
        session.save()
        for note in said:
            session.notify(note)
        return session

    def close(self) -> None:
        self._slot.release()


def _was_played(state: State, pack: str | None) -> bool:
    """Whether any run has had this seed, even one that was abandoned or is still going on."""
    game, seed, floor = state.rules.game, state.world.seed, state.world.floor
    played = [score for score in scores.history()[0] if (score.game, score.seed) == (game, seed)]
    runs = runs_with_seed(game, seed)
    # A copy of the built-in content has the same daily, and another grade much the same, so for that seed all count.
    if seed.startswith(DAILY):
        return bool(played or runs)
    kind = floor.hearing, floor.grade
    return any(s.pack == pack and (not s.puzzle or (s.puzzle.hearing, s.puzzle.grade) == kind) for s in played) or any(
        (each.slot or each.run.ticket.pack == pack) and variant_of(each.state) == variant_of(state) for each in runs
    )


def _result(score: scores.Score | None) -> str:
    if score and score.puzzle:
        return f": {brief(score)}"
    return f": {score.cause}, with {plural(score.score, 'point')}" if score else ""


def _daily_note(session: Session) -> str:
    if not session.seed.startswith(DAILY):
        return ""
    daily = f"daily {session.rules.game} of {session.seed.removeprefix(DAILY)[:10]}"
    if scores.board_of(session.score()) == "daily":
        return f"This is the {daily}: your one ranked try."
    if session.ticket.origin == "retry":
        return f"This is a retry of the {daily}, ranked apart."
    return f"This run has the seed of the {daily}, but is not ranked with it."
