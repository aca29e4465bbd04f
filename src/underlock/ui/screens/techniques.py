"""The journal's techniques: how well each is known, and its worked picture."""

from collections.abc import Mapping

from underlock.core.knowledge.position import Proof
from underlock.core.puzzle.technique import TECHNIQUES, Technique
from underlock.narration.floor import census_sentence
from underlock.narration.techniques import NAMED
from underlock.play.second_try import SecondTry
from underlock.play.techniques import Mastery, example_of
from underlock.ui.app import App
from underlock.ui.board.board import draw_board
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.layout import draw_footer
from underlock.ui.panels.proof import proof_overlay
from underlock.ui.screens.walkthrough import Walkthrough

_LIST = 36  # columns
_LARGEST = 110, 32


class Techniques(Walkthrough):
    def __init__(self, app: App, masteries: Mapping[Technique, Mastery]) -> None:
        super().__init__(app, [(NAMED[each].title, masteries[each].level) for each in TECHNIQUES])
        self.masteries = masteries

    @property
    def proof(self) -> Proof:
        return example_of(TECHNIQUES[self.index]).proof

    def second_try(self) -> SecondTry:
        return example_of(TECHNIQUES[self.index]).second_try()

    def draw(self, canvas: Canvas) -> None:
        technique = TECHNIQUES[self.index]
        named, view, proof = NAMED[technique], example_of(technique).view, self.proof
        width, height = min(canvas.width, _LARGEST[0]), min(canvas.height - 1, _LARGEST[1])
        x, y, upper = (canvas.width - width) // 2, (canvas.height - 1 - height) // 2, max(14, height - 10)
        self.draw_list(canvas, canvas.box(Rect(x, y, _LIST + 4, upper), "gold dim", [("Techniques", "gold bold")]))
        overlay = proof_overlay(proof, self.frame)
        lit = overlay if self.frame else proof_overlay(proof, 1)
        draw_board(canvas, Rect(x + _LIST + 4, y, width - _LIST - 4, upper), view, lit)
        aside = [(self.masteries[technique].counts, "quiet")]
        inner = canvas.box(Rect(x, y + upper, width, height - upper), "tip dim", [(named.title, "tip bold")], aside)
        census = " ".join(map(census_sentence, view.census)) if proof.uses_census else ""
        self.draw_words(canvas, inner, named.how, [(f"{view.floor.hearing_text} {census}".strip(), "quiet")])
        hints = [("↑↓", "technique"), *self.hints(), ("Esc", "back")]
        draw_footer(canvas, hints, self.app.bindings.always()[-1:])
