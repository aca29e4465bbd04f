"""The bots of the delve, which also play the three classic games."""
