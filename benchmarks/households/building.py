"""Build the labelled folders from a seed."""

import random
from pathlib import Path

from benchmarks.households import downloads, labels, notes, papers
from benchmarks.households.drafts import write

SCANS = 30


def build(root: Path, seed: int, share: float = 1) -> dict[str, labels.Labels]:
    """Write four folders and labels.json into `root`, with about this share of their files."""

    def chance(folder: str) -> random.Random:
        # Each folder has its own, since what Downloads draws depends on the machine's packages.
        return random.Random(f"{seed} {folder}")

    makers = {"Downloads": downloads.downloads, "Household": papers.household, "Notes": notes.notes}
    built = {name: write(root / name, make(chance(name), share)) for name, make in makers.items()}
    scans = papers.scans(chance("Scans"), root / "Household", built["Household"], round(SCANS * share))
    built["Scans"] = write(root / "Scans", scans)
    labels.save(built, root / "labels.json")
    return built
