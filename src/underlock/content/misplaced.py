"""A table of the descent that lies outside its folder, or has another ending, causes errors that point elsewhere."""

from itertools import islice
from os import PathLike
from pathlib import Path

from underlock.content.descent.ruleset import descent
from underlock.content.discover import DESCENT, SUFFIXES, Role, files_in, role_of
from underlock.content.pack import Pack
from underlock.content.reading.report import Report, in_order
from underlock.content.reading.source import Source

_MOST_TRIED = 8


def blame_misplaced_files(path: str | PathLike[str], report: Report) -> None:
    """If reading some files as the descent's would mend it, one error for each takes the place of those it caused."""
    root = Path(path)
    if not report.errors or not (root.is_dir() and any(role.startswith(DESCENT) for role in Pack(root).own)):
        return
    before = Pack(root)
    read = {each.path for role, sources in before.own.named.items() if role.startswith(DESCENT) for each in sources}
    roles = ((file, role_of(file.name, [DESCENT]) or "") for file in sorted(files_in(root, Report())))
    others = ((file, role) for file, role in roles if role.startswith(DESCENT) and file not in read and file.is_file())
    suspects = list(islice(others, _MOST_TRIED))
    if not suspects:
        return
    descent(before)
    for moved in [*([each] for each in suspects), suspects]:
        names = {file.relative_to(root).as_posix(): file for file, _ in moved}
        caused = {error for error in report.errors if error.file in names or error in before.report.errors}
        if caused and _is_mended_by(root, moved):
            report.errors = {error: None for error in report.errors if error not in caused}
            report.warnings = {warning: None for warning in report.warnings if warning.file not in names}
            for name, file in names.items():
                is_text = file.suffix.lower() in SUFFIXES
                how = f"Move it into the folder {DESCENT}" if is_text else 'Rename it to end in ".txt"'
                # Only the descent's own errors prove that the file is meant for it.
                own = [
                    error
                    for error in in_order(dict.fromkeys(caused))
                    if error.file == name and not before.report.errors
                ]
                other = f" If it is not meant for the descent, see line {own[0].line}: {own[0].message}" if own else ""
                report.error(name, None, f"It reads as a table of the descent, which does not find it. {how}.{other}")
            return


def _is_mended_by(root: Path, moved: list[tuple[Path, Role]]) -> bool:
    pack = Pack(root)
    named = pack.own.named
    for file, role in moved:
        for other in list(named):
            named[other] = [source for source in named[other] if source.path != file]
        named.setdefault(role, []).append(Source(file, file.relative_to(root).as_posix(), pack.report))
    for role in [role for role, sources in named.items() if not sources]:
        del named[role]
    descent(pack)
    return not pack.report.errors
