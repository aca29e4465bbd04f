"""Every way that a floor's monsters could lie, enumerated from a JSON frame. It shares no code with the solver."""

MOST_NODES = 60_000


class TooMany(Exception):
    pass


def near(a, b, relation):
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return {
        "on": (dx, dy) == (0, 0),
        "beside": dx + dy == 1,
        "around": max(dx, dy) == 1,
        "cross": dx * dy == 0 and 1 <= dx + dy <= 2,
        "in line": dx * dy == 0 and dx + dy > 0,
    }[relation]


class Enumeration:
    def __init__(self, frame, hearing):
        width, height = frame["floor"]["width"], frame["floor"]["height"]
        rooms = {tuple(room["at"][:2]): room for room in frame["rooms"]}
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        self.rules = {line["threat"]: line["rule"] for line in frame["census"] if line["rule"]}
        self.lairs = [at for at, room in rooms.items() if room["place"] == "lair"]
        self.places = {
            "outer wall": [(x, y) for x, y in self.cells if x in (0, width - 1) or y in (0, height - 1)],
            "landmark": [at for at, room in rooms.items() if room["place"] == "landmark"],
            "way on": [at for at, room in rooms.items() if room["place"] in ("stair", "exit")],
        }
        alive = {
            at: (room["foe"] or {}).get("threat", 0) if room["visited"] else room["threat"]
            for at, room in rooms.items()
        }
        alive = {at: threat for at, threat in alive.items() if threat is not None}
        self.given = {at: threat or rooms[at]["slain"] for at, threat in alive.items()}
        self.left = {t: sum(line["left"] for line in frame["census"] if line["threat"] == t) for t in (1, 2, 3)}
        for threat in filter(None, alive.values()):
            self.left[threat] -= 1
        self.sums = []
        for at, room in rooms.items():
            if room["noise"] is not None:
                heard = [cell for cell in self.cells if near(at, cell, hearing)]
                self.sums.append(
                    [room["noise"] - sum(alive.get(cell, 0) for cell in heard), {c for c in heard if c not in alive}]
                )
        heard = [cell for _, cells in self.sums for cell in sorted(cells)]
        self.order = list(dict.fromkeys([*heard, *(cell for cell in self.cells if cell not in alive)]))
        self.possible, self._nodes = {cell: set() for cell in self.order}, 0
        self._fill(0, dict(self.given))

    def _keeps_habit(self, cell, threat, floor):
        rule = self.rules.get(threat)
        if rule is None or cell in self.lairs:
            return True
        targets = self.places.get(rule["target"])
        if targets is None:
            if floor is None:  # it cannot be judged until every monster is placed
                return True
            wanted = {"own kind": [threat], "any monster": [1, 2, 3], "threat 3": [3]}[rule["target"]]
            targets = [
                at for at in floor if floor[at] in wanted and not (rule["target"] == "own kind" and at in self.lairs)
            ]
        return any(near(cell, target, rule["relation"]) for target in targets) == rule["always"]

    def _fill(self, index, floor):
        self._nodes += 1
        if self._nodes > MOST_NODES:
            raise TooMany
        if sum(self.left.values()) > len(self.order) - index:
            return
        if index == len(self.order):
            if all(self._keeps_habit(cell, threat, floor) for cell, threat in floor.items()):
                for cell in self.order:
                    self.possible[cell].add(floor[cell])
            return
        cell = self.order[index]
        hearing = [each for each in self.sums if cell in each[1]]
        for threat in range(4):
            fits = all(0 <= rest - threat <= 3 * (len(cells) - 1) for rest, cells in hearing)
            if fits and (not threat or (self.left[threat] and self._keeps_habit(cell, threat, None))):
                self._put(cell, threat, hearing, -1)
                self._fill(index + 1, floor | {cell: threat})
                self._put(cell, threat, hearing, 1)

    def _put(self, cell, threat, hearing, sign):
        if threat:
            self.left[threat] += sign
        for each in hearing:
            each[0] += sign * threat
            each[1] ^= {cell}
