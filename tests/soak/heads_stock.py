"""Makes one grade of core/doors/heads_stock.py. From tests/: python -m soak.heads_stock GRADE 150"""

import sys
import textwrap

from underlock.core.dice import stream
from underlock.core.doors.heads import Heads
from underlock.core.doors.heads_stock import spelt

if __name__ == "__main__":
    grade, count = map(int, sys.argv[1:])
    dice, words = stream("stock", "heads", grade), []
    while len(words) < count:
        if lock := Heads().draw_afresh(dice, grade):
            words.append(spelt(lock.secret[1].bit_count(), lock.layout))
    print(textwrap.fill(" ".join(words), 120))
