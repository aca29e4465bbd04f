"""`--json`: one object at the start, and one for each line read. It touches no save and no score."""

import json
import sys
from argparse import Namespace

from underlock.cli.json_view import frame
from underlock.cli.output import warn
from underlock.cli.request import last_game, named_game, request_for
from underlock.content.discover import DESCENT
from underlock.core.engine import new_game, step
from underlock.core.model.commands import parse_command
from underlock.core.observe import observe
from underlock.play.onlooker import Onlooker
from underlock.play.seeds import daily_seed, random_seed


def serve(options: Namespace) -> int:
    rules, warnings = request_for(named_game(options) or last_game() or DESCENT, options).read_rules()
    warn(warnings)
    seed = daily_seed() if options.daily else random_seed() if options.seed is None else options.seed
    state, events = new_game(rules, seed)
    onlooker = Onlooker(state)
    while True:
        onlooker.saw(state)
        view = observe(state)
        print(json.dumps({**frame(view, events), "game": rules.game, "seed": state.world.seed}), flush=True)
        if view.over or not (line := sys.stdin.buffer.readline()):
            return 0
        state, events = step(state, parse_command(line.decode("utf-8-sig", "replace")))
