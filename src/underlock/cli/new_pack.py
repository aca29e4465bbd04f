"""`underlock new-pack`: a copy of the built-in content to edit."""

import os
from pathlib import Path

from underlock.cli.output import complain, report
from underlock.content.discover import assets
from underlock.play.program import program
from underlock.storage.files import reason


def new_pack(folder: str) -> int:
    # The first puzzles are left out, since no pack can change them.
    sources = sorted(source for part in ("maps", "tables") for source in (assets() / part).rglob("*.txt"))
    copies = {Path(folder) / source.relative_to(assets()): source for source in sources}
    try:
        # Even a file with another name could be taken for a part of the pack, so the folder must be empty.
        if os.path.lexists(folder) and (not os.path.isdir(folder) or os.listdir(folder)):
            complain(f"{folder} already exists and is not an empty folder, so nothing was written.")
            return 1
        for target, source in copies.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                file.write(source.read_bytes())
    except OSError as error:
        complain(f"{error.filename or folder} cannot be written: {reason(error)}.")
        return 1
    report(
        f"Wrote {len(copies)} files to {folder}. Edit any of them, and delete those that you do not change.",
        'A file such as "More Heroes.txt" adds to the built-in content, and needs no copy.',
        f"Check it with: {program()} check {folder}",
        f"Play it with:  {program()} dungeon --pack {folder}   (or descent, puzzle, delve, maze, escape)",
    )
    return 0
