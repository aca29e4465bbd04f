"""The promises about proofs and grades, each checked against the oracle."""

import re

from support.dealing import whole_view
from support.oracle import BOSS, THREATS, Oracle, easiest_walk, has_grade, has_social_habit, threats_in, voices_in
from underlock import deduce, observe
from underlock.core.knowledge.hints import next_hint, proof_of

# For each depth that `deduce` can name: how many clues at a time, and whether with the habits and the census.
NEEDS = {
    "one sum": (1, False, False),
    "two sums": (2, False, False),
    "habit": (2, True, False),
    "census": (2, True, True),
    "three sums": (3, True, True),
}


def truth_of(state):
    """The threat that each room holds, or held before its monster was slain."""
    monsters = state.rules.monsters
    return {room.at: monsters[room.foe.monster].threat if room.foe else room.slain for room in state.world.rooms}


def sticking_points(state):
    """Asserts that the floor is as its clues and census say, and that no guess is forced from here on."""
    view, whole, truth = observe(state), whole_view(state), truth_of(state)
    oracle = Oracle(view)
    for at, threat in truth.items():
        oracle.name(at, threat)
    for clue in whole.clues:
        oracle.hear(clue)
    assert oracle.allows(truth), "the floor breaks a clue, a habit or the census"
    points = easiest_walk(view, whole)
    assert points is not None, "a guess is forced"
    return points


def is_its_grade(state):
    points, grade = sticking_points(state), observe(state).floor.grade
    return not grade or has_grade(points, grade)


def check_deductions(view, truth):
    """Returns the threats that can be ruled out, those that `deduce` rules out, and the depths that it names."""
    oracle, deductions = Oracle(view), deduce(view)
    possible, shown = oracle.possible(), {at: set(threats) for at, threats in oracle.left.items()}
    assert all(truth[at] in threats for at, threats in possible.items())
    assert all(possible[at] == {threat} for at, threat in view.known.items())
    for each in deductions:
        _, habits, census = NEEDS.get(each.needs, NEEDS["one sum"])
        clues = [view.clues[place] for place in each.clues]
        for threat in set(oracle.threats) - set(each.threats):
            assert not oracle.allows({each.at: threat}, clues, habits, census), each
        check_sentence(each.why, view, truth, possible)
    # The solver takes a habit about other monsters by itself, so there the oracle may need less than it does.
    exact, enough = not has_social_habit(view), set(view.known)
    for needs, (size, habits, census) in NEEDS.items():
        ours = [each for each in deductions if each.needs == needs]
        if exact or not census:
            assert not [each for each in ours if each.at in enough], f"less than {needs} is enough"
        oracle.reason(size, possible, habits, census)
        enough = {each.at for each in deductions if oracle.left[each.at] <= set(each.threats)}
        assert all(each.at in enough for each in ours), f"{needs} is not enough"
    found = sum(len(shown[each.at] - set(each.threats)) for each in deductions)
    return sum(len(shown[at] - possible[at]) for at in shown), found, {each.needs for each in deductions}


def check_hints(view, truth, dice):
    """Ask under an empty pencil, a true one and a careless one. Returns the kinds of hint that were given."""
    possible, hidden, kinds = Oracle(view).possible(), [at for at in truth if at not in view.known], set()
    for share, care in ((0, 1), (dice.random(), 1), (dice.random(), 0.7)):
        marked = [at for at in hidden if dice.random() < share]
        marks = {at: truth[at] if dice.random() < care else dice.choice(threats_in(view)) for at in marked}
        doubts = {at: tuple(sorted(dice.sample(THREATS, 2))) for at in hidden[::5] if care < 1 and at not in marks}
        hint = next_hint(view, marks, doubts)
        kinds.add(hint.kind)
        if hint.proof:
            # A proof may build on a mark only if the mark can itself be proved.
            proved = {at: mark for at, mark in marks.items() if possible[at] == {mark}}
            _check_proof(hint.proof, view, view.known | proved, truth, possible)
            at, threats = hint.proof.at, set(hint.proof.threats)
            claims = {
                "mistake": not threats & set(doubts.get(at) or [marks.get(at)]) and (at in marks or at in doubts),
                "proof": len(threats) == 1,
                "enter": len(threats) == 1 and 3 not in threats,
                "no 3": 3 not in threats,
            }
            assert claims[hint.kind], hint
    for at in dice.sample(hidden, min(2, len(hidden))):
        _check_proof(proof_of(view, at), view, view.known, truth, possible)
    return kinds


def _check_proof(proof, view, known, truth, possible):
    assert possible[proof.at] <= set(proof.threats), proof
    oracle, more = Oracle(view), proof.uses_census
    for at, threat in known.items():
        oracle.name(at, threat)
    for threat in set(oracle.threats) - set(proof.threats):
        assert not oracle.allows({proof.at: threat}, proof.clues, more, more), proof
    for sentence in proof.why:
        check_sentence(sentence, view, truth, possible)


_ROOM = "[A-Z][1-9]"
_AMOUNT = r"an (?:odd|even) number|-?\d+ or more|-?\d+ to -?\d+|-?\d+(?:(?:,| or) -?\d+)*"
_TERM = rf"(minus |- )?(twice |\d+ times |\d+×)?({_ROOM})"
_SUM = re.compile(
    rf"(?:has|is|be) (?P<amount>{_AMOUNT})(?: heads?)?(?: left)?(?: to count)?(?: after [^.]*?)?"
    rf", (?:for|and only) (?P<terms>[^.]*?)(?: to make it)?(?:\.|, so )"
)
_REST = re.compile(rf"Without (?:either of |any one of )?({_ROOM})[^.]*?, the rest can make only ({_AMOUNT})")


def check_sentence(sentence, view, truth, possible):
    """Read a sentence as a player would. Its verdict must be certain, and the true floor must make its sums."""
    rooms, verdict = re.fullmatch(
        rf"(?:.*, so |The map shows that )((?:{_ROOM}(?:, | and )?)+) (.*)\.", sentence
    ).groups()
    assert all(possible[_at(room)] <= _allowed(verdict) for room in re.findall(_ROOM, rooms)), sentence
    stated = _SUM.search(sentence)
    assert stated or not re.search(rf", for {_TERM}", sentence), f"unread: {sentence}"
    if stated:
        clue = min(view.clues, key=lambda clue: _place_of(clue, sentence))
        adds = {threat: min(threat, 1) if clue.counts else voice for threat, voice in voices_in(view).items()}
        parts = {
            room: (-1 if minus else 1) * _times(times) * adds[truth[_at(room)]]
            for minus, times, room in re.findall(_TERM, stated["terms"])
        }
        assert _is_among(sum(parts.values()), stated["amount"]), sentence
        if rest := _REST.search(sentence):
            assert _is_among(sum(parts.values()) - parts[rest[1]], rest[2]), sentence


def _place_of(clue, sentence):
    """Where a sentence first names this clue. Clues that are added together are all counted in the same way."""
    room = f"{chr(ord('A') + clue.at[0])}{clue.at[1] + 1}"
    place = sentence.lower().find((room if clue.source == "noise" else f"the {clue.source} at {room}").lower())
    if place < 0:
        return len(sentence), False
    return place, clue.source != "noise" and clue.counts != (" head" in sentence)  # one relic may give both sorts


def _at(name):
    return ord(name[0]) - ord("A"), int(name[1]) - 1, 0


def _times(words):
    return 2 if words == "twice " else int(re.sub(r"\D", "", words) or 1)


def _is_among(total, amount):
    numbers = [int(each) for each in re.findall(r"-?\d+", amount)]
    if not numbers:
        return total % 2 == ("odd" in amount)
    if amount.endswith("or more"):
        return total >= numbers[0]
    return numbers[0] <= total <= numbers[1] if " to " in amount else total in numbers


def _allowed(verdict):
    if ", and " in verdict:
        return set.intersection(*map(_allowed, verdict.split(", and ")))
    if "monster" in verdict:
        return {0} if "no monster" in verdict else {1, 2, 3, BOSS}
    named = {int(each) for each in re.findall(r"\d", verdict)} | ({0} if "clear" in verdict else set())
    return {*THREATS, BOSS} - named if "not " in verdict else named
