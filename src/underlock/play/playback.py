"""A replay played through beforehand, so that it is shown rightly or not at all."""

from underlock.content.games import GAMES, load_rules
from underlock.content.report import PackError
from underlock.core.commands import parse_command
from underlock.core.engine import EDITION, new_game, step
from underlock.core.observe import observe
from underlock.core.view import View
from underlock.narration.story import narrate
from underlock.play.session import Entry
from underlock.storage.replays import Ending, Replay, fingerprint
from underlock.storage.snapshot import Unreadable
from underlock.text import excerpt


class Playback:
    """Raises `Unreadable` if the replay does not belong to these rules and this content."""

    def __init__(self, replay: Replay, pack: str | None = None) -> None:
        if replay.game not in GAMES:
            raise Unreadable(f"is of an unknown game, {excerpt(replay.game)}")
        if replay.edition not in (None, EDITION):
            raise Unreadable(f"was made under other rules (edition {replay.edition}; these are edition {EDITION})")
        advice = "If it was played with a pack, give that pack as it was then with --pack"
        try:
            rules = load_rules(replay.game, pack or replay.pack)
        except PackError as error:
            raise Unreadable(f"needs content that cannot be read ({error.errors[0]}) {advice}") from error
        if replay.content not in (None, fingerprint(rules)):
            raise Unreadable(f"was made under other rules or content. {advice}")
        state, events = new_game(rules, replay.seed)
        self.replay = replay
        self.views: list[View] = [observe(state)]
        self.log: list[Entry] = [tuple(narrate(events))]
        for number, text in enumerate(replay.commands, 1):
            after, events = step(state, parse_command(text))
            if after is state:
                raise Unreadable(
                    f"does not fit these rules and content: command {number}, {excerpt(text)}, is not legal"
                )
            state = after
            self.views.append(observe(state))
            self.log.append(tuple(narrate(events)))
        if replay.ending not in (None, Ending.of(self.views[-1])):
            raise Unreadable("does not fit these rules and content: it ends differently")
