"""The benchmark's games, played in this process."""

from functools import partial

from underlock import imagine
from underlock.play.own_bots import wants_to_imagine


class InProcess:
    def __init__(self, bot):
        self.bot = bot

    def begin(self, number):
        return wants_to_imagine(self.bot)

    def ask(self, shown, imagined):
        return str(self.bot(shown, partial(imagine, imagined)) if imagined else self.bot(shown))
