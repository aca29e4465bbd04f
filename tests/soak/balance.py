"""The descent's table of balance: `balance GAMES FIRST_SEED [ROW ...]`, where a row is like Poacher/5/sneak.

With FLOORS naming a file, the floors that are dealt are kept there for the next time. Delete it when dealing changes.
"""

import os
import sys
import tempfile
import time
from collections import Counter
from functools import cache
from itertools import pairwise
from multiprocessing import Pool
from statistics import mean, median

from soak.same_floors import remember_floors
from underlock import HEROES, load_rules, make_bot, new_game, observe, step
from underlock.core.model import events as e
from underlock.play.simulation import MAX_COMMANDS

TABLE = [
    *(f"{hero}/{sentence}/careful" for sentence in (0, 5, 10) for hero in HEROES),
    f"{HEROES[0]}/0/careful-one-clue",
    *(f"{HEROES[0]}/5/careful-no-{what}" for what in ("instruments", "roll-call", "planning", "choosing")),
]


@cache
def rules_for(hero, sentence):
    return load_rules("descent", hero=hero, sentence=int(sentence))


def count(counts, view, event):
    """`view` is the one before the command."""
    match event:
        case e.Entered(first=True) if event.at not in view.shown:
            counts.update(entered=1, marked=event.at in view.known)
        case e.Called():
            counts["perfect"] += event.perfect
        case e.Opened():
            counts.update(locks=event.kind != "wards", missed=event.kind == "wards" and not event.within_par)
        case e.Listened():
            counts["asked"] += event.instrument
        case e.Caught():
            counts["grabbed"] += 1
        case e.Arrived():
            counts.update(stairs=1, oil=view.hero.oil)
        case e.Chose() if view.choice.kind == "reward":
            counts.update(("offered", card.name) for card in view.choice.options[:-1])
            counts["taken", event.name] += 1


def play(job):
    row, seed = job
    hero, sentence, name = row.split("/")
    began, counts, floors = time.process_time(), Counter(), {}
    state, bot = new_game(rules_for(hero, sentence), seed)[0], make_bot(name, seed)
    view, rounds, hurt = observe(state), 0, False
    while not view.over and view.turn < MAX_COMMANDS:
        floors[view.hero.level] = view.floor
        state, events = step(state, bot(view))
        for event in events:
            count(counts, view, event)
        before, view = view, observe(state)
        if before.foe:
            rounds, hurt = rounds + 1, hurt or view.hero.hp < before.hero.hp
            counts["lost", before.foe.threat] += max(0, before.hero.hp - view.hero.hp)
            if not view.foe:
                late = before.hero.level > 3
                counts.update(fights=1, rounds=rounds, late=late, quick=late and rounds <= 2 and not hurt)
                counts["fought", before.foe.threat] += 1
                rounds, hurt = 0, False
    counts.update(floors=len(floors), harder=sum(floor.pays for floor in floors.values()), turns=view.turn)
    hearings = {floor.hearing for floor in floors.values()}
    return view.phase, view.hero.level, counts, set(view.hero.build), hearings, time.process_time() - began


def shared(sets):
    return mean([2 * len(a & b) / (len(a) + len(b)) for a, b in pairwise(sets)] or [0])


def report(row, games):
    wins = [game for game in games if game[0] == "won"]
    deaths = Counter(game[1] for game in games if game[0] == "dead")
    total = Counter()
    for game in games:
        total.update(game[2])

    def ratio(part, whole):
        return total[part] / max(1, total[whole])

    def middle(what):
        return median([game[2][what] for game in wins] or [0])

    harms = " ".join(
        f"{total['fought', n] / len(games):.1f}x{ratio(('lost', n), ('fought', n)):.1f}" for n in (2, 3, 4)
    )
    print(
        f"{row:<40}{len(wins) / len(games):>6.1%}  deaths {[deaths[floor] for floor in range(1, 7)]}"
        f"  unfinished {len(games) - len(wins) - deaths.total()}  {sum(game[5] for game in games):.0f} s of CPU\n"
        f"    perfect calls {ratio('perfect', 'floors'):.0%}, marked rooms {ratio('marked', 'entered'):.0%},"
        f" fights {middle('fights')}, locks {middle('locks')}, quick late fights {ratio('quick', 'late'):.1%},"
        f" things shared {shared([game[3] for game in wins]):.0%}, hearings {shared([game[4] for game in wins]):.0%}\n"
        f"    a floor: {ratio('asked', 'floors'):.1f} questions, {ratio('missed', 'floors'):.0%} wards missed,"
        f" {ratio('harder', 'floors'):.0%} harder, {ratio('oil', 'stairs'):.1f} oil left,"
        f" {ratio('grabbed', 'floors'):.2f} grabs; {ratio('rounds', 'fights'):.1f} rounds;"
        f" 2s, 3s and bosses, with HP lost: {harms}; {middle('turns')} commands",
        flush=True,
    )
    return total


def main(games, first, rows):
    careful = Counter()
    with tempfile.TemporaryDirectory() as folder:
        store = os.environ.get("FLOORS") or f"{folder}/floors"
        with Pool(initializer=remember_floors, initargs=(store,)) as pool:
            for row in rows:
                total = report(row, pool.map(play, [(row, str(seed)) for seed in range(first, first + games)], 2))
                careful.update(total if row.endswith("/careful") else ())
    offered = {key[1]: times for key, times in careful.items() if key[0] == "offered" and times}
    if shares := sorted((careful["taken", name] / times, name) for name, times in offered.items()):
        strays = [f"{name} {share:.0%} of {offered[name]}" for share, name in shares if not 0.1 <= share <= 0.7]
        print(f"Of {len(shares)} cards, taken under 10% or over 70% of the time: {', '.join(strays) or 'none'}")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:] or TABLE)
