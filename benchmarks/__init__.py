"""Measurements behind the docs. Run each as `uv run python -m benchmarks.NAME`."""

import os
from pathlib import Path

KIT = Path(os.environ.get("ORGANIZER_EVALUATION", Path(__file__).parents[2] / "shared"))
DATA = KIT / "data"
