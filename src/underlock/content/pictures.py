"""Pictures: drawn in an entry, or looked up by name."""

from underlock.content.reading.entries import Entry, folded
from underlock.core.model.things import Picture

INKS = ("stone", "bone", "iron", "wood", "moss", "water", "ice", "fire", "gold", "blood", "violet")
MAX_HEIGHT = 12


class Gallery:
    def __init__(self, built_in: list[Entry], own: list[Entry]) -> None:
        self._own = {folded(entry.name): entry for entry in own}
        self._all = {folded(entry.name): entry for entry in built_in} | self._own
        self._drawn: dict[str, Picture] = {}
        self.own_count = len(own)
        for name, entry in self._own.items():
            if not self.named(name).rows:
                entry.error("picture", f'[{entry.name}] needs "picture:", and under it lines that begin with |.')
            entry.finish()

    def named(self, name: str) -> Picture:
        if name not in self._drawn:
            self._drawn[name] = _drawing(self._all[name])
        return self._drawn[name]

    def like(self, name: str, general: str) -> Picture:
        """The picture of this name, or of a word in it, or else the general one."""
        name = folded(name)
        return self.named(next(key for key in (name, *reversed(name.split()), general) if key in self._all))

    def of(self, entry: Entry, general: str) -> Picture:
        drawing, borrowed = _drawing(entry), folded(entry.text("picture"))
        if borrowed and borrowed not in self._all:
            entry.error("picture", f'There is no picture called "{borrowed}". To draw one, begin each line with |.')
        elif folded(entry.name) in self._own:
            return self.named(folded(entry.name))
        elif borrowed:
            return self.named(borrowed)
        return drawing if drawing.rows else self.like(entry.name, general)


def _drawing(entry: Entry) -> Picture:
    field = entry.field("picture")
    art = field.art if field else []
    if len(art) > MAX_HEIGHT:
        entry.error("picture", f"A picture has at most {MAX_HEIGHT} lines, and 6 fit the smallest window.")
    margin = min((len(row) - len(row.lstrip()) for row in art if row), default=0)
    base, *accents = (part.partition(" ") for part in entry.parts("ink") or ["stone"])
    return Picture(
        tuple([row[margin:] for row in art]),
        entry.among("ink", base[0], INKS),
        tuple([(entry.among("ink", ink, INKS), marks.replace(" ", "")) for ink, _, marks in accents]),
    )
