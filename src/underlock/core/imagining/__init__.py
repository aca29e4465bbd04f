"""A game that looks the same to its player, with all that is hidden drawn afresh.

The known rooms are kept. The rest of the level is drawn again around them, from the view and the rules alone.
"""
