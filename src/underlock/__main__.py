"""`python -m underlock`."""

import sys

from underlock.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
