"""A run that is about to begin. Its dealing touches no save, so a screen can wait for it in a thread."""

from functools import partial

from underlock.content.choices import PUZZLE
from underlock.core.engine import new_game
from underlock.core.floors.choices import fair_stages, floors_offered, last_depth
from underlock.core.model.events import Events
from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.core.model.state import State
from underlock.core.puzzle.hearing import Hearing
from underlock.play.dealer import Deal
from underlock.play.results import puzzle_name
from underlock.play.seeds import random_seed
from underlock.storage.snapshot import Origin

_SLOW_GRADE = 3  # from here up, the wait can be noticed


def kind_of(rules: Ruleset) -> tuple[Hearing, int] | None:
    """A puzzle's hearing and grade. None for any other game."""
    if rules.game != PUZZLE:
        return None
    if rules.dealt and (floor := rules.dealt[0].level.floor).hears and rules.dealt[0].seed is None:
        return floor.hears, floor.grade
    recipe = rules.stages[0]
    return (recipe.hearing, recipe.grade) if isinstance(recipe, FairRecipe) and recipe.hearing else None


class Opening:
    def __init__(self, rules: Ruleset, pack: str | None, seed: str | None, origin: Origin, note: str = "") -> None:
        self.rules, self.pack, self.origin, self.note = rules, pack, origin, note
        self.seed = random_seed() if seed is None else seed
        self.then: Opening | None = None  # the run that is put off for this one
        self.deal = Deal(partial(new_game, rules, self.seed))

    @property
    def dealt(self) -> tuple[State, Events]:
        return self.deal.result()

    @property
    def first_floor(self) -> FairRecipe | None:
        """That of a descent, if it is of the kind that can be slow to deal."""
        stages = [fair_stages(self.rules)[each] for each in floors_offered(self.rules, self.seed, 1, ())[:1]]
        return stages[0] if stages and self.rules.game != PUZZLE and stages[0].is_wholly_provable else None

    @property
    def floors(self) -> int:
        return last_depth(self.rules)

    @property
    def name(self) -> str:
        """A puzzle's hearing and grade, or the name of any other game."""
        kind = kind_of(self.rules)
        return puzzle_name(kind[0].name, kind[1]) if kind else self.rules.game

    @property
    def wait(self) -> str:
        """What to say while it is dealt. Empty if that takes no time to speak of."""
        kind = kind_of(self.rules)
        if not kind or kind[1] < _SLOW_GRADE or any(each.seed in (None, self.seed) for each in self.rules.dealt):
            return ""
        return f"Dealing a puzzle: {self.name}"
