"""Each panel is a function from a view to cells."""
