"""The names of the built-in hearings, plainest first. Importing this reads their table, so a launch does not."""

from underlock.content.descent.hearings import read_hearings
from underlock.content.descent.library import Library
from underlock.content.pack import Pack

HEARINGS = tuple(read_hearings(Library(Pack(None))))
