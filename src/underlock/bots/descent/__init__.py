"""The bots of the descent, which reason about floors, plan fights and choose cards."""
