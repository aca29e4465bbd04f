"""The panel beside the board while a floor is being worked out: the room in question, its sum, and the census."""

from collections.abc import Sequence

from underlock.core.knowledge.forecast import forecast
from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.commands import Ambush
from underlock.core.model.things import Picture
from underlock.core.model.view import RoomView, View, WayView
from underlock.core.puzzle.clue import NOISE, PLAIN_VOICES, Clue
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.core.space import Pos
from underlock.narration import choices, describe
from underlock.narration.doors import door_title
from underlock.narration.floor import foe_summary, standing, turnkey_sentence, way_out
from underlock.narration.hunt import quarry
from underlock.narration.things import item_label
from underlock.narration.words import reworded
from underlock.ui.board.guards import guarded
from underlock.ui.board.overlay import Overlay, focus_of, is_live, reckoned
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, flow, paragraph, row_width, spread, width
from underlock.ui.mouse import linked, room_target
from underlock.ui.panels import hunt
from underlock.ui.panels.census import census_rows, hearing_rows
from underlock.ui.panels.hero import item_style
from underlock.ui.panels.parts import FLAVOUR, GAP, PICTURE, USEFUL, VITAL, Block, picture_rows, stack
from underlock.ui.panels.sums import clue_line, comparison_rows, listener_rows, sum_rows

_WORKING_ROWS, _MOST_LINES = 5, 4
_ARROWS = {"north": "↑", "south": "↓", "east": "→", "west": "←"}


def draw_reasoning(
    canvas: Canvas,
    rect: Rect,
    view: View,
    overlay: Overlay,
    *,
    alone: bool,
    foot: Row = (),
    actions: Sequence[Row] = (),
    next_clue: str = "",
) -> None:
    """It is about the room at the cursor, or else the hero's. If it is `alone`, no other panel has the census.

    `next_clue` is the key that lights the room's other clues, where the footer has no room to say so.
    """
    at, reckoning, most = overlay.cursor or view.at, reckoned(view, overlay), rect.w - 4
    room = next((room for room in view.rooms if room.at == at), None)
    name = room.name if room and room.visited else standing(view, reckoning, at).capitalize()
    title, aside = [(f"{room_name(at)} ", "key"), (name, "bold")], [("supposing", "note bold")] * bool(overlay.supposed)
    if next_clue and room and any(is_live(reckoning, clue) for clue in room.clues[1:]):
        # The frame would cut a long name to make room for these words, so they give way first.
        spare = rect.w - 6 - row_width(title) - width(next_clue)
        if not aside and (words := next((each for each in (" next clue", " clue") if len(each) <= spare), "")):
            aside = [*linked([(next_clue, "key"), (words, "quiet")], "key", next_clue.lower())]
    inner = canvas.box(rect, f"{view.floor.colour} dim", title, aside, foot)
    faults = {place: fault for place, fault in reckoning.faults.items() if place in reckoning.marks}
    picture, text = _looks(view, reckoning, at, room)
    text = "" if overlay.hidden else text
    # With little room, the picture is kept for a room that has something to take, or that is being looked at.
    showy = bool(room and room.visited and (room.loot or room.interact or room.items or room.foe))
    ways = () if overlay.cursor else view.room.ways
    if "fights" in overlay.hidden:  # so no way is called an ambush
        ways = tuple(way for way in ways if reckoning.marks.get(way.to, 0) <= view.floor.catches)
    working: list[Block] = [
        (_sums(view, reckoning, overlay, at, room, most), VITAL),
        (paragraph(faults.get(at, next(iter(faults.values()), "")), "bad", most), VITAL),
        (paragraph(turnkey_sentence(view), "bad bold", most), VITAL),
        (
            [row for way in ways for row in _way_rows(view, reckoning, way, most)],
            VITAL,
        ),
        (_hunt_rows(view, reckoning, at, room, most), VITAL),
        (_contents(view, at, room, most, looking=bool(overlay.cursor)), USEFUL),
        ([] if overlay.cursor else _far_clues(view, reckoning, most), FLAVOUR),
    ]
    scenery: list[Block] = [
        (picture_rows(picture, most, "dim" if view.hero.oil == 0 else ""), PICTURE),
        (paragraph(text, "quiet", most), FLAVOUR),
    ]
    kinds = [] if "census" in overlay.hidden else census_rows(view, reckoning, most)
    heard = hearing_rows(view, most, pictured=True)
    # The picture of the hearing stays or goes with the floor, and not with each sum, so that the census keeps still.
    heard = (
        heard
        if len(heard) + len(kinds) * alone + _WORKING_ROWS + 3 * view.floor.hunts <= inner.h
        else hearing_rows(view, most)
    )
    if sum(len(rows) for rows, weight in working if weight >= USEFUL) + len(actions) + len(kinds) > inner.h:
        kinds = census_rows(view, reckoning, most, habits=False) if view.floor.hunts else kinds
    lore: list[Block] = [
        (heard, FLAVOUR if view.stats.options.has_fights else USEFUL),
        GAP,
        (kinds, FLAVOUR if showy else USEFUL),
    ]
    if view.stats.options.walks_freely:
        working += [GAP, (paragraph(_advice(view, reckoning, at, room), "quiet", most), FLAVOUR)]
    if not alone:
        blocks = [*working, GAP, *scenery] if showy else [lore[0], GAP, *working, GAP, *scenery]
    else:
        blocks = [*scenery, GAP, *working, GAP, lore[2]] if showy else [*lore, (GAP[0], USEFUL), *working]
    canvas.rows(inner, stack(inner.h, blocks, actions))


def _advice(view: View, reckoning: Reckoning, at: Pos, room: RoomView | None) -> str:
    """What can be done with the room at the cursor, in a game that is played with one."""
    if room and room.place == "stair":
        return "Mark every monster that is left, and call the roll." if room.visited else ""
    if room and room.visited:
        return _how_to_read(view, room.clues[0]) if reckoning.left[room.clues[0]].rooms else ""
    threat = (reckoning.marks | reckoning.known).get(at)
    if threat is None:
        return "Sure? Mark it 0 to 3. Unsure? 1/2 is either, -3 is not 3, [ supposes, u undoes."
    if at in view.wards or threat > view.floor.catches:
        return "" if at in view.wards else "A 3 is too strong to catch, so it stays shut."
    if not any(way.to == at for each in view.rooms if each.visited for way in each.ways):
        return "There is no way into it yet. Open a room beside it first."
    return f"{'Catch it' if threat else 'Open it'}, and hear what it hears."


def _how_to_read(view: View, clue: Clue) -> str:
    if clue.counts:
        return "Each heard monster counts 1. The board shows what is left."
    sound = "threat" if view.floor.voices == PLAIN_VOICES else "sound"
    verb = "adds or takes away" if any(room.weight < 0 for room in clue.rooms) else "adds"
    return f"Each heard monster {verb} its {sound}. The board shows what is left."


def _sums(view: View, reckoning: Reckoning, overlay: Overlay, at: Pos, room: RoomView | None, most: int) -> list[Row]:
    clues = focus_of(view, overlay)
    if len(clues) > 1:
        return comparison_rows(view, reckoning, clues[0], clues[1], most)
    if room and room.visited:
        shown = next((clue for clue in (*clues, *room.clues) if clue in room.clues), None)
        others = [clue for clue in room.clues if clue != shown and is_live(reckoning, clue)][:_MOST_LINES]
        written = sum_rows(view, reckoning, shown, most) if shown else []
        return [*written, *(clue_line(view, reckoning, clue, most) for clue in others)]
    return [] if at in reckoning.known else listener_rows(view, reckoning, at, most)


def _far_clues(view: View, reckoning: Reckoning, most: int) -> list[Row]:
    """The live clues that instruments and relics gave in other rooms, which are the easiest to forget."""
    far = [clue for clue in view.clues if clue.source != NOISE and clue.at != view.at and is_live(reckoning, clue)]
    return [clue_line(view, reckoning, clue, most) for clue in far[-_MOST_LINES:]]


def _hunt_rows(view: View, reckoning: Reckoning, at: Pos, room: RoomView | None, most: int) -> list[Row]:
    """The goal is told where the floor begins and where it would end, and the guards once there is a 4."""
    place, found = room.place if room else "", guarded(view, reckoning)
    if not quarry(view):
        return []
    if place in ("stair", "exit", "ward"):
        is_barred = place == "stair" and at == view.at
        return paragraph(hunt.goal(view) if is_barred else hunt.what_the_rest_is_for(view), hunt.INK, most)
    if found:
        return (hunt.guard_rows if at == found.at else hunt.guard_summary)(found, most)
    return paragraph(hunt.goal(view) if place == "start" else "", hunt.INK, most)


def _looks(view: View, reckoning: Reckoning, at: Pos, room: RoomView | None) -> tuple[Picture, str]:
    """A room's picture and words, or those of the monster that is known or thought to be in it."""
    threat = 0 if room and room.visited else reckoning.known.get(at, reckoning.marks.get(at, 0))
    boss = threat == BOSS or bool(room and room.place == "lair")
    foes = [line.foe for line in view.census if (line.threat, line.is_boss) == (threat, boss)]
    if foe := (room and room.foe) or (foes[0] if foes else None):
        fight = reworded(f"{foe.name}, {foe_summary(foe)}", view.stats.options)
        return foe.picture, fight if view.stats.options.has_fights else f"{foe.name}. {foe.text}"
    return (room.picture, room.text) if room and (room.visited or room.place != "anywhere") else (Picture(), "")


def _contents(view: View, at: Pos, room: RoomView | None, most: int, *, looking: bool) -> list[Row]:
    if not looking:
        lying = [(item_label(item) + ".", item_style(item)) for item in view.room.items]
        return list(flow((("Lying here:", "quiet"), *lying), most)) if lying else []
    doors = [way.door for other in view.rooms for way in other.ways if way.door and way.door.note == at]
    facts = [(f"The note for the {door_title(door)} is here.", "violet") for door in doors[:1]]
    if room and room.place in ("stair", "exit") and not room.visited and view.wards:
        facts.append(("Its lock has a dial for each ward.", "violet"))
    elif room and room.place == "ward":
        facts.append(
            (f"A ward is never entered. What lives in it is part of the {way_out(view)}'s combination.", "violet")
        )
    elif room and view.stats.options.has_fights:
        facts += [(line, "quiet") for line in describe.contents(view, room)[:2]]
    return [row for text, style in facts for row in paragraph(text, style, most)]


def _way_rows(view: View, reckoning: Reckoning, way: WayView, most: int) -> list[Row]:
    """A way is listed if there is anything to know before taking it that the board does not show."""
    command = choices.step_for(view, reckoning.marks, way.direction)
    ahead, name, lead = forecast(view, command), room_name(way.to), (f"{_ARROWS[way.direction]} ", "key")
    rows: list[Row] = []
    if way.door:
        rows = [[lead, (door_title(way.door).capitalize(), "violet")]]
    elif isinstance(command, Ambush):
        verb = "catch" if command.threat <= view.floor.catches else "ambush"
        risk = f"{ahead.wrong_oil} oil if {'unproved' if view.stats.options.guesses_miss else 'wrong'}"
        wrong = reworded(risk, view.stats.options) * (way.to not in reckoning.known and view.stats.wrong_ambush_oil > 0)
        rows = [spread([lead, (f"{name} {verb} a {command.threat}", "bold")], [(wrong, "note")], most)]
    elif ahead.hp:
        harm = "DEATH" if ahead.fatal else f"{ahead.hp} HP"
        rows = [spread([lead, (f"{name} {standing(view, reckoning, way.to)}", "quiet")], [(harm, "bad bold")], most)]
    return [linked(row, *room_target(way.to)) for row in rows]
