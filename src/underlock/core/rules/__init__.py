"""When each command is legal, and what it does. The functions that act change a `Turn`, and assume a legal command."""
