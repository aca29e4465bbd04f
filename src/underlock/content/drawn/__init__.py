"""A puzzle as a small text file: its map, its proof, and writing one out. `drawn_puzzle.py` is the way in."""
