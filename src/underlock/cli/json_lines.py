"""`--json`: one object at the start, and one for each line read. It touches no save and no score."""

import json
import sys
from argparse import Namespace

from underlock.cli.json_view import brief_frame, frame
from underlock.cli.output import warn
from underlock.cli.request import last_game, named_game, request_for
from underlock.content.discover import DESCENT
from underlock.core.engine import new_game, step
from underlock.core.observe import observe
from underlock.narration.rules_page import describe_rules
from underlock.play.onlooker import Onlooker
from underlock.play.seeds import daily_seed, random_seed
from underlock.play.shortcuts import play_text


def serve(options: Namespace) -> int:
    rules, warnings = request_for(named_game(options) or last_game() or DESCENT, options).read_rules()
    warn(warnings)
    seed = daily_seed() if options.daily else random_seed() if options.seed is None else options.seed
    state, events = new_game(rules, seed)
    onlooker = Onlooker(state)
    once = {"rules": describe_rules(rules)} if options.brief else {}
    while True:
        onlooker.saw(state)
        view = observe(state)
        # A brief line may go straight to an agent, so it does not hold the seed.
        fields = brief_frame(view, events) if options.brief else frame(view, events) | {"seed": state.world.seed}
        print(json.dumps({**fields, "game": rules.game, **once}), flush=True)
        if view.over or not (line := sys.stdin.buffer.readline()):
            return 0
        state, events = (play_text if options.brief else step)(state, line.decode("utf-8-sig", "replace"))
        once = {}
