"""The rules, as pure functions over immutable records. No I/O, no clock, and no game's name."""
