"""Reading and proving the map of a drawn floor, for a puzzle or for a run."""
