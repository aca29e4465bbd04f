"""A hunted boss: the goal of its floor, its moves, and which of them its guards would cost it."""

from underlock.core.model.view import View
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.narration.hunt import quarry, wards_worth
from underlock.narration.story import the
from underlock.narration.threats import THREAT_INKS
from underlock.text import listed, plural
from underlock.ui.board.guards import Guarded
from underlock.ui.cells import Row, Span, flow, paragraph, spread
from underlock.ui.mouse import linked, room_target

INK = THREAT_INKS[BOSS]


def goal_words(boss: str, *, is_last: bool) -> str:
    then = "That wins the run." if is_last else "Until then the stair is barred."
    return f"Find {the(boss)}, mark it 4 and slay it. {then}"


def goal(view: View) -> str:
    """It is empty unless there is a boss to hunt."""
    return goal_words(boss.name, is_last=view.hero.level == view.floor.last) if (boss := quarry(view)) else ""


def what_the_rest_is_for(view: View) -> str:
    """What the wards are worth in a hunt and, on the last floor, the exit."""
    opening = wards_worth(view)
    if view.hero.level == view.floor.last:
        return f"The exit is no way out. {opening} A perfect roll call there heals you fully."
    return opening


def guard_summary(boss: Guarded, most: int) -> list[Row]:
    lost = listed([name for needed, name in boss.losses if needed <= boss.down])
    coming = listed([name for needed, name in boss.losses if needed == boss.down + 1])
    spans: tuple[Span, ...] = (
        (f"{plural(boss.down, 'guard')} down.", f"{INK} bold"),
        (f"It loses {lost}." if lost else "", "good"),
        (f"Next to go: {coming}." if coming else "", ""),
    )
    return [linked(row, *room_target(boss.at)) for row in flow(spans, most)]


def guard_rows(boss: Guarded, most: int) -> list[Row]:
    """Each move that it can lose, and what is left to do about that."""
    rows: list[Row] = [[(f"If it is at {room_name(boss.at)}: {plural(boss.down, 'guard')} down", f"{INK} bold")]]
    for needed, name in boss.losses:
        more = needed - boss.down
        state = (
            ("lost", "good bold")
            if more < 1
            else ("goes next", "note bold")
            if more == 1
            else (f"{more} more", "quiet")
        )
        rows.append(spread([(f"  {name}", "quiet" if more < 1 else "")], [state], min(most, 28)))
    left = [*map(room_name, boss.guards), *["the wards' lock"] * boss.lock_is_shut]
    is_worth_more = left and any(needed > boss.down for needed, _ in boss.losses)
    return [*rows, *paragraph(f"Guards left: {listed(left)}." if is_worth_more else "", INK, most)]
