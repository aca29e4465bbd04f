"""What outlives the program: saves, scores, replays and settings."""
