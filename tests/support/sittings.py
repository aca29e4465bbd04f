"""Runs begun and played without a front end."""

from support.runs import commands_of
from underlock import make_bot
from underlock.play.lobby import Lobby
from underlock.play.request import Request


def play(session, turns):
    """Careful commands, with the rest that a front end gives after each frame."""
    bot = make_bot("careful", 1)
    for _ in range(turns):
        session.rest()
        session.play(bot(session.view))
    return session


def sitting(game, turns=0, **request):
    """A lobby that is still open, and its run."""
    lobby = Lobby(Request(game, **request))
    lobby.prepare()
    return lobby, play(lobby.enter(), turns)


def parked(game, turns=0, **request):
    """A run that was played and then quit."""
    lobby, session = sitting(game, turns, **request)
    session.close()
    lobby.close()
    return session


def finish(session):
    for command in commands_of(session.rules.game, session.seed)[session.view.turn :]:
        session.play(command)
    return session


def said(session):
    return " ".join(line.text for entry in session.log for line in entry)
