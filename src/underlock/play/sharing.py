"""Passing a finished puzzle on: as one command, or as a drawn file."""

import os
import shlex
from itertools import count

from underlock.core.floors import build_level
from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.play.program import program
from underlock.storage.files import reason
from underlock.text import harmless


def is_drawn(rules: Ruleset) -> bool:
    return any(dealt.seed is None for dealt in rules.dealt)


def command_for(rules: Ruleset, seed: str, pack: str | None) -> str:
    """The command that deals this puzzle again. Empty for a hearing's first puzzle, which has none."""
    recipe, source = rules.stages[0], os.path.basename(pack or "")
    if is_drawn(rules) or not isinstance(recipe, FairRecipe) or not recipe.hearing:
        return shlex.join(["underlock", "puzzle", f"./{source}" if source[0] == "-" else source]) if source else ""
    words = ["underlock", "puzzle"]
    for name, value in ("hearing", recipe.hearing.name), ("grade", str(recipe.grade)), ("seed", seed), ("pack", source):
        if value or name == "seed":
            words += [f"--{name}={value}"] if value.startswith("-") else [f"--{name}", value]
    return shlex.join(words)


def write_puzzle(rules: Ruleset, seed: str, path: str) -> None:
    """Raises OSError, as it does if the file exists. `rules` should hold the floor, or it is dealt again."""
    from underlock.content.drawn_puzzle import puzzle_text

    data = puzzle_text(rules, build_level(rules, seed, 1)).encode()
    with open(path, "xb") as file:
        try:
            file.write(data)
            file.flush()
        except OSError:
            os.unlink(path)  # half a puzzle would stand in the way of the next try
            raise


def write_puzzle_here(rules: Ruleset, seed: str) -> str:
    """Write the puzzle in the current folder, under a name that is free. Returns what to tell the player."""
    names = ("puzzle.txt" if number == 1 else f"puzzle-{number}.txt" for number in count(1))
    name = next(name for name in names if not os.path.lexists(name))
    try:
        write_puzzle(rules, seed, name)
    except OSError as error:
        return f"{name} cannot be written in this folder: {reason(error)}."
    return harmless(f"Wrote {os.path.abspath(name)}. To play it: {program()} puzzle {name}")
