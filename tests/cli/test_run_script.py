"""The script that sets up a checkout and runs it, with a stand-in for Python that says how it was called."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs a POSIX shell.")

PYTHON = """#!/bin/sh
if [ "$1 $2" = "-m venv" ]; then mkdir -p "$3/bin" && cp "$0" "$3/bin/python"; fi
[ "$1" = -c ] || echo "$0 $*${UNDERLOCK_COMMAND:+ as $UNDERLOCK_COMMAND}"
"""


@pytest.mark.parametrize(
    ("word", "call"), [("bench", "-m benchmarks"), ("maze", "-P -m underlock maze as checkout/run")]
)
def test_it_works_with_cdpath_a_relative_venv_and_spaces_in_python_s_path(tmp_path, word, call):
    for folder in ("checkout/tests", "decoy/checkout", "my tools"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "run", tmp_path / "checkout")
    (tmp_path / "checkout/pyproject.toml").touch()
    python = tmp_path / "my tools/python"
    python.write_text(PYTHON)
    python.chmod(0o755)
    env = os.environ | {"CDPATH": str(tmp_path / "decoy"), "VENV": "other", "PYTHON": str(python)}
    done = subprocess.run(["sh", "checkout/run", word], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"{tmp_path.resolve()}/other/bin/python {call}\n")
