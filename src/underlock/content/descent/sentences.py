"""Sentences: hardships that are effects, and those that change how floors are made and read."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.descent.library import Library
from underlock.content.effects import read_effects, rules_text
from underlock.content.reading.entries import Entry
from underlock.core.doors.wards import MOST_WARDS
from underlock.core.model.effect import Trait
from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.core.puzzle.grade import GRADES


class Sentence(Struct, frozen=True):
    trait: Trait
    grades: tuple[int, ...] = ()  # the usual one at each depth
    more_wards: int = 0
    fewer_habits: int = 0
    withheld: int = 0  # the threat whose count the census leaves out
    marks_silences: bool = True
    guesses_miss: bool = False

    @property
    def changes_the_puzzle(self) -> bool:
        return self != Sentence(self.trait)


def read_grades(entry: Entry) -> tuple[int, ...]:
    return tuple(entry.figure("grades by depth", part, 1, max(GRADES)) for part in entry.parts("grades by depth"))


def read_sentences(library: Library) -> list[Sentence]:
    return [_sentence(entry) for entry in library.entries("sentences")]


def _sentence(entry: Entry) -> Sentence:
    sentence = Sentence(
        Trait(entry.name, ""),
        read_grades(entry),
        entry.number("more wards", 0, high=MOST_WARDS),
        entry.number("fewer habits", 0, high=3),
        entry.number("census leaves out", 0, high=3),
        entry.flag("map marks silences", True),
        entry.flag("guesses miss"),
    )
    # Only an effect can put itself into words.
    effects = read_effects(entry, "sentence", required=not (sentence.changes_the_puzzle or entry.faulty))
    says = entry.text("says", None if sentence.changes_the_puzzle else "")
    entry.text("text")  # a remark for whoever reads the file
    entry.finish()
    return replace(sentence, trait=Trait(entry.name, says or rules_text(effects), effects))


def sentenced(rules: Ruleset, sentences: Sequence[Sentence]) -> Ruleset:
    """Each floor is dealt under the sentence, so it is as fair as any other. A floor with no wards is left as it is."""
    for each in sentences:
        traits, misses = (*rules.options.traits, each.trait), rules.options.guesses_miss or each.guesses_miss
        rules = replace(
            rules,
            options=replace(rules.options, traits=traits, guesses_miss=misses),
            stages=tuple(_harder(s, each) if isinstance(s, FairRecipe) and s.wards else s for s in rules.stages),
            grades=rules.grades and (each.grades or rules.grades),
        )
    return rules


def _harder(recipe: FairRecipe, sentence: Sentence) -> FairRecipe:
    recipe = replace(recipe, marks_silences=recipe.marks_silences and sentence.marks_silences)
    if recipe.sketch:  # it has been proved only as it is drawn
        return recipe
    return replace(
        recipe,
        wards=min(MOST_WARDS, recipe.wards + sentence.more_wards),
        habits=max(0, recipe.habits - sentence.fewer_habits),
        withheld=sentence.withheld or recipe.withheld,
    )
