"""Time writing and reading generated links in every writable format: `python -m benchmarks.formats`."""

import argparse
import base64
import random
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.scan import WORDS, words
from organizer import Folder, Item, formats

READ_SECONDS, WRITE_SECONDS = 3, 2
ICON_BYTES = 500  # a PNG of 16 by 16 pixels


def generate(count: int, chance: random.Random) -> Folder:
    items = [
        Item(
            url=f"https://{words(chance, 1)}.example/{number}?a=1&b=2",
            title=words(chance, 6) + " – café",
            tags=tuple(chance.sample(WORDS, 2)),
            added=chance.randrange(10**9, 17 * 10**8),
            icon="data:image/png;base64," + base64.b64encode(chance.randbytes(ICON_BYTES)).decode(),
        )
        for number in range(count)
    ]
    return Folder(
        children=tuple(Folder(f"F{at}", tuple(items[at : at + 200])) for at in range(0, count, 200))
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--links", type=int, default=100_000)
    count = parser.parse_args().links
    root, met = generate(count, random.Random(0)), True
    print(f"{count:,} links (targets for 100,000: written in {WRITE_SECONDS} s, read in {READ_SECONDS} s)")
    for ending in dict.fromkeys(format.endings[0] for format in formats.writers().values()):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "links" + ending)
            start = time.perf_counter()
            formats.write(root, path)
            middle = time.perf_counter()
            back = formats.read(path)
            writing, reading = middle - start, time.perf_counter() - middle
            if [item.url for item in back.items()] != [item.url for item in root.items()]:
                sys.exit(f"The links did not come back from {ending}.")
            megabytes = path.stat().st_size / 1e6
            print(f"{ending:6} {megabytes:4.0f} MB, written in {writing:.2f} s, read in {reading:.2f} s")
            met &= writing <= WRITE_SECONDS and reading <= READ_SECONDS
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
