"""Running games: for a player, with saves and a log, or for a bot."""
