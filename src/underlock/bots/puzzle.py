"""The bots of the puzzle. They enter what they can prove, by the simplest method that gives a room, or else guess."""

from collections.abc import Sequence
from math import inf

from underlock.bots.odds import Chances, Possible, prove
from underlock.bots.routes import Costs, Router
from underlock.bots.wards import answer_roll_call, combinations
from underlock.core.model.commands import EXIT, GO, LEAVE, Command
from underlock.core.model.view import View
from underlock.core.puzzle.solver import EVERY_METHOD, ONE_CLUE, TWO_CLUES, Method
from underlock.core.space import Pos

Ladder = Sequence[Sequence[Method]]  # the methods that a bot knows, with the quickest first

PUZZLE_STYLES: dict[str, Ladder] = {
    "careful": (ONE_CLUE, TWO_CLUES, EVERY_METHOD),
    "careful-two-clues": (ONE_CLUE, TWO_CLUES),
    "careful-one-clue": (ONE_CLUE,),
}


class PuzzleBot:
    def __init__(self, ladder: Ladder) -> None:
        self._ladder = ladder
        self._plan: tuple[object, dict[Pos, Command]] = None, {}
        self._chances: tuple[object, Chances] | None = None

    def choose(self, view: View) -> Command:
        if view.choice and view.choice.at:
            return answer_roll_call(view.choice.at, self._weighed(view))
        # Nothing is worked out again while the bot only crosses rooms that it has seen.
        seen = view.floor, view.rooms
        if self._plan[0] != seen or view.at not in self._plan[1]:
            self._plan = seen, self._walk(view)
        command = self._plan[1][view.at]
        if not view.door:
            return command
        way = next((way for way in view.room.ways if command == GO[way.direction]), None)
        return combinations(view.door, self._weighed(view))[0][0] if way and way.door else LEAVE

    def _weighed(self, view: View) -> Chances:
        seen = view.floor, view.rooms
        if self._chances is None or self._chances[0] != seen:
            self._chances = seen, Chances(view, prove(view, self._ladder[-1]))
        return self._chances[1]

    def _walk(self, view: View) -> dict[Pos, Command]:
        visited = {room.at for room in view.rooms if room.visited}
        stair = next(room.at for room in view.rooms if room.place in ("stair", "exit"))
        ahead = {way.to for room in view.rooms if room.visited for way in room.ways} - visited
        router = Router(view, Costs(step=1, room=lambda at: 0 if at in visited else 100 if at in ahead else inf))
        nearest = [reached.at for reached in router.spread(view.at) if reached.at in ahead]

        def walk_to(at: Pos, threat: int = 0) -> dict[Pos, Command]:
            steps = router.commands(router.route_to(at), lambda _: threat)
            return steps or {at: EXIT if EXIT in view.commands else GO["down"]}

        for methods in self._ladder:
            possible = prove(view, methods)
            if _are_proved(possible, *possible) and stair in visited | ahead:
                return walk_to(stair)
            for at in nearest:
                if at != stair and _are_proved(possible, at) and possible[at][0] <= view.floor.catches:
                    return walk_to(at, possible[at][0])
        # The stair's own noise may be the clue that is missing.
        if stair in ahead and _are_proved(possible, *view.wards):
            return walk_to(stair)
        chances = self._weighed(view)
        guesses = [
            (at, threat)
            for at in nearest
            if at != stair and not _are_proved(possible, at)
            for threat in range(view.floor.catches + 1)
        ]
        # Right or wrong, a guess shows the room, so the bot takes the one that is least likely to be a slip.
        return walk_to(*max(guesses, key=lambda guess: chances[guess[0]][guess[1]], default=(stair, 0)))


def _are_proved(possible: Possible, *places: Pos) -> bool:
    return all(len(possible[at]) == 1 for at in places)
