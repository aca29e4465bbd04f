"""The end of a puzzle: its result, the floor uncovered, and the way to the next."""

from collections.abc import Callable, Sequence
from functools import partial

from underlock.play import results
from underlock.play.epilogue import PuzzleEpilogue
from underlock.play.playback import Playback
from underlock.play.session import Session
from underlock.ui.app import App
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, centred, paragraph, spread
from underlock.ui.emblems import LOCK, VICTORY
from underlock.ui.layout import Hints
from underlock.ui.panels.parts import GAP, USEFUL, VITAL, Block, margin, picture_rows, stack
from underlock.ui.screens.ending import ROOMY, Ending, spaced
from underlock.ui.screens.exits import Exits
from underlock.ui.screens.menus import Option

_TABLE_WIDTH = 31  # that of the picture above it


class PuzzleEnding(Ending):
    epilogue: PuzzleEpilogue

    def __init__(
        self,
        app: App,
        session: Session,
        epilogue: PuzzleEpilogue,
        exits: Exits,
        play_on: Callable[[Playback, int], None],
        following: str,
    ) -> None:
        """`following` names the puzzle that Next leads to."""
        super().__init__(app, session, epilogue, exits, play_on)
        self._written = ""
        self.options = [
            Option(f"Next: {following}", partial(exits.again, False), action="new_run"),
            Option("Review", self._review, action="inventory"),
            Option("The same again", partial(exits.again, True), action="same_seed"),
            Option("Write it to a file", self._write),
            Option("Title menu", exits.title),
        ]

    def _write(self) -> None:
        self._written = self.epilogue.write_puzzle()

    def _status(self, most: int) -> Row:
        floor, daily = self.session.view.floor, self.session.ticket.origin == "daily"
        name = results.puzzle_name(floor.hearing or "", floor.grade)
        return [("Daily puzzle" if daily else "Puzzle", "bold"), (f"  {name}", "quiet")]

    def _recap(self, most: int, height: int) -> Sequence[Row]:
        """The review in brief. A puzzle's log is only its walking."""
        tellings = self.epilogue.review.tellings if self.epilogue.review else []
        rows = [spread([(f"{each.title}. ", "bold"), (each.lines[0], "quiet")], [], most) for each in tellings]
        if len(rows) > height:
            rows[height - 1 :] = [[(f"The review has {len(rows) - height + 1} more.", "quiet")]]
        return [*rows, *[()] * (height - len(rows))]

    def _notes(self) -> list[Span]:
        command = self.epilogue.command
        return [*super()._notes(), (self._written, "good"), (command and f"To send it: {command}", "note")]

    def _seed(self) -> Hints:
        return []  # the command has it

    def _draw_account(self, canvas: Canvas, rect: Rect) -> None:
        score, rank = self.epilogue.score, self.epilogue.rank
        result, solved = score.puzzle, results.is_solved(score)
        assert result
        tone = "good" if solved else "bad"
        inner = canvas.box(rect, f"{tone} dim", [(results.verdict(score), f"{tone} bold")])
        roomy = inner.h >= ROOMY
        figures = [("Grade", str(result.grade or "none"), "bold"), ("Time", results.clock(result.seconds), "gold bold")]
        faults = ("Slips", result.slips), ("Guesses", result.guesses), ("Hints", score.hints)
        figures += [(name, str(count), "bad bold" if count else "good") for name, count in faults]
        remarks = [row for line in results.remarks(self.session.view) for row in paragraph(line, "tip", inner.w)]
        blocks: list[Block] = [
            margin(inner.h),
            *spaced(picture_rows(VICTORY if solved else LOCK, inner.w) if roomy else [], roomy),
            (_table(figures, inner.w, roomy), VITAL),
            GAP,
            (remarks, USEFUL),
            *([GAP] if remarks else []),
            (paragraph(rank and f"{rank}.", "bold", inner.w), USEFUL),
        ]
        canvas.rows(inner, stack(inner.h, blocks, self._menu_rows(inner.w)))


def _table(figures: Sequence[tuple[str, str, str]], most: int, roomy: bool) -> list[Row]:
    """Each figure has a name and a style. A small panel has them on two rows, to leave room for naming the guesses."""
    if roomy:
        return [centred(spread([(name, "quiet")], [(n, style)], _TABLE_WIDTH), most) for name, n, style in figures]
    pairs = [((f"{name} ", "quiet"), (f"{n}".ljust(11 - len(name)), style)) for name, n, style in figures]
    return [[span for pair in row for span in pair] for row in (pairs[:2], pairs[2:])]
