"""What follows from the view alone. Screens, hints and bots may use all of it."""
