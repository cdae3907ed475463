"""`python -m gamekit` is the `gamekit` command."""

import sys

from gamekit.cli import main

if __name__ == "__main__":
    sys.exit(main())
