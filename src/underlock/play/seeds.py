"""Seeds that the player did not choose."""

import os
import time

DAILY = "daily-"


def random_seed() -> str:
    return str(int.from_bytes(os.urandom(4)) % 900_000_000 + 100_000_000)


def daily_seed() -> str:
    # The day is UTC's, so that friends in other time zones share a dungeon.
    return DAILY + time.strftime("%Y-%m-%d", time.gmtime())
