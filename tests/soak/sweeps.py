"""The tests that take a sample, over all of their cases. Any arguments go to pytest, in place of those files."""

import os
import sys
from pathlib import Path

import pytest

if __name__ == "__main__":
    os.environ["SWEEPS"] = "whole"
    tests = sorted(Path(__file__).parents[1].rglob("test_*.py"))
    sys.exit(pytest.main(sys.argv[1:] or [str(path) for path in tests if "support.sweeps" in path.read_text("utf-8")]))
