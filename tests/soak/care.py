"""Care pays in the delve: over `N` seeds, the careful bot wins at least 45% and the coward at most 25%."""

import sys

from underlock import simulate

if __name__ == "__main__":
    games = int(sys.argv[1])
    careful, coward = (simulate("delve", bot, games=games, seed=0).wins for bot in ("careful", "coward"))
    print(f"Of {games} games, careful wins {careful} and coward {coward}")
    sys.exit(careful < 0.45 * games or coward > 0.25 * games)
