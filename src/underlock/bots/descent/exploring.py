"""What to do next on a floor: the detour or the question that is most worth its oil, or else the way on."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from underlock.bots.descent.stakes import Stakes
from underlock.bots.routes import Costs, Router
from underlock.core.doors.oil import oil_at_par
from underlock.core.model.commands import EXIT, GO, Command, Listen
from underlock.core.puzzle.hearing import turned
from underlock.core.space import Pos, toward

_DOUBT = 1.2  # an unseen passage may be a wall
_UNKNOWN = 0.8  # a far room that is not known yet may have to be gone round
_BOSS_OIL, _DARK_STEPS = 5, 1  # kept for a boss; and the steps that may be left to the dark where there is none
_SEARCH = 5  # the oil that finding a boss is likely to take

Plan = dict[Pos, Command]  # the command for each room on the way


class _Option(NamedTuple):
    merit: float  # its profit, for each oil that it takes
    target: Pos | Listen
    worth: float  # what it gives for each oil, whatever it costs


class Explorer:
    """Judges one view of a floor."""

    def __init__(self, stakes: Stakes) -> None:
        self.stakes, self.view, self.reader, self.oil = stakes, stakes.view, stakes.reader, stakes.oil
        view, way_on = self.view, stakes.way_on.at
        self.goal = way_on if stakes.wards_first else stakes.lair or way_on
        self.last_floor = bool(stakes.boss) and view.hero.level == view.floor.last
        # Routes to the goal are hopeful about unknown rooms, since most will be known by then.
        hopeful = Router(view, Costs(self.oil, self._hopeful, doubt=_DOUBT))
        self.home = {at: steps for at, _, steps in hopeful.spread(self.goal)}
        self.blocked, at = None, view.at
        while (at := hopeful.before(at) or self.goal) != self.goal and not self.blocked:
            self.blocked = at if self.reader.threat(at) is None else None
        self.worths = stakes.worths(self.blocked)
        after = 0 if self.last_floor else self.home.get(way_on, 0)
        if stakes.wards_first:
            after = self.home.get(stakes.lair, 0) if stakes.lair else _SEARCH
        boss = stakes.boss or any(room.place == "lair" and not room.slain for room in view.rooms)
        self.spare = (view.hero.oil or 0) + view.stats.spare_oil - after - (_BOSS_OIL if boss else -_DARK_STEPS)
        self.router = Router(view, Costs(self.oil, self._if_known, doubt=_DOUBT))

    def _hopeful(self, at: Pos) -> float:
        return _UNKNOWN if self.reader.threat(at) is None else self._passing(at)

    def _if_known(self, at: Pos) -> float:
        return inf if self.reader.threat(at) is None else self._passing(at)

    def _passing(self, at: Pos) -> float:
        return 99 if at == self.stakes.lair else self.stakes.harm(at)

    def plan(self) -> Plan:
        stakes, view = self.stakes, self.view
        options = [*self._detours(), *self._questions()]
        if not any(option.merit > 0 for option in options):
            self.router = Router(view, Costs(self.oil, self._passing, doubt=_DOUBT))
            options = [*self._detours(), *self._questions()] if self.worths else []
        best = max(options, key=lambda option: option.merit, default=None)
        if (best is None or best.merit <= 0) and stakes.boss and not (stakes.lair or stakes.wards_first):
            # Nothing is worth its oil, but there is no leaving without the boss.
            best = max(options, key=lambda option: option.worth, default=None)
            return self._towards(best.target if best and best.worth > 0 else self._likeliest_lair())
        return self._towards(best.target if best and best.merit > 0 else self.goal)

    def _towards(self, target: Pos | Listen) -> Plan:
        view = self.view
        if isinstance(target, Listen):
            return {view.at: target}
        next((reached for reached in self.router.spread(view.at) if reached.at == target), None)
        steps = self.router.commands(self.router.route_to(target), self.stakes.named)
        return steps or {view.at: next(c for c in (EXIT, GO["down"], *view.commands) if c in view.commands)}

    def _likeliest_lair(self) -> Pos:
        reached = [each.at for each in self.router.spread(self.view.at)]
        return max(reached, key=lambda at: self.reader.odds[at][-1])

    def _detours(self) -> Iterator[_Option]:
        view, stakes, router, reader = self.view, self.stakes, self.router, self.reader
        from_here, hunting = self.home.get(view.at, 0), stakes.boss and not stakes.wards_first
        for at, cost, steps in router.spread(view.at):
            room, before = stakes.rooms.get(at), stakes.rooms.get(router.before(at) or view.at)
            is_way_on, next_door = at == stakes.way_on.at, bool(before and before.visited)
            if at not in self.home or at == stakes.lair or (at == view.at and not is_way_on):
                continue
            gain, extra = stakes.gain(at), 0
            if room and room.place == "vault":
                door = stakes.vault_door(room)
                extra = (oil_at_par(view.stats, door) if door else 0) + 1
                gain = gain if gain > 0 else -inf
            elif is_way_on and hunting:
                gain = (
                    stakes.dials_worth()
                    if self.last_floor
                    else stakes.guard * bool(stakes.dials_worth() and stakes.dials)
                )
                if gain <= 0 or (at == view.at and EXIT not in view.commands):
                    continue
            elif room and room.place == "lair":
                continue
            if is_way_on and not hunting and (at == view.at or (stakes.dials and not self._wards_known())):
                continue
            if not next_door and gain < 4:
                continue
            if next_door and not (room and room.visited):
                own = self.worths.get(reader.shape.cells[at], 0)
                gain += own + reader.telling(*reader.noise_at(at), self.worths)
            # A step that the way on would have taken anyway costs nothing.
            astray = max(0, steps + self.home[at] - from_here) + extra
            harm, oil = cost - steps * self.oil, steps + extra + 0.5
            fits = astray < 0.5 or from_here + astray <= self.spare
            merit = (gain - harm - astray * self.oil) / (oil + astray / 2) if fits else -1
            yield _Option(merit, at, gain / (oil + harm) if next_door and not (room and room.visited) else 0)

    def _wards_known(self) -> bool:
        return not self.reader.open & self.reader.shape.mask(self.view.wards)

    def _questions(self) -> Iterator[_Option]:
        view, reader = self.view, self.reader
        x, y, z = view.at
        for command in view.commands if self.stakes.skills.instruments else ():
            if isinstance(command, Listen):
                instrument = view.hero.instruments[command.number - 1]
                if instrument.hears_next_room and command.direction:
                    heard, counts = reader.noise_at(toward(view.at, command.direction))
                else:
                    offsets = turned(instrument.hearing, command.direction)
                    heard, counts = reader.shape.mask((x + dx, y + dy, z) for dx, dy, _ in offsets), instrument.counts
                gain, oil = reader.telling(heard, counts, self.worths), instrument.oil
                fits = self.home.get(view.at, 0) + oil <= self.spare
                yield _Option((gain - oil * self.oil) / (1.5 * oil) if fits else -1, command, gain / oil * fits)
