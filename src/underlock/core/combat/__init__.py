"""One round of a fight, for the engine, the forecast and the bots alike."""
