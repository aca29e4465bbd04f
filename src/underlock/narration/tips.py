"""What a newcomer is told, once, when it first matters."""

from collections.abc import Callable, Container, Iterator

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.fight_plan import can_plan
from underlock.core.knowledge.stair_oil import stair_oil
from underlock.core.model.events import Ambushed, Arrived, Bought, Called, Captured, Events, Listened, Sold, Weakened
from underlock.core.model.view import View
from underlock.narration.cards import HARDER
from underlock.narration.floor import threats_up_to, way_out, what_is_added
from underlock.narration.hunt import found_at, losses, quarry, trick_here
from underlock.narration.story import the
from underlock.narration.words import reworded

_TIPS: dict[str, tuple[Callable[[View], object], str]] = {
    "oil": (
        lambda view: view.hero.oil,
        "Steps, searches, door tries and spells burn oil, and it will not cover every room."
        " A draught tells you on which side the stair is.",
    ),
    "announcement": (
        lambda view: view.foe and view.hero.oil is not None,
        "A monster announces its next move and exact damage. Slay it first, cancel it or"
        " take it. A loss of 0|7 is 0 if it falls, and 7 if not.",
    ),
    "noise": (
        lambda view: view.room.noise and not view.foe,
        "Noise adds up the threat of the monsters in the four rooms around you, through walls too."
        " Threats 1 and 2 pay well; go round a 3.",
    ),
    "vault": (
        lambda view: view.door and view.door.fuse,
        "A vault holds a relic and oil, but drops them if you miss too often. Its note, which is on your map, makes it"
        " a sure thing. So does force.",
    ),
    "dark": (
        lambda view: view.hero.oil == 0,
        "In the dark there are no spells and no searching, and actions cost HP, though never the last."
        " The stair refills the lamp.",
    ),
    "off guard": (
        lambda view: (
            view.foe and view.foe.threat > 1 and view.stats.options.running_distracts and view.foe.hp < view.foe.max_hp
        ),
        "Drink in a fight, or run from a wounded monster and come back, and it is off guard:"
        " your next attack does double.",
    ),
}


def _has_sums_to_do(view: View) -> bool:
    """Whether a clue hears a room that the map cannot settle. Under some hearings even a 0 does."""
    known = view.known
    return view.phase == "explore" and any(room.at not in known for clue in view.clues for room in clue.rooms)


def _nears_its_sums(view: View) -> bool:
    """Below the first floor the player knows what a sum is, so a new hearing need not wait for one."""
    return _has_sums_to_do(view) or (view.phase == "explore" and view.hero.level > 1)


def _has_sums_to_compare(view: View) -> bool:
    return view.phase == "explore" and sum(clue.totals != (0,) for clue in view.clues) > 1


def _nears_the_roll_call(view: View) -> bool:
    """It is told early, since one wrong ambush is enough to lose its reward."""
    return view.phase == "explore" and bool(view.wards) and not view.sheet.called


def _shows(view: View, place: str) -> bool:
    return view.phase == "explore" and view.stats.options.has_fights and any(r.place == place for r in view.rooms)


def _shows_a_monster(view: View) -> bool:
    visited = {room.at for room in view.rooms if room.visited}
    lurks = any(threat and at not in visited and at not in view.wards for at, threat in view.known.items())
    return view.phase == "explore" and view.stats.options.has_fights and lurks


# Where several are due, the first is told, so those that cannot wait come first.
_PENCIL_TIPS: dict[str, tuple[Callable[[View], object], str]] = {
    "turnkey": (
        lambda view: (
            view.phase == "explore" and view.hero.oil is not None and view.hero.oil + view.stats.spare_oil <= 5
        ),
        "The lamp is low. In the dark you cannot ambush, and the Turnkey comes to grab you. Any oil drives him off.",
    ),
    "sums": (lambda view: _has_sums_to_do(view) and view.floor.hears and not view.floor.hears.trick, "{heard} {added}"),
    "pencil": (
        lambda view: _has_sums_to_compare(view) and view.stats.options.has_fights,
        "Sure of a room? Mark its threat and walk in to ambush it. If you are stuck, ask for a hint.",
    ),
    "catch": (
        lambda view: _has_sums_to_compare(view) and view.floor.catches,
        "Name {caught} rightly as you enter its room, and it is caught. Then you can listen from there.",
    ),
    "wards": (
        lambda view: (
            view.phase == "explore" and any(room.at in view.wards for clue in view.clues for room in clue.rooms)
        ),
        "A ward can be heard, but never entered. Work out what lives in each: that is the {way_out}'s combination.",
    ),
    "hunt": (
        lambda view: view.phase == "explore" and quarry(view) and not found_at(view),
        "The boss is the 4 in the census, and could be in any room that its habit allows. Work out which, mark it 4,"
        " and walk in.",
    ),
    "boss voice": (
        lambda view: view.phase == "explore" and (boss := quarry(view)) and boss.voice != boss.threat,
        "A boss is marked as a 4, but has a voice of its own. {added}",
    ),
    "guards": (
        lambda view: view.phase == "explore" and (boss := quarry(view)) and losses(boss.foe) and not found_at(view),
        "Before you name the boss, each monster dealt with in the eight rooms around it takes away a move. So does"
        " opening the wards.",
    ),
    "uncounted": (
        lambda view: _has_sums_to_do(view) and any(line.left is None for line in view.census),
        "The census leaves out one count, so you cannot tell by it when you have found them all.",
    ),
    "roll call": (
        lambda view: view.stats.options.has_fights and _nears_the_roll_call(view),
        "At the {way_out} is a roll call: your marks answer for every room not entered. Get them all right, with"
        " no wrong ambush, to be healed and rewarded.",
    ),
    "foe": (
        _shows_a_monster,
        "FOE or MONSTER on the map is one that is known for sure. It needs no mark: walking in names it.",
    ),
    "boss ahead": (
        lambda view: view.phase == "explore" and view.boss_ahead,
        "The next floor's boss can be read now, with all its moves. Pick tools and relics to suit it.",
    ),
    "first round": (
        lambda view: view.foe and view.foe.first_round,
        "A first round can take only so much of a monster's HP. Open with something light, and keep the heavy blow.",
    ),
    "plan": (
        lambda view: view.foe,
        "There are no dice. A tool cools by one for each round and each new room, so plan the order.",
    ),
    "line up": (
        lambda view: view.foe and can_plan(view) and view.foe.status.rounds,
        "You need not add it all up. Line up a plan, and see where your next moves lead before you play them.",
    ),
    "dials": (
        lambda view: view.door and wards_of(view.door) and view.hero.oil is not None,
        "Your marks set the dials. The first try is free, and each one after it costs oil and HP.",
    ),
    "vault oil": (
        lambda view: view.door and view.door.burns,
        "A vault pays only if it opens within par, its allowance of tries. Working it costs oil, so the Turnkey can"
        " come. You can always step back.",
    ),
    "par": (
        lambda view: view.door and view.hero.oil is not None and not view.wards,
        "Tries within par are free, and each one after costs oil and HP. A vault pays only within par.",
    ),
    "shop": (
        lambda view: view.phase == "explore" and view.stats.options.builds,
        "Monsters carry gold. The first room of each floor is a shop, where it buys potions, oil and tools.",
    ),
    "landmark": (
        lambda view: _shows(view, "landmark"),
        "A landmark, ~~~ on the map, never holds a monster. Some habits are measured from one.",
    ),
    "vault sign": (
        lambda view: _shows(view, "vault"),
        "A vault holds a prize behind a puzzle lock, and never a monster. You may pass it by.",
    ),
    "oil needed": (
        lambda view: (
            view.phase == "explore" and view.wards and view.hero.oil and (oil := stair_oil(view)) and oil.least
        ),
        "The figure in brackets beside your oil is what the walk to the {way_out} burns. A + means at least that.",
    ),
    "grade": (
        lambda view: view.phase == "explore" and view.stats.options.has_fights and view.floor.grade,
        "The diamonds at the top are this floor's grade: the more are filled, the harder it is to work out.",
    ),
    "harder floor": (
        lambda view: view.choice and any(card.pays for card in view.choice.options),
        f"One floor is a grade harder to work out. {HARDER}",
    ),
}


# Whoever has played the built-in lessons through is not told these again.
TAUGHT_BY_LESSONS = frozenset({"sums", "hearing around", "pencil", "catch", "wards", "dials", "plan", "line up"})
# These explain what only the full screen shows.
OF_THE_SCREEN = frozenset({"foe", "oil needed", "grade"})
# These wait until the tip before them has had its time, which is this many entries of the log.
_CAN_WAIT = frozenset({"shop", "landmark", "vault sign", "oil needed", "grade"})
TIP_STAYS = 2


def outgrown(events: Events, *, has_marked: bool) -> Iterator[str]:
    """The names of the tips that would only teach what the player has just done."""
    for event in events:
        match event:
            case Captured():
                yield from ("catch", *["pencil"] * has_marked)
            case Ambushed() if has_marked and event.named == event.threat:
                yield "pencil"
            case Listened():
                yield f"instrument {event.source}"
            case Bought() | Sold():
                yield "shop"
            case Called():
                yield from ("roll call", "wards", "dials")
            case Weakened():
                yield from ("hunt", *["guards"] * bool(event.guards))


def _has_the_log(events: Events) -> bool:
    """Whether this turn has news that a tip must not crowd: a right name, a roll call or a new floor."""
    return any(
        isinstance(event, Called | Arrived) or (isinstance(event, Ambushed) and event.named == event.threat)
        for event in events
    )


def next_tip(view: View, told: Container[str], events: Events = (), *, busy: bool = False) -> tuple[str, str] | None:
    """At most one at a time, by name and text.

    `events` are those of the turn that it would follow. It is `busy` while the last tip may still be being read.
    """
    options, hero = view.stats.options, f"hero {view.hero.name}"
    if view.hero.name and options.traits and hero not in told and not view.turn:
        return hero, reworded(f"You are {the(view.hero.name)}. {options.traits[0].text}", options)
    if view.over or (options.has_pencil and options.has_fights and _has_the_log(events)):
        return None
    due = ((name, text) for name, text in _due(view, told) if not (busy and name in _CAN_WAIT))
    return next(((name, reworded(f"Tip: {text}", options)) for name, text in due), None)


def _due(view: View, told: Container[str]) -> Iterator[tuple[str, str]]:
    floor, hears = view.floor, view.floor.hears
    if hears and hears.trick and f"hearing {hears.name}" not in told and _nears_its_sums(view):
        yield f"hearing {hears.name}", trick_here(view)
    for name, (matters, text) in (_PENCIL_TIPS if view.stats.options.has_pencil else _TIPS).items():
        if name == "shop":  # an instrument is of more use than the rest
            yield from _instruments(view, told)
        if name not in told and matters(view):
            added, caught = what_is_added(hears, floor.voices) if hears else "", threats_up_to(floor.catches)
            yield name, text.format(heard=floor.hearing_text, added=added, caught=caught, way_out=way_out(view))


def _instruments(view: View, told: Container[str]) -> Iterator[tuple[str, str]]:
    for each in view.hero.instruments:
        if f"instrument {each.name}" not in told and _has_sums_to_do(view):
            yield f"instrument {each.name}", f"Your {each.name} adds a clue, for {each.oil} oil. {each.text}"
