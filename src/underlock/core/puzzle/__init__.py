"""A floor as a logic puzzle: clues, hearings, habits, the solver, proofs, grades and repair.

Nothing here knows of a view, a ruleset or a hero. Start with `clue.py`, and then `solver.py`.
"""
