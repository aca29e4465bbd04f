"""The descent's table of balance: `balance GAMES FIRST_SEED [ROW ...]`, where a row is like Poacher/5/sneak."""

import sys
import time

from underlock import HEROES, load_rules
from underlock.play.summary import summarise
from underlock.play.workers import play_games

WEAK = [
    "careful-no-reasoning",
    "sneak",
    *(f"careful-no-{what}" for what in ("ambush", "planning", "choosing", "locks")),
]
TABLE = [
    *(f"{hero}/0/careful" for hero in HEROES),
    *(f"{HEROES[0]}/{sentence}/careful" for sentence in (5, 10)),
    *(f"{HEROES[0]}/5/{bot}" for bot in WEAK),
    f"{HEROES[0]}/0/random",
]


def outside(shares, low, high):
    strays = [f"{name} {share:.0%}" for name, share in sorted(shares.items()) if not low <= share <= high]
    return (
        f"{min(shares.values()):.0%} to {max(shares.values()):.0%}; outside {low:.0%} to {high:.0%}: {strays or 'none'}"
    )


def main(games, first, rows):
    careful = []
    for row in rows:
        hero, sentence, bot = row.split("/")
        rules, began = load_rules("descent", hero=hero, sentence=int(sentence)), time.monotonic()
        results = list(play_games(rules, bot, map(str, range(first, first + games))))
        careful += results if row.endswith("/0/careful") else []
        figures, fights = summarise("descent", bot, results), sum(result.fights for result in results)
        print(
            f"{row:<36}{figures.win_rate:>6.1%}  deaths {list(figures.deaths_by_floor.items())}"
            f"  unfinished {figures.unfinished}  relics {figures.median_win_relics}  fights {figures.median_win_fights}"
            f"  rounds {sum(figures.rounds.values()) / max(1, fights):.1f}  commands {figures.median_win_commands}"
            f"  retraced {figures.retraced:.1%}  shared {figures.shared_build}  {time.monotonic() - began:.0f} s",
            flush=True,
        )
    if careful:
        usage, tools = summarise("descent", "careful", careful).usage, {tool.name for tool in rules.tools}
        print("Taken when offered:", outside({n: u.taken / u.offered for n, u in usage.items() if u.offered}, 0.1, 0.7))
        print(
            "Used when held:",
            outside({n: u.used / u.held for n, u in usage.items() if n in tools and u.held}, 0.08, 0.45),
        )


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:] or TABLE)
