"""The tiny puzzle that is offered when a hearing is first met."""

from msgspec import Struct

from underlock.play.opening import Opening, kind_of
from underlock.storage import scores
from underlock.storage.settings import mark_told, tips_told

ACCEPT, SKIP = "Play a tiny one first", "Skip it"


class Offer(Struct, frozen=True):
    text: str
    opening: Opening
    hearing: str

    def answered(self) -> None:
        mark_told(_tip(self.hearing))


def _tip(hearing: str) -> str:
    return f"first puzzle: {hearing}"


def offer_before(opening: Opening) -> Offer | None:
    """Whoever names a seed or a file wants that puzzle, and a pack may have changed what the hearing is."""
    kind = kind_of(opening.rules)
    if not kind or opening.pack or opening.origin not in ("random", "daily"):
        return None
    hearing = kind[0]
    if _tip(hearing.name) in tips_told():
        return None
    if any(s.puzzle and s.puzzle.hearing == hearing.name and s.outcome == "won" for s in scores.history()[0]):
        return None
    from underlock.content.drawn_puzzle import first_puzzle

    if (rules := first_puzzle(hearing.name)) is None:
        return None
    text = f'The hearing "{hearing.name}" is new to you. {hearing.text}'
    tiny = Opening(rules, None, None, "first")
    tiny.then = opening
    return Offer(text, tiny, hearing.name)
