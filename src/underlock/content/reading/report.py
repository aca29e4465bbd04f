"""What is wrong with a pack. Readers record a problem and go on, so that all are listed at once."""

from msgspec import Struct

from underlock.text import harmless


class Problem(Struct, frozen=True):
    file: str | None
    line: int | None
    message: str

    def __str__(self) -> str:
        where = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{where}: {self.message}" if where else self.message


class PackError(ValueError):
    """A pack cannot be played. `errors` lists every reason, each with `file`, `line` and `message`."""

    def __init__(self, errors: tuple[Problem, ...]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


class Report:
    def __init__(self) -> None:
        # Dicts, because a file that several games share would otherwise complain once for each.
        self.warnings: dict[Problem, None] = {}
        self.errors: dict[Problem, None] = {}
        self.has_lost_entries = False  # an error has kept some entry from being read, so its name will seem unknown

    def warn(self, file: str | None, line: int | None, message: str) -> None:
        self.warnings[Problem(file and harmless(file), line, harmless(message))] = None

    def error(self, file: str | None, line: int | None, message: str) -> None:
        self.errors[Problem(file and harmless(file), line, harmless(message))] = None

    def withdraw(self, file: str | None, line: int | None, message: str) -> None:
        """Take back an error that another has turned out to explain."""
        self.errors.pop(Problem(file and harmless(file), line, harmless(message)), None)


def in_order(problems: dict[Problem, None]) -> tuple[Problem, ...]:
    return tuple(sorted(problems, key=lambda problem: (problem.file or "", problem.line or 0)))
