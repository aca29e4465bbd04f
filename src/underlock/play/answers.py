"""Finding the command in what a model says."""

import re

from underlock.core.model.commands import Unknown, parse_command
from underlock.core.space import DIRECTIONS
from underlock.text import as_typed

_WAYS = "|".join(DIRECTIONS)
_MARKUP = r"</?[a-z_]+>|\\[a-z]+|\\[\[\]()]|[`*_\"'{}$\[\]]"
_SHORTCUT = r"open clear$|(open|call) [a-z][0-9]|dials [0-9]"
# A line with any of these may be a command gone wrong, or may take back the one above it.
_NOT_CHAT = (
    rf"[0-9]|\b({_WAYS}|open|call|dials|ambush|listen|try|choose"
    r"|no|not|never|cannot|wait|but|actually|instead|rather|wrong|mistake|sorry|oops)\b|n t\b"
)


def lines_of(answer: str) -> list[str]:
    """Its lines in lower case, without the markup and the labels that a model puts round a command."""
    return [words for line in as_typed(answer).lower().splitlines() if (words := _bare(line))]


def _bare(line: str) -> str:
    words = " ".join(re.sub(_MARKUP, " ", line.rpartition("\\boxed")[2]).split()).strip(">.!-# ")
    words = re.sub("^(final )?(answer|command|action) ?: ?", "", words)
    return re.sub(f"^(go|move|walk) (?=({_WAYS})$)", "", words)


def command_line(answer: str) -> str:
    """The last line, unless the answer has just one command and all that follows it is chat.

    A refusal costs far less than a command that was not meant, so any doubt leaves the last line to be read.
    """
    lines = lines_of(answer)
    commands = [at for at, line in enumerate(lines) if _is_command(line)]
    if len(commands) == 1 and not any(re.search(_NOT_CHAT, line) for line in lines[commands[0] + 1 :]):
        return lines[commands[0]]
    return lines[-1] if lines else ""


def _is_command(line: str) -> bool:
    return bool(re.match(_SHORTCUT, line)) or not isinstance(parse_command(line.partition(":")[0]), Unknown)
