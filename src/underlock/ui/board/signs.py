"""What the board writes on each room."""

from collections.abc import Mapping

from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.view import RoomView, View
from underlock.core.puzzle.clue import Clue
from underlock.core.puzzle.grid import BOSS
from underlock.core.space import Pos, distance
from underlock.narration.threats import THREAT_INKS, THREAT_SHAPES
from underlock.play.pencil import threats_at
from underlock.ui.board.guards import guarded
from underlock.ui.board.overlay import Overlay, focus_of, is_live, reckoned
from underlock.ui.board.tiles import Tile
from underlock.ui.cells import Span
from underlock.ui.per_view import per_view

DOOR_INK = "violet bold"
_PLACES = {
    "stair": ("STAIR", "ice bold"),
    "finish": ("STAIR", "ice bold"),
    "exit": ("EXIT", "ice bold"),
    "lair": ("BOSS", "bad bold"),
    "landmark": ("~~~", "water bold"),
    "ward": ("WARD", "violet bold"),
}
MORE_CLUES = "•"
_WRONG = "bad bold reverse"


def token(threat: int) -> Span:
    """A threat in its own shape and colour."""
    return f"{THREAT_SHAPES[threat]}{threat}", f"{THREAT_INKS[threat]} bold"


def weight_sign(weight: int) -> str:
    return {1: "+", -1: "-"}.get(weight, f"×{weight}")


def missed_guesses(view: View) -> list[Pos]:
    """The rooms that the roll call named rightly, and that counted as wrong for want of a proof."""
    sheet = view.sheet
    if not (sheet.called and view.stats.options.guesses_miss):
        return []
    truth = view.shown
    return [at for at, named in sheet.answers if at in sheet.slips and truth[at] == named]


@per_view
def _kept_tiles(view: View, overlay: Overlay) -> dict[Pos, Tile]:
    """Where `Signs` keeps tiles as they are before any clue lights them, since moving the cursor changes no more."""
    return {}


class Signs:
    """The tile for any room of a view. `rooms` are those to draw, which after the end include the unknown ones."""

    def __init__(self, view: View, rooms: Mapping[Pos, RoomView], overlay: Overlay, uncovered: bool) -> None:
        self.view, self.rooms, self.overlay, self.uncovered = view, rooms, overlay, uncovered
        self.reckoning = reckoned(view, overlay)
        self.boss = None if uncovered or overlay.veiled else guarded(view, self.reckoning)
        self.doubts, self.answers = dict(overlay.doubts), dict(view.sheet.answers if view.sheet.called else ())
        self.notes = {way.door.note for room in rooms.values() for way in room.ways if way.door and way.door.note}
        self._landmarks_matter = any(line.rule and line.rule.target == "landmark" for line in view.census)
        self.glows = {} if uncovered else _lamplight(view)
        self.clues = () if uncovered or view.sheet.called else focus_of(view, overlay)
        self.heard = [{room.at: room.weight for room in clue.rooms} for clue in self.clues]
        self._listening = {clue.at for clue in self.clues}
        self._kept = {} if uncovered else _kept_tiles(view, overlay._replace(cursor=None, clues=None, answer=()))

    def tile(self, at: Pos) -> Tile:
        if 0 < self.overlay.dark <= distance(self.view.at, at):
            return Tile("")
        if at in self._listening:
            tile = self._unlit(at)
        else:
            tile = self._kept.get(at) or self._kept.setdefault(at, self._unlit(at))
        if self.heard:
            tile = self._lit(at, tile)
        if at in self.overlay.lit:
            tile = tile._replace(ground="heard")
        for where, stamp in self.overlay.stamps:
            if where == at:
                tile = tile._replace(ground="glow3", word=(stamp[0], f"{stamp[1]} bold reverse"), weight=None)
        return tile

    def _unlit(self, at: Pos) -> Tile:
        room = self.rooms.get(at)
        tile = self._visited(room) if room and room.visited else self._unvisited(at, room)
        hears = self.view.floor.hears
        if hears and at in self.view.floor.tiles and at not in self.answers:
            if hears.tile_weight != 1 and self.reckoning.known.get(at) != 0:  # a clear room has nothing to double
                tile = tile._replace(weight=(weight_sign(hears.tile_weight), "bone bold"))
            elif hears.tile_weight == 1 and not (room and room.visited) and at not in self.view.wards:
                tile = tile._replace(weight=("#", "bone")) if tile.word else tile._replace(word=("chalk", "bone"))
        if at in self.view.floor.tiles and tile.ground == "unknown":
            tile = tile._replace(ground="special")
        if self.boss and at in (self.boss.at, *self.boss.guards):
            word = "BOSS" if at == self.boss.at else "guard"
            tile = tile._replace(word=(word, f"{THREAT_INKS[BOSS]} bold"))
        return tile

    def _lit(self, at: Pos, tile: Tile) -> Tile:
        """A room that a clue hears shows its weight. Its ground is lit too, if it is still to be settled."""
        hearing = [index for index, heard in enumerate(self.heard) if at in heard]
        if own := [index for index, clue in enumerate(self.clues) if clue.at == at]:
            return tile._replace(ground="listening" if own[0] == 0 else "listening2")
        if not hearing:
            return tile
        weight = weight_sign(self.heard[hearing[0]][at])
        if at in self.reckoning.known or at in self.reckoning.marks:
            threat = self.reckoning.known.get(at) or self.reckoning.marks.get(at)
            return tile._replace(weight=(weight, "tip bold")) if threat else tile
        ground = "shared" if hearing[1:] else "pinned" if hearing[0] else "heard"
        return tile._replace(ground=ground, weight=(weight, "bone bold"))

    def _visited(self, room: RoomView) -> Tile:
        view, ground, turnkey = self.view, self.glows.get(room.at, "tile"), self.view.turnkey
        word, name = self._word(room), room.name
        if room.slain and not word:
            word = token(room.slain)[0], THREAT_INKS[room.slain]
            name = self._monster_name(room.slain, room)
        if turnkey and room.at in (turnkey.at, turnkey.next):
            word = ("KEYS" if room.at == turnkey.at else "next"), _WRONG if room.at == turnkey.at else "bad bold"
        if room.at == view.at and not view.stats.options.walks_freely:  # there the cursor stands for the player
            name = room.name  # beside the hero, a slain monster's name would read as a live one
            word = "@", "bad bold" if turnkey and room.at == turnkey.next else "bone bold"
        if room.foe:
            figure = token(room.foe.threat) if view.floor.hears else ("FOE", "bad bold")
            threat = room.foe.threat if view.floor.hears else 0
            return Tile(f"threat{room.foe.threat}", word, None, figure, False, threat, room.foe.name)
        noise = self._noise(room, room.clues[0]) if room.clues and not self.uncovered else None
        more = None if self.uncovered else self._more_clues(room)
        return Tile(ground, word, None, noise, bool(view.floor.hears), 0, name, more)

    def _more_clues(self, room: RoomView) -> Span | None:
        """What is left of the one other live clue that was had here, or of the lit one, or a dot for each of
        several.
        """
        live = [clue for clue in room.clues[1:] if is_live(self.reckoning, clue)]
        lit = [clue for clue in live if clue in self.clues]
        if any(not self.reckoning.left[clue].totals for clue in live):
            return f"{MORE_CLUES}!", _WRONG
        if len(shown := lit or live) == 1:
            figure = "#" * shown[0].counts + self.reckoning.left[shown[0]].figure
            return f"{MORE_CLUES}{figure}", "bone bold" if lit else "ice bold"
        return (MORE_CLUES * 2, "ice bold") if live else None

    def _noise(self, room: RoomView, clue: Clue) -> Span | None:
        """What is left of a clue. One that has nothing more to tell goes quiet."""
        left, heads = self.reckoning.left[clue], "#" * clue.counts
        if not left.totals:
            return "!!", _WRONG
        if not is_live(self.reckoning, clue):
            return None
        listening = clue in self.clues or room.at in self.overlay.lit
        return f"{heads}{left.figure}", "bone bold" if listening else "good bold" if left.silent else "fire bold"

    def _unvisited(self, at: Pos, room: RoomView | None) -> Tile:
        reckoning, word = self.reckoning, self._word(room) if room else None
        word = word or (("note", DOOR_INK) if at in self.notes else None)
        threat = (room.foe.threat if room.foe else 0) if room and self.uncovered else reckoning.known.get(at)
        if at in self.overlay.veiled:
            threat, reckoning = None, Reckoning({}, self.answers, {}, {})
        elif at in self.answers:
            right = self.answers[at] == threat
            word = ("right", "good") if right else (f"not {self.answers[at]}" if self.answers[at] else "wrong", _WRONG)
            word = ("guess", _WRONG) if at in missed_guesses(self.view) else word
        if threat is None:
            return self._pencilled(at, word, reckoning)
        if not threat:
            way_on = room and room.place in ("stair", "exit", "finish")
            figure = (">", "ice bold") if way_on else ("clear", "good") if self.view.floor.hears else None
            return Tile("clear" if figure or room is None else "tile", word, None, figure)
        if not self.view.floor.hears:
            return Tile("threat3", word, None, ("FOE", "bad bold"))
        name = self._monster_name(threat, room)
        return Tile(f"threat{threat}", word, None, token(threat), False, threat, name, lurks=not self.uncovered)

    def _pencilled(self, at: Pos, word: Span | None, reckoning: Reckoning) -> Tile:
        supposed = at in self.overlay.supposed
        if (mark := reckoning.marks.get(at)) is not None:
            text, style = token(mark) if mark else ("0", "good bold")
            text = f"{text}?" if supposed else f"({text})"
            if at in reckoning.faults:
                return Tile("threat3", word, None, (f"!{mark}!", _WRONG))
            return Tile(
                "supposed" if supposed else f"threat{mark}" if mark else "clear", word, None, (text, style), False, mark
            )
        if doubt := self.doubts.get(at):
            missing = [threat for threat in threats_at(self.view, at) if threat not in doubt]
            text = f"not {missing[0]}" if len(missing) == 1 else ("/" if doubt[2:] else "or").join(map(str, doubt))
            return Tile("unknown", word, None, (text, "bone"))
        # Where the map does the reasoning, the few rooms that could make a noise are worth pointing out.
        if not self.view.stats.options.has_pencil and any(
            heard.at == at for left in reckoning.left.values() for heard in left.rooms
        ):
            return Tile("unknown", word, None, ("?", "note"))
        return Tile("unknown", word, None, ("?", "violet") if word == _PLACES["ward"] else None)

    def _monster_name(self, threat: int, room: RoomView | None) -> str:
        boss = threat == BOSS or bool(room and room.place == "lair")
        return next((line.name for line in self.view.census if (line.threat, line.is_boss) == (threat, boss)), "")

    def _word(self, room: RoomView) -> Span | None:
        if room.place == "start" and self.view.stats.options.has_fights:
            return "SHOP", "gold"
        if room.place == "vault" and room.loot:
            return "VAULT", "gold bold"
        if room.place == "landmark" and self.view.stats.options.walks_freely and not self._landmarks_matter:
            return None
        if room.place in _PLACES and not room.slain:
            return _PLACES[room.place]
        if climbs := [way.direction for way in room.ways if way.to[2] != room.at[2]]:
            return "up/dn" if climbs[1:] else climbs[0], "ice"
        if room.place == "note" and not room.items:
            return ("note", DOOR_INK) if room.interact else None
        return ("find", "gold") if room.items or room.loot or room.interact else None


def _lamplight(view: View) -> dict[Pos, str]:
    """The hero's room glows, and with a strong lamp so do the rooms that open off it."""
    oil = view.hero.oil
    if view.stats.options.walks_freely:
        return {}
    if oil is None or oil < 8:
        return {view.at: "glow2"} if oil != 0 else {}
    return {way.to: "glow2" for way in view.room.ways if not way.door} | {view.at: "glow3"}
