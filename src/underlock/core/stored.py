"""The base of every record that is written to a file."""

from msgspec import Struct


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Its field names and defaults are part of the save format, and tests/storage/schema.txt pins both.

    A field that has its default is left out of the file, and an unknown field is an error.
    """
