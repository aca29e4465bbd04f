"""The review of a run: the moments that mattered, each with its place in the run and its explanation."""

from underlock.core.knowledge.moments import moments
from underlock.core.knowledge.sheet_moments import sheet_moments
from underlock.core.model.commands import parse_command
from underlock.narration.moments import tell
from underlock.play.playback import Playback

NOTHING_TO_SAY = "The review finds nothing that you could have known to do better."
NOT_REVIEWED = "This run cannot be reviewed here."


class Review:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        commands = list(map(parse_command, playback.replay.commands))
        hinted = playback.replay.hinted
        if playback.rules.options.counts_guesses and not playback.rules.options.has_fights:
            self.moments = sheet_moments(playback.views, commands, [at for _, at in hinted])
        else:
            self.moments = moments(playback.views, commands, playback.events[1:], hinted)
        self.tellings = [tell(moment, playback.views[moment.turn]) for moment in self.moments]

    def place(self, index: int) -> str:
        view = self.playback.views[self.moments[index].turn]
        return (f"floor {view.hero.level}, " if (view.floor.last or 0) > 1 else "") + f"turn {view.turn}"

    def lines(self) -> list[str]:
        lines = ["Review:"] if self.moments else [NOTHING_TO_SAY]
        for index, telling in enumerate(self.tellings):
            lines += [f"{index + 1}. {telling.title} ({self.place(index)})", *(f"   {line}" for line in telling.lines)]
        return lines
