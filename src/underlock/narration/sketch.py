"""A level drawn as plain text, for the morgue file and for authors."""

from collections.abc import Callable, Sequence

from underlock.core.model.view import RoomView


def sketch(rooms: Sequence[RoomView], label: Callable[[RoomView], str]) -> list[str]:
    """Each storey from the top: labels joined by - and |, with D for a shut door."""
    storeys = sorted({room.at[2] for room in rooms}, reverse=True)
    size = max(len(label(room)) for room in rooms)
    lines = []
    for storey in storeys:
        here = [room for room in rooms if room.at[2] == storey]
        rows = [
            [" "] * (size + 5) * (1 + max(r.at[0] for r in here)) for _ in range(2 + 2 * max(r.at[1] for r in here))
        ]
        for room in here:
            x, y = room.at[0] * (size + 5), room.at[1] * 2
            rows[y][x : x + size + 2] = f"[{label(room):^{size}}]"
            if way := room.way("east"):
                rows[y][x + size + 2 : x + size + 5] = "-D-" if way.door else "---"
            if way := room.way("south"):
                rows[y + 1][x + 1 + size // 2] = "D" if way.door else "|"
        drawn = "\n".join("".join(row).rstrip() for row in rows).strip("\n").split("\n")
        lines += ([f"Storey {storey}:"] if len(storeys) > 1 else []) + drawn + [""]
    return lines[:-1]


def ladders(room: RoomView) -> str:
    return ("^" if room.way("up") else "") + ("v" if room.way("down") else "")
