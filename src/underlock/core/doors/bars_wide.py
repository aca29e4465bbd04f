"""The wide frame of grades 4 and 5. It has too many positions to hold them all, so only those in reach are searched."""

from functools import lru_cache

from underlock.core.doors.bars_search import Bar, Frame

MOST_POSITIONS = 400  # in reach of a start; this bounds the time that a search takes


class WideFrame(Frame):
    side, most_bars, bits = 6, 10, 3  # each bar is gripped by one digit

    def __init__(self, bars: tuple[Bar, ...], studs: int) -> None:
        super().__init__(bars, studs)
        self.distances: dict[int, int] = {}

    def explore(self, start: int) -> "WideFrame":
        """Find the distance of each position in reach. None is found if there are too many, or no way out."""
        sources: dict[int, list[int]] = {start: []}
        queue, free = [start], []
        for now in queue:
            if len(queue) > MOST_POSITIONS:
                return self
            offsets = self.offsets(now)
            filled = self.filled(offsets)
            if not filled & self._ahead[offsets[0]]:
                free.append(now)  # the door opens here, so play goes no further
                continue
            for _, _, then in self._slides(now, offsets, filled):
                if then in sources:
                    sources[then].append(now)
                else:
                    sources[then] = [now]
                    queue.append(then)
        found, queue = dict.fromkeys(free, 0), free
        for now in queue:
            for before in sources[now]:
                if before not in found:
                    found[before] = found[now] + 1
                    queue.append(before)
        self.distances |= found
        return self

    def distance(self, now: int) -> int | None:
        return (self if now in self.distances else self.explore(now)).distances.get(now)

    def nearer(self, now: int, distance: int) -> list[tuple[int, int, int]]:
        return [slide for slide in self.slides(now) if self.distances.get(slide[2]) == distance - 1]


@lru_cache(maxsize=4)
def wide_frame_of(bars: tuple[Bar, ...], studs: int) -> WideFrame:
    return WideFrame(bars, studs)
