"""What can be known of a floor, by a SAT solver. It shares no code with the game, and reads only the public view."""

from itertools import combinations, count

from pysat.card import CardEnc
from pysat.solvers import Minisat22

THREATS, BOSS = (0, 1, 2, 3), 4
# For each grade: its sticking points, and how many of them need three clues.
GRADES = {0: (0, 0), 1: (1, 0), 2: (2, 0), 3: (3, 0), 4: (3, 1), 5: (4, 2)}
SOCIAL = {"own kind": None, "any monster": (1, 2, 3, BOSS), "threat 3": (3,)}


def near(a, b, relation):
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return {
        "on": (dx, dy) == (0, 0),
        "beside": dx + dy == 1,
        "around": max(dx, dy) == 1,
        "cross": dx * dy == 0 and 1 <= dx + dy <= 2,
        "in line": dx * dy == 0 and dx + dy > 0,
    }[relation]


def places(view, *kinds):
    return {room.at for room in view.rooms if room.place in kinds}


def has_social_habit(view):
    return any(line.rule and line.rule.target in SOCIAL for line in view.census)


def threats_in(view):
    """Those that a room of this floor might hold. A boss that has no lair is a 4."""
    return (*THREATS, BOSS) if any(line.threat == BOSS for line in view.census) else THREATS


def voices_in(view):
    """A threat that the census lacks is not on the floor, so its voice is of no account."""
    return {threat: threat for threat in THREATS} | {line.threat: line.voice for line in view.census}


class Oracle:
    """A variable for each room and threat. Each clue, the habits and the census have a switch that turns them on.

    `left` is the threats that each room may still hold. It begins as what the map shows, and `strike` narrows it.
    """

    def __init__(self, view):
        width, height = view.floor.width, view.floor.height
        self.sat, self._fresh, self.voices = Minisat22(), count(1), voices_in(view)
        self.threats = threats_in(view)
        self.left = {(x, y, 0): set(self.threats) for y in range(height) for x in range(width)}
        self.holds = {(at, threat): next(self._fresh) for at in self.left for threat in self.threats}
        self.habits, self.census, self.switches = next(self._fresh), next(self._fresh), {}
        for at in self.left:
            options = [self.holds[at, threat] for threat in self.threats]
            self.sat.append_formula([options, *([-a, -b] for a, b in combinations(options, 2))])
        for room in view.rooms:
            threat = (room.foe.threat if room.foe else room.slain) if room.visited else room.threat
            if threat is not None:
                self.name(room.at, threat)
        # A boss lives in its lair, and is not one of the floor's common kind.
        lairs = places(view, "lair") if any(line.is_boss for line in view.census) else ()
        common = [at for at in self.left if at not in lairs]
        for at in places(view, "ward") if BOSS in self.threats else ():
            self.strike(at, BOSS)
        for threat in self.threats[1:]:
            lines = [line for line in view.census if line.threat == threat and line.is_boss == (threat == BOSS)]
            if all(line.total is not None for line in lines):
                self._count([self.holds[at, threat] for at in common], sum(line.total for line in lines))
            for line in lines:
                if line.rule:
                    self._keep(view, common, threat, line.rule)
        for clue in view.clues:
            self.hear(clue)

    def _count(self, variables, total):
        clauses = CardEnc.equals(variables, total, top_id=(top := next(self._fresh)))
        self._fresh = count(max(top, clauses.nv) + 1)
        self.sat.append_formula([[-self.census, *clause] for clause in clauses.clauses])

    def _keep(self, view, common, threat, rule):
        ends = (0, view.floor.width - 1), (0, view.floor.height - 1)
        regions = {
            "outer wall": [at for at in self.left if at[0] in ends[0] or at[1] in ends[1]],
            "corner": [at for at in self.left if at[0] in ends[0] and at[1] in ends[1]],
            "landmark": places(view, "landmark"),
            "way on": places(view, "stair", "exit"),
        }
        for at in common:
            unless = [-self.habits, -self.holds[at, threat]]
            if rule.target in regions:
                if any(near(at, other, rule.relation) for other in regions[rule.target]) != rule.always:
                    self.sat.add_clause(unless)
                continue
            rooms, threats = (self.left, SOCIAL[rule.target]) if SOCIAL[rule.target] else (common, [threat])
            threats = [each for each in threats if each in self.threats]
            targets = [self.holds[other, each] for other in rooms if near(at, other, rule.relation) for each in threats]
            self.sat.append_formula([unless + targets] if rule.always else [[*unless, -each] for each in targets])

    def hear(self, clue):
        """A variable for each running total, room by room. The last must be one that the clue allows."""
        self.switches[clue] = next(self._fresh)
        running = {0: self.switches[clue]}
        for room in clue.rooms:
            adds = {t: room.weight * (min(t, 1) if clue.counts else self.voices[t]) for t in self.left[room.at]}
            if len(adds) == 1:
                running = {total + sum(adds.values()): variable for total, variable in running.items()}
                continue
            onward = {total: next(self._fresh) for total in {a + b for a in running for b in adds.values()}}
            for total, variable in running.items():
                for threat, add in adds.items():
                    self.sat.add_clause([-variable, -self.holds[room.at, threat], onward[total + add]])
            running = onward
        self.sat.append_formula([[-variable] for total, variable in running.items() if total not in clue.totals])

    def strike(self, at, threat):
        self.left[at].discard(threat)
        self.sat.add_clause([-self.holds[at, threat]])

    def name(self, at, threat):
        for other in self.left[at] - {threat}:
            self.strike(at, other)

    def allows(self, threats, clues=None, habits=True, census=True):
        """Whether some floor has these threats in these rooms, going by these clues. The default is every clue."""
        on = [self.switches[clue] for clue in (self.switches if clues is None else clues)]
        on += [self.habits] * habits + [self.census] * census
        return self.sat.solve([*on, *(self.holds[each] for each in threats.items())])

    def possible(self):
        """The threats that each room can hold, by any reasoning at all."""
        found, meanings = {at: set() for at in self.left}, list(self.holds)
        for at, threats in self.left.items():
            for threat in threats:
                if threat not in found[at] and self.allows({at: threat}):
                    for (room, each), variable in zip(meanings, self.sat.get_model(), strict=False):
                        if variable > 0:
                            found[room].add(each)
        return found

    def reason(self, size, possible, habits=True, census=True, until=lambda: False):
        """Strike out all that so many clues at a time rule out, or stop between rounds once `until` says so."""
        struck = True
        while struck and not until():
            unsettled = {at for at, threats in self.left.items() if len(threats) > 1}
            live = {clue: rooms for clue in self.switches if (rooms := unsettled & {room.at for room in clue.rooms})}
            groups, struck = list(combinations(live, min(size, len(live)))), False
            for at in sorted(unsettled):
                # What every clue together allows, a few of them allow too, so it need not be asked.
                for threat in sorted(self.left[at] - possible[at]):
                    groups.sort(key=lambda group: -sum(at in live[clue] for clue in group))
                    if not all(self.allows({at: threat}, group, habits, census) for group in groups):
                        self.strike(at, threat)
                        struck = True


def easiest_walk(view, whole):
    """Walk on from a view. `whole` has every room as it looks once entered, and is read only for those that are.

    Returns the clues that each sticking point needed, or None if the walk is forced to guess. A step weighs its clues
    together with all of the habits and the census at once. It asks nothing of an instrument, and must come to the door
    of any boss.
    """
    oracle, rooms, points = Oracle(view), {room.at: room for room in whole.rooms}, []
    left, wards = oracle.left, places(view, "ward")
    goal, shut = (
        places(whole, "lair") or places(whole, "stair", "exit"),
        places(whole, "ward", "vault", "lair", "stair", "exit"),
    )
    entered = {room.at for room in view.rooms if room.visited}

    def beside():
        return {way.to for at in entered for way in rooms[at].ways}

    def ready():
        return [at for at in sorted(beside() - entered - shut) if len(left[at]) == 1 and max(left[at]) < 3]

    def unknown(among):
        return sum(len(left[at]) > 1 for at in among)

    while True:
        while entering := ready():
            entered.update(entering)
            for at in entering:
                oracle.hear(rooms[at].clues[0])
        possible, hidden, arrived = oracle.possible(), unknown(wards), bool(goal & (beside() | entered))
        for size in (1, 2, 3):
            oracle.reason(size, possible, until=ready if size == 1 else lambda: False)
            if ready() or unknown(wards) < hidden or not unknown(left):
                break
        else:
            return None
        if size > 1 and (hidden or not arrived):
            points.append(size)
        if not ready() and not unknown(left):
            found = all(at in beside() | entered for at in left if left[at] == {BOSS})
            return points if arrived and found else None


def has_grade(points, grade):
    least, threes = GRADES[grade]
    return len(points) >= least and (points.count(3) >= threes if threes else 3 not in points)
