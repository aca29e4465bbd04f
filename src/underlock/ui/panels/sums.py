"""Clues written out: one in full, one in a line, two side by side, and all that hear a room."""

from collections.abc import Sequence

from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.view import View
from underlock.core.puzzle.clue import NOISE, Clue, Heard, in_terms, remainder
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration.floor import accounted_for, heard_total
from underlock.narration.threats import THREAT_INKS
from underlock.text import plural
from underlock.ui.board.overlay import is_live, listeners
from underlock.ui.board.signs import MORE_CLUES, token
from underlock.ui.cells import Row, Span, clip, flow, paragraph, row_width, width
from underlock.ui.mouse import Target, linked, room_target


def short_name(clue: Clue) -> str:
    """A room's name, and for a clue that is not its noise the last word of what gave it, as in "C3 Rod"."""
    return room_name(clue.at) + ("" if clue.source == NOISE else f" {clip(clue.source.split()[-1], 11)}")


def clue_line(view: View, reckoning: Reckoning, clue: Clue, most: int, *, lit: bool = False) -> Row:
    """What is left of a clue, and for which rooms, or for how many if their names do not fit."""
    left = reckoning.left[clue]
    sign = " " if clue.source == NOISE else MORE_CLUES
    row: list[Span] = [
        (f"{sign}{short_name(clue)} ", "bone bold listening" if lit else "bold" if sign == " " else "ice bold")
    ]
    if not left.totals:
        row.append((" !! does not add up", "bad bold"))
    elif not is_live(reckoning, clue):
        row.append((" all explained", "quiet"))
    else:
        row += [(f" {'#' * clue.counts}{left.figure}", "good bold" if left.silent else "fire bold"), (" for ", "quiet")]
        is_plain = all(room.weight == 1 for room in left.rooms)
        rooms = " ".join(room_name(room.at) for room in left.rooms) if is_plain else in_terms(left.rooms)
        row.append((rooms if row_width(row) + width(rooms) <= most else plural(len(left.rooms), "room"), "tip"))
    return linked(row, "clue", view.clues.index(clue))


def sum_rows(view: View, reckoning: Reckoning, clue: Clue, most: int) -> list[Row]:
    """What a clue heard, what is accounted for, and what is left for which rooms."""
    left, taken, total = reckoning.left[clue], accounted_for(view, reckoning, clue), heard_total(view, clue)
    heard = f"counts {total} {'head' if total == '1' else 'heads'}" if clue.counts else f"hears {total}"
    rows: list[Row] = [[(f" {short_name(clue)} ", "bone bold listening"), (f" {heard}", "bold")]]
    if taken:
        made = sum(adds for _, _, adds in taken)
        parts = [(f"{room_name(at)} {token(threat)[0]}", THREAT_INKS[threat]) for at, threat, _ in taken]
        rows += _under((f"{'-' if made >= 0 else '+'} {abs(made)}", "bold"), [("for", "quiet"), *parts], most)
    if not left.totals:
        return [*rows, *_under(("!!", "bad bold"), [(reckoning.faults[clue.at], "bad")], most)]
    if not left.rooms:
        return [*rows, *_under(("=", "quiet"), [("all explained", "quiet")], most)]
    lead = f"= {left.words}", "good bold" if left.silent else "fire bold"
    return [*rows, *_under(lead, [("left for", "quiet"), (in_terms(left.rooms), "tip")], most)]


def _under(lead: Span, spans: Sequence[Span], most: int) -> list[Row]:
    first, *rest = flow((lead, *spans), most - 2)
    return [[("  ", ""), *row] for row in (first, *rest)]


def comparison_rows(view: View, reckoning: Reckoning, ours: Clue, theirs: Clue, most: int) -> list[Row]:
    """Two clues side by side: what is left of each, the rooms that they share, and those that each has alone."""
    first, second = reckoning.left[ours], reckoning.left[theirs]
    shared = {room.at for room in first.rooms} & {room.at for room in second.rooms}

    # Two clues of one room are told apart by what gave them.
    labels = [
        f"only {short_name(clue) if ours.at != theirs.at else clip(clue.source.split()[-1], 11)}"
        for clue in (ours, theirs)
    ]
    size = max(8, *map(width, labels))

    def part(label: str, ground: str, rooms: Sequence[Heard]) -> list[Row]:
        lines = paragraph(in_terms(rooms) or "nothing", "" if rooms else "quiet", most - size - 3)
        return [
            [
                (f" {label}{' ' * (size - width(label))} ", f"bone bold {ground}") if not n else (" " * (size + 2), ""),
                (" ", ""),
                *row,
            ]
            for n, row in enumerate(lines)
        ]

    heads = [
        [
            (f" {short_name(clue)} ", f"bone bold {ground}"),
            (f" {left.words}", "fire bold"),
            (" heads" * clue.counts + " left   ", ""),
        ]
        for clue, left, ground in ((ours, first, "listening"), (theirs, second, "listening2"))
    ]
    together = [*heads[0], *heads[1]]
    return [
        *([together] if row_width(together) <= most + 3 else heads),
        *part("both", "shared", [Heard(room.at) for room in first.rooms if room.at in shared]),
        *part(labels[0], "heard", [room for room in first.rooms if room.at not in shared]),
        *part(labels[1], "pinned", [room for room in second.rooms if room.at not in shared]),
    ]


def _target(view: View, clue: Clue) -> Target:
    return room_target(clue.at) if clue.source == NOISE else Target("clue", str(view.clues.index(clue)))


def listener_rows(view: View, reckoning: Reckoning, at: Pos, most: int) -> list[Row]:
    """For an unvisited room: each clue that hears it, with what that leaves for it and for which others."""
    others = {place: threat for place, threat in (reckoning.known | reckoning.marks).items() if place != at}
    lefts = [(clue, remainder(clue, view.floor.voices, others)) for clue in listeners(view, at)]
    rows: list[Row] = [[("Before this mark:", "quiet")]] if lefts and reckoning.marks.get(at) else []
    for clue, left in sorted(lefts, key=lambda pair: len(pair[1].rooms)):
        amount = (f"{'#' * clue.counts}{left.figure}", "fire bold") if left.totals else ("!!", "bad bold")
        spans = (f"{short_name(clue)} has", ""), amount, ("for", "quiet"), (in_terms(left.rooms), "tip")
        rows += [
            linked([("  " * bool(n), ""), *row], *_target(view, clue)) for n, row in enumerate(flow(spans, most - 2))
        ]
    return rows or paragraph(f"No room that you have entered hears {room_name(at)}.", "quiet", most)
