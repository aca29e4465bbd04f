"""What `check` tries of a pack's own hearings: that each makes a puzzle, and at the grades that it offers."""

from underlock.content.descent.fairness import report_short_grade, report_unfair
from underlock.content.descent.hearings import Listed, read_hearings
from underlock.content.descent.library import Library
from underlock.content.descent.ruleset import descent
from underlock.content.pack import Pack
from underlock.content.puzzle import puzzle_rules
from underlock.content.reading.entries import Entry, folded
from underlock.text import excerpt


def changed_hearings(pack: Pack) -> list[tuple[Entry, Listed]]:
    """Those that are not as they are built in."""
    library, usual = Library(pack), read_hearings(Library(Pack(None)))
    entries = library.merged("hearings")
    return [(entries[name], each) for name, each in read_hearings(library).items() if each != usual.get(name)]


def report_on_hearings(pack: Pack) -> None:
    base, library = descent(pack), Library(pack)
    for entry, listed in changed_hearings(pack):
        if listed.rooms_of and folded(listed.rooms_of) not in [folded(floor.name) for floor in library.floors]:
            lacking = f"The descent has no floor called {excerpt(listed.rooms_of)}"
            entry.warn("rooms of", f"{lacking}, so the puzzle has the rooms of {library.floors[0].name}.")
        # The lowest grade may have a smaller floor, and the highest is the hardest to reach.
        lowest, highest = (puzzle_rules(base, library, listed, end(listed.hearing.grades)) for end in (min, max))
        if not any(listed.monsters):
            entry.error("monsters", f"The puzzle of [{entry.name}] needs a monster.")
        elif report_unfair(entry, lowest, 0) and report_unfair(entry, highest, 0):
            report_short_grade(entry, "grades", highest, 0, 'Offer lower "grades", or try other "monsters".')
