"""Settings shared by the tests, the notebooks and the examples in the docs."""

import os

# A bar that appears only on a slow machine would change a notebook's output.
os.environ["GAMEKIT_PROGRESS"] = "0"
