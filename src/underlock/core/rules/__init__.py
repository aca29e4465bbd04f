"""What each command does. Every function here changes a `Turn`, and assumes a legal command."""
