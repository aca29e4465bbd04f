"""The board, which every game shares: rooms as blocks, with walls between them and words on them."""
