"""A player's run. A command is saved before anything can show it."""

import time
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING, cast, get_args

from msgspec.structs import replace

from underlock.content.choices import PUZZLE
from underlock.core.model.commands import Command
from underlock.core.model.events import Events
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import State
from underlock.narration import obituary
from underlock.narration.story import Line, Tone
from underlock.narration.tips import TIP_STAYS, next_tip, outgrown
from underlock.play.labels import label, way_back
from underlock.play.played_game import LOG_TURNS, Entry, PlayedGame
from underlock.play.program import program
from underlock.play.results import result_of, verdict
from underlock.storage import saved_runs, scores, sightings
from underlock.storage.files import reason
from underlock.storage.floors import floors_of, with_floors, without_floors
from underlock.storage.replays import Ending, Replay, replay_of, with_notes, with_rules_kept
from underlock.storage.settings import mark_told, tips_told
from underlock.storage.slot import Slot, slots_in_use
from underlock.storage.snapshot import Encoder, JournalLine, Notes, Run, StoredLog

if TYPE_CHECKING:
    from underlock.play.epilogue import Epilogue
COPY_EVERY = 20  # turns between last good copies
_JOURNAL_LINES = 200  # the most that a save gains before it is written afresh
_LONGEST_THOUGHT = 600  # seconds. A longer wait for a move or a mark is a walk away from the desk.


class Stopwatch:
    def __init__(self, milliseconds: int) -> None:
        self.milliseconds = milliseconds
        self._last: float | None = None

    def lap(self) -> None:
        """Add the time since the last lap. The first only starts the watch."""
        last, self._last = self._last, monotonic()
        if last is not None:
            self.milliseconds += round(1000 * min(self._last - last, _LONGEST_THOUGHT))


class Session(PlayedGame):
    def __init__(self, state: State, run: Run, slot: Slot) -> None:
        super().__init__(state, run.notes)
        self._slot, self._encoder = slot, Encoder(state.rules)
        # With the run's seed, these rules give the same floors again, whatever the generator has become.
        self.rules_with_floors = with_floors(state.rules, (*run.floors, state.dealt))
        self._commands, self._cause = run.commands, run.cause
        self._copied: int | None = None
        # This is the checksum of the last line on disk, or None if the next save must write a whole snapshot.
        self._checksum: int | None = None
        self._lines = 0
        self._unsaved: list[Entry] = []
        self._told = tips_told()
        self._saved_notes = run.notes
        self._is_puzzle, self._watch = state.rules.game == PUZZLE, Stopwatch(run.milliseconds)
        self.ticket = run.ticket
        self.log = [tuple(_line(*pair) for pair in entry) for entry in run.log[-LOG_TURNS:]]
        self.epilogue: Epilogue | None = None

    @property
    def rules(self) -> Ruleset:
        return without_floors(self._state.rules)

    def play(self, command: Command) -> Events:
        self.check_fairness()
        events = super().play(command)
        # Only these runs can share their seed with one that is ranked.
        if self.ticket.origin in ("retry", "review") or (self.ticket.pack and self.ticket.origin != "random"):
            sightings.record(self.ticket.id, self._state, self.ticket.pack)
        return events

    def check_fairness(self) -> None:
        """Make this run a retry if its dungeon has been seen further elsewhere, as it may be at any turn."""
        ticket = self.ticket
        if ticket.origin in ("retry", "review") or self.view.over:
            return
        # A seed such as 1 may well be chosen again for a pack that has nothing to do with this one.
        packs = (ticket.pack,) if ticket.origin == "chosen" else None
        if sightings.is_seen_further(ticket.id, self._state, packs):
            self.ticket, self._checksum, self._copied = replace(ticket, origin="retry"), None, None
            self.notify("This dungeon has been seen further elsewhere, so this run now counts as a retry.")
            self.save()

    def tell(self, events: Events, command: str = "") -> None:
        """Log what happened, and save."""
        if command:
            self._commands += f"{command},"
            self.rules_with_floors = with_floors(self.rules_with_floors, [self._state.dealt])
        self._cause = self._cause or obituary.cause(self.view, events)
        super().tell(events)
        for name in outgrown(events, has_marked=bool(self.marks)):
            self.has_done(name)
        busy = any(line.tone == "tip" for entry in self.log[-TIP_STAYS:] for line in entry)
        if tip := next_tip(self.view, self._told, events, busy=busy):
            self._append((Line(tip[1], "tip"),))
        self.save(command)
        if tip:
            self.has_done(tip[0])

    def hold_back(self, tips: frozenset[str]) -> None:
        """These are not told in this sitting, and are still to come in another."""
        self._told |= tips

    def has_done(self, tip: str) -> None:
        if tip not in self._told:
            self._told.add(tip)
            mark_told(tip)

    def _append(self, entry: Entry) -> bool:
        if is_new := super()._append(entry):
            self._unsaved.append(entry)
        return is_new

    def _note(self, notes: Notes) -> None:
        super()._note(notes)
        self.save()

    def run(self) -> Run:
        log = cast(StoredLog, self.log)  # a `Line` is encoded as the pair that `Run` declares
        floors = floors_of(self.rules_with_floors, self.seed)
        return Run(
            self.ticket,
            self._state.world,
            log,
            self._commands,
            self._cause,
            self._notes,
            floors,
            self._watch.milliseconds,
        )

    def renamed(self, name: str) -> "Session":
        """This run as a retry under a new name, since the old name has been scored."""
        run = self.run()
        log = [[(line.text, str(line.tone)) for line in entry] for entry in self.log]
        retry = replace(run, ticket=replace(run.ticket, id=name, origin="retry"), log=log)
        return Session(self._state, retry, self._slot)

    def _supersedes(self, other: Run) -> bool:
        return other.ticket.id == self.ticket.id and self._commands.startswith(other.commands)

    def make_way(self) -> str:
        """Leave the slot free for another run, abandoning this one unless it has ended. Returns what to say of it.

        Its save is never removed until the run is safe elsewhere. If it cannot be, the slot moves and the save stays.
        """
        if self.view.over:
            self.save()
            if not scores.is_scored(self.ticket.id):
                self._slot.claim()
            return ""
        run = self.run()
        try:
            saved_runs.keep_abandoned(self.ticket.id, self._encoder.snapshot(run)[0])
            self._slot.clear(self._supersedes)
        except OSError as error:
            self._slot.claim()
            return (
                f"The {label(self._state, run)} could not be put away: {reason(error)}."
                f" Any save that it has is left in place, and {program()} resume lists it."
            )
        with suppress(OSError):
            scores.record(self.ticket.id, self.score())
        return (
            f"You abandoned the {label(self._state, run)}."
            f" To have it back, choose Saved runs on the title menu, or run: {way_back(self.ticket.id)}"
        )

    def save(self, command: str = "") -> None:
        """Add to the save what has happened since it was last written, which is at most this one command."""
        if self.epilogue and not self.warning:
            return
        if self._is_puzzle and not self.epilogue:
            self._watch.lap()
        notes, self._saved_notes = None if self._notes == self._saved_notes else self._notes, self._notes
        floor = self._state.dealt if command else None
        line = JournalLine(command, cast(StoredLog, self._unsaved), self._cause, notes, floor, self._watch.milliseconds)
        before, self._checksum, self._unsaved = self._checksum, None, []
        try:
            if before is None or not self._add_line(line, before):
                self._write_snapshot()
            self.warning = ""
        except OSError as error:
            self.warning = f"The game is not being saved: {reason(error)}. Any old save is whole."
        if self.view.over:
            self._conclude()
        self._pass_on_notices()

    def _add_line(self, line: JournalLine, before: int) -> bool:
        data, checksum = (b"", before) if line == JournalLine() else self._encoder.journal(line, before)
        if self._lines < _JOURNAL_LINES and self._slot.append(data):
            self._checksum, self._lines = checksum, self._lines + 1
        return self._checksum is not None

    def _write_snapshot(self) -> None:
        data, checksum = self._encoder.snapshot(self.run())
        self._slot.write(data, self._supersedes)
        self._checksum, self._lines = checksum, 0

    def _pass_on_notices(self) -> None:
        while self._slot.notices:
            self.notify(self._slot.notices.pop(0))

    def rest(self, *, leaving: bool = False) -> bool:
        """Renew the last good copy if it is due or, once the run has ended, work out its review."""
        if self.epilogue:
            return self.epilogue.look_back()
        due = leaving or self._copied is None or self.view.turn - self._copied >= COPY_EVERY
        if due and not self.view.over and not self.warning:
            try:
                self._slot.write(self._encoder.snapshot(self.run())[0], self._supersedes, copy=True)
                self._copied = self.view.turn
            except OSError as error:
                self.warning = f"The spare copy is not saved: {reason(error)}."
            self._pass_on_notices()
        return False

    def close(self) -> None:
        """Write the whole run afresh, so that it is saved whatever has happened to the folder since the last key."""
        self._checksum = None
        self.save()
        self.rest(leaving=True)

    def how_to_resume(self) -> str:
        """The command that leads back to this run, if a bare `underlock` might lead to another."""
        others = set(slots_in_use(self.rules.game)) - {self._slot.name}
        return way_back(self.ticket.id) if others or self._slot.is_played_elsewhere() else ""

    def replay(self) -> Replay:
        """The run as a replay, without its ruleset or fingerprint. `with_rules_kept` adds one of those."""
        commands, entered = self._commands.split(",")[:-1], set(enumerate(self._state.world.route, 1))
        floors = [floor for floor in self.rules_with_floors.dealt if (floor.depth, floor.stage) in entered]
        replay = replay_of(with_floors(self.rules, floors), self.seed, commands, self.ticket.pack, Ending.of(self.view))
        return with_notes(replay, self._notes)

    def score(self) -> scores.Score:
        view, ticket = self.view, self.ticket
        outcome = view.phase if view.phase == "won" or view.phase == "dead" else "abandoned"
        ended = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        facts = (
            view.hero.score,
            view.hero.level,
            view.turn,
            ended,
            view.hero.name,
            self.rules.sentence,
            self._notes.hints,
        )
        score = scores.Score(
            scores.FORMAT, self.rules.game, self.seed, ticket.origin, ticket.pack, outcome, self._cause, *facts
        )
        if not self._is_puzzle:
            return score
        score = replace(score, puzzle=result_of(view, self._watch.milliseconds / 1000))
        return replace(score, cause=verdict(score))

    def _conclude(self) -> None:
        from underlock.play.epilogue import Epilogue, PuzzleEpilogue

        lines, replay = [line for entry in self.log for line in entry], with_rules_kept(self.replay(), self.rules)
        self.epilogue = (PuzzleEpilogue if self._is_puzzle else Epilogue)(
            self.ticket.id, self.score(), replay, self._state, lines
        )
        self.warning = self.epilogue.warning
        # The save goes last, so that a kill at any point ends the run once. If it stays, the next start clears it.
        if self.epilogue.rank:
            with suppress(OSError):
                self._slot.clear(self._supersedes)


def _line(text: str, tone: str) -> Line:
    return Line(text, cast(Tone, tone) if tone in get_args(Tone) else "text")
