"""The benchmark: a fixed set of puzzles, on which each step of a bot is judged to be proved, guessed or wrong."""
