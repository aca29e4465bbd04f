"""What the player types to start Underlock, for any message that gives a command to run."""

import os

from underlock.text import harmless


def program() -> str:
    """The checkout's script says how it was called, since it puts no `underlock` on the PATH."""
    name = harmless(os.environ.get("UNDERLOCK_COMMAND", "")) or "underlock"
    return f'"{name}"' if " " in name else name
