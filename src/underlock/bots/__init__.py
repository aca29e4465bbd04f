"""Players that see only the view. They measure how fair, and how hard, the content is."""
