"""The moments of a run, each in its own position."""

from collections.abc import Callable, Sequence

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.position import Proof
from underlock.core.model.ruleset import Ruleset
from underlock.play.playback import Playback
from underlock.play.played_game import Entry
from underlock.play.review import Review
from underlock.play.second_try import SecondTry
from underlock.ui.app import App
from underlock.ui.board.board import draw_board
from underlock.ui.board.overlay import Overlay
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.layout import draw_footer
from underlock.ui.panels.hero import status_row
from underlock.ui.panels.proof import proof_overlay
from underlock.ui.places import lay_out
from underlock.ui.screens.scene import Scene
from underlock.ui.screens.walkthrough import Walkthrough


class ReviewScreen(Walkthrough):
    """After the moments comes one entry for the run's guesses and techniques, if it had any."""

    def __init__(self, app: App, review: Review, play_on: Callable[[Playback, int], None]) -> None:
        self.review, self.play_on, self._tally = review, play_on, review.summary
        entries = [(f"{index + 1} {each.title}", review.place(index)) for index, each in enumerate(review.tellings)]
        super().__init__(app, entries + [(f"{len(entries) + 1} Your techniques", "")] * bool(self._tally))

    @property
    def _is_moment(self) -> bool:
        return self.index < len(self.review.moments)

    @property
    def _turn(self) -> int:
        return self.review.moments[self.index].turn if self._is_moment else len(self.review.playback.views) - 1

    @property
    def proof(self) -> Proof | None:
        return self.review.tellings[self.index].proof if self._is_moment else None

    @property
    def can_try(self) -> bool:
        return self.index in self.review.retries()

    def second_try(self) -> SecondTry:
        return self.review.second_try(self.index)

    def log(self) -> Sequence[Entry]:
        return self.review.playback.log[: self._turn + 1]

    def rules(self) -> Ruleset:
        return self.review.playback.rules

    def draw(self, canvas: Canvas) -> None:
        keys, layout = self.app.bindings, lay_out(canvas.width, canvas.height)
        view, right = self.review.playback.views[self._turn], layout.scene._replace(h=layout.map.h)
        canvas.row(1, 0, status_row(view, canvas.width - 2), canvas.width - 1)
        # The words take the place of whichever panel matters less.
        if self._is_moment and (view.foe or (view.door and not wards_of(view.door))):
            Scene(view).draw(canvas, right, keys)
            canvas.targets.clear()  # it is only a picture here
            self._draw_words(canvas, layout.map)
        else:
            draw_board(canvas, layout.map, view, self._overlay())
            self._draw_words(canvas, right)
        top = layout.map.y + layout.map.h
        self.draw_list(canvas, Rect(1, top, min(canvas.width - 2, 100), canvas.height - 1 - top))
        playing = [("Enter", "play on")] * self._is_moment
        draw_footer(canvas, [("↑↓", "moment"), *self.hints(), *playing], [("Esc", "back"), keys.always()[-1]])

    def _overlay(self) -> Overlay:
        if not self._is_moment:
            return Overlay(clues=())
        moment = self.review.moments[self.index]
        if self.proof and (self.frame or self.proof.at == moment.at):
            return proof_overlay(self.proof, self.frame, moment.given)
        return Overlay(cursor=moment.at, clues=(), lit=(*moment.rooms, *([moment.proof.at] if moment.proof else [])))

    def _draw_words(self, canvas: Canvas, rect: Rect) -> None:
        review, count = self.review, [(f"{self.index + 1} of {len(self.entries)}", "quiet")]
        if not self._is_moment:
            inner = canvas.box(rect, "good dim", [("Your techniques", "good bold")], count)
            lead = [*((line, "") for line in self._tally), ("The journal has a picture of each.", "quiet")]
            self.draw_words(canvas, inner, "The steps of reasoning in this run.", lead)
            return
        moment, telling = review.moments[self.index], review.tellings[self.index]
        ink = "good" if moment.kind == "deduction" else "bad" if moment.ended else "tip"
        inner = canvas.box(rect, f"{ink} dim", [(review.heading(self.index), f"{ink} bold")], count)
        self.draw_words(canvas, inner, f"{telling.title}.", [(line, "") for line in telling.lead])

    def act(self, action: str, key: str) -> bool:
        if action != "enter" or not self._is_moment:
            return super().act(action, key)
        self.play_on(self.review.playback, self._turn)
        if self.app.session:  # so that the advice is still there to follow
            self.app.session.notify(" ".join(self.review.tellings[self.index].lead))
        return True
