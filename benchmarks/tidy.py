"""Time Tidy Again with 20 new files among 5,000 that were tidied in place."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import organizer
from benchmarks.households.tidied import add_new, build_tidied


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "Downloads").resolve()
        os.environ["ORGANIZER_HOME"] = str(Path(temporary, "home"))
        build_tidied(folder, seed=1)
        add_new(folder, seed=1)
        organizer.write_folders(organizer.tidy_again(folder, folder, "move").plan)

        add_new(folder, seed=2)
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "organizer", "tidy", folder, "--apply"], check=True, capture_output=True
        )
        print(f"Command line, with the move: {time.perf_counter() - start:.2f} s")

        add_new(folder, seed=3)
        start = time.perf_counter()
        tidying = organizer.tidy_again(folder)
        print(f"A running program, to the plan: {time.perf_counter() - start:.2f} s. {tidying.summary()}")


if __name__ == "__main__":
    main()
