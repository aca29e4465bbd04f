"""A player's run. A command is saved before anything can show it."""

import time
from contextlib import suppress
from typing import cast, get_args

from underlock.core.commands import Command
from underlock.core.engine import step
from underlock.core.events import Events
from underlock.core.observe import observe, post_mortem
from underlock.core.ruleset import Ruleset
from underlock.core.state import State
from underlock.narration import obituary
from underlock.narration.story import Line, Tone, narrate
from underlock.narration.tips import next_tip
from underlock.play.epilogue import Epilogue, conclude
from underlock.storage import scores
from underlock.storage.files import reason
from underlock.storage.replays import Ending, Replay, fingerprint
from underlock.storage.settings import mark_told, tips_told
from underlock.storage.slot import Slot
from underlock.storage.snapshot import STRETCH, Encoder, Run

LOG_TURNS = 150  # kept for scrolling back
COPY_EVERY = 20  # turns between last good copies

Entry = tuple[Line, ...]  # the lines of one turn


class Session:
    def __init__(self, state: State, run: Run, slot: Slot) -> None:
        self._state, self._slot, self._encoder = state, slot, Encoder(state.rules)
        self._commands, self._cause = run.commands, run.cause
        self._copied: int | None = None
        self._told = tips_told()
        self.ticket = run.ticket
        self.view = observe(state)
        self.log: list[Entry] = [tuple(_line(*pair) for pair in entry) for entry in run.log]
        self.warning = ""  # while saving fails
        self.epilogue: Epilogue | None = None
        self.last_command: Command | None = None

    @property
    def rules(self) -> Ruleset:
        return self._state.rules

    @property
    def seed(self) -> str:
        return self._state.world.seed

    def play(self, command: Command) -> Events:
        before, self.last_command = self._state, command
        self._state, events = step(before, command)
        if self._state is not before:
            self._commands += f"{command},"
            self.view = observe(self._state)
        self.tell(events)
        return events

    def tell(self, events: Events) -> None:
        """Log what happened, and save."""
        self._cause = self._cause or obituary.cause(self.view, events)
        self._append(tuple(narrate(events)))
        if tip := next_tip(self.view, self._told):
            self._append((Line(tip[1], "tip"),))
        self.save()
        if tip:
            self._told.add(tip[0])
            mark_told(tip[0])

    def notify(self, text: str) -> None:
        self._append((Line(text, "note"),))

    def _append(self, entry: Entry) -> None:
        # A key held against a wall says so once.
        if entry and not (self.log and self.log[-1] == entry and entry[0].tone == "note"):
            self.log.append(entry)
            if len(self.log) >= LOG_TURNS + STRETCH:  # not each turn, or every save would encode it all
                del self.log[:-LOG_TURNS]

    def _snapshot(self) -> list[bytes]:
        # A `Line` is encoded as the pair that `Run` declares.
        log = cast("list[list[tuple[str, str]]]", self.log)
        return self._encoder.encode(Run(self.ticket, self._state.world, log, self._commands, self._cause))

    def save(self) -> None:
        if self.epilogue and not self.warning:
            return
        try:
            self._slot.write(self._snapshot())
            self.warning = ""
        except OSError as error:
            self.warning = f"The game is not being saved: {reason(error)}. Any old save is whole."
        if self.view.over:
            self._conclude()

    def rest(self, *, leaving: bool = False) -> None:
        """Slow work for when the frame has been sent: renew the copy that survives a power cut."""
        behind = COPY_EVERY if self._copied is None else self.view.turn - self._copied
        if not self.view.over and not self.warning and behind >= (1 if leaving else COPY_EVERY):
            try:
                self._slot.write_copy(self._snapshot())
                self._copied = self.view.turn
            except OSError as error:
                self.warning = f"The spare copy is not saved: {reason(error)}."

    def close(self) -> None:
        if self.warning:
            self.save()
        self.rest(leaving=True)

    def replay(self) -> Replay:
        return Replay(
            game=self.rules.game,
            seed=self.seed,
            commands=self._commands.split(",")[:-1],
            edition=self.ticket.edition,
            content=fingerprint(self.rules),
            pack=self.ticket.pack,
            ending=Ending.of(self.view),
        )

    def score(self) -> scores.Score:
        view, ticket = self.view, self.ticket
        outcome = view.phase if view.phase == "won" or view.phase == "dead" else "abandoned"
        ended = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        facts = view.hero.score, view.hero.level, view.turn, ended
        return scores.Score(
            scores.FORMAT, self.rules.game, self.seed, ticket.origin, ticket.pack, outcome, self._cause, *facts
        )

    def _conclude(self) -> None:
        lines = [line for entry in self.log for line in entry]
        self.epilogue = conclude(
            self.ticket.id, self.score(), self.replay(), self.view, post_mortem(self._state), lines
        )
        self.warning = self.epilogue.warning
        # The save goes last, so that a kill at any point ends the run once. If it stays, the next start clears it.
        if self.epilogue.rank:
            with suppress(OSError):
                self._slot.clear()


def _line(text: str, tone: str) -> Line:
    return Line(text, cast(Tone, tone) if tone in get_args(Tone) else "text")
