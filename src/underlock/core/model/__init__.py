"""The records that a game is made of. They hold data, and no rule."""
