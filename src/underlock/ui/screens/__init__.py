"""What is on show, and what each key does there."""
