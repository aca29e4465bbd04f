"""The board's signs that are not words, for the help."""

from underlock.core.model.ruleset import Options
from underlock.core.puzzle.grid import BOSS
from underlock.ui.board.signs import MORE_CLUES, token
from underlock.ui.cells import Row, Span, flow


def legend(options: Options, most: int) -> list[Row]:
    signs: list[tuple[Span, str]] = [(("@", "bone bold"), "you")]
    if options.hearing:
        signs += [(("4", "fire bold"), "noise left"), (("+", "tip bold"), "heard"), (token(2), "monster")]
    if options.has_pencil:
        signs += [((f"({token(2)[0]})", token(2)[1]), "your mark"), (("!!", "bad bold"), "cannot be")]
        signs += [((f"{MORE_CLUES}3", "ice bold"), "another clue"), (token(BOSS), "boss")] * options.has_fights
    elif options.hearing:
        signs.append((("?", "note"), "unsure"))
    signs += [(("~~~", "water"), "landmark")] * options.has_pencil + [(("▒", "violet bold"), "lock")]
    return list(flow(tuple(span for sign, meaning in signs for span in (sign, (meaning + " ", "quiet"))), most))
