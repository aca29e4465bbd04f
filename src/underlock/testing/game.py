"""A game under test."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from underlock.core.engine import step
from underlock.core.model.commands import Command, Go, Listen, Unknown, parse_command
from underlock.core.model.events import Events
from underlock.core.model.state import State
from underlock.core.model.view import View
from underlock.core.observe import observe
from underlock.glyphs import to_ascii
from underlock.narration.story import narrate
from underlock.ui.app import MIN_SIZE
from underlock.ui.canvas import Canvas
from underlock.ui.keys import Bindings
from underlock.ui.layout import draw_footer, draw_surroundings
from underlock.ui.screens.scene import Scene


class Game:
    """States, and the events between them. `Game(*new_game(rules, seed))` wraps a real game."""

    def __init__(self, state: State, events: Events = ()) -> None:
        self.states: tuple[State, ...] = (state,)
        self.events: Events = events
        self._log = [tuple(narrate(events, state.rules.options))]

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def view(self) -> View:
        return observe(self.state)

    @property
    def text(self) -> str:
        """The events as the log tells them."""
        return " ".join(line.text for line in narrate(self.events, self.state.rules.options))

    def play(self, commands: str | Command | Iterable[str | Command], *more: str | Command) -> "Game":
        """A new game after these commands: text such as "east sword try 2", values, or both. This one is unchanged.

        Its `states` are this one's state and one more for each command, and its `events` are theirs alone.
        """
        after = Game(self.state)
        after._log = list(self._log)
        for given in (*([commands] if isinstance(commands, str | Command) else commands), *more):
            for command in _parsed(given, after) if isinstance(given, str) else [given]:
                state, events = step(after.state, command)
                after.states += (state,)
                after.events += events
                after._log.append(tuple(narrate(events, state.rules.options)))
        return after

    def screen(self, width: int = 80, height: int = 24, *, ascii: bool = False) -> str:
        """The full screen as text."""
        if width < MIN_SIZE[0] or height < MIN_SIZE[1]:
            raise ValueError(f"The screen is at least {MIN_SIZE[0]} by {MIN_SIZE[1]}.")
        canvas, scene, keys = Canvas(width, height, is_ascii=ascii), Scene(self.view), Bindings("compass", {})
        scene.draw(canvas, draw_surroundings(canvas, self.view, self._log, preview=scene.preview()), keys)
        draw_footer(canvas, scene.hints(keys), keys.always())
        return to_ascii(canvas.text()) if ascii else canvas.text()


def _parsed(text: str, game: Game) -> Iterator[Command]:
    """`game` is played on between commands, since only the instrument in hand says whether a direction is its aim."""
    parts = deque(re.findall(r"(?i)(?:ambush +)?[^\s,;]+(?: +[0-9]+)?", text))
    while parts:
        if isinstance(command := parse_command(words := parts.popleft()), Unknown):
            raise ValueError(f"{words!r} is not a command.")
        if isinstance(command, Listen) and parts and isinstance(aim := parse_command(parts[0]), Go):
            held = game.state.stats.instruments[command.number - 1 : command.number]
            if held and held[0].aimed:
                command = Listen(command.number, aim.direction)
                parts.popleft()
        yield command
