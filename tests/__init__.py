"""Marks a package, so that no installed package named `tests` can take its place."""

import os

# As `backrow` does, before NumPy loads: on small matrices its threads only wait for each other.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
