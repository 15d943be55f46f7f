"""What corrections teach, and how quickly a large collection answers.

The owner gives only the names of their top folders, then corrects 20 random wrong links, five at a time.
"""

import random
import statistics
import time

import organizer
from benchmarks.evaluation import DATA, as_collection, score
from organizer.collection import teaching
from organizer.collection.index import FolderIndex
from organizer.support.progress import QUIET
from organizer.workflows.filing import file_new

ROUNDS, AT_A_TIME, NEW = 4, 5, 40


def corrected(links: list[dict], seed: int) -> list[float]:
    """The share in their owner's top folder: at first, at last, and at last without the corrected."""
    collection, chance = as_collection(links), random.Random(seed)
    pairs = zip(collection.root.items(), links, strict=True)
    wanted = {item.id: link["folder"][0] for item, link in pairs if link["folder"]}
    options = organizer.Options(categories="\n".join(sorted(set(wanted.values()))))
    shares = []
    for number in range(ROUNDS + 1):
        collection = organizer.organize(collection, options)
        tops = {folder.name: folder for folder in collection.root.subfolders()}
        found = {item.id: name for name, folder in tops.items() for item in folder.items()}
        wrong = [key for key, name in wanted.items() if found.get(key) != name]
        shares.append(1 - len(wrong) / len(wanted))
        for key in chance.sample(wrong, min(AT_A_TIME, len(wrong))) if number < ROUNDS else ():
            collection = organizer.move(collection, key, tops[" ".join(wanted[key].split())].id)
    return [shares[0], shares[-1], 1 - len(wrong) / (len(wanted) - len(collection.constraints.pinned))]


def times() -> None:
    links = score.load(next(DATA.glob("*/general-08.jsonl.xz")))
    random.Random(1).shuffle(links)
    collection = organizer.organize(as_collection(links[NEW:]))
    item, folder = collection.root.items()[100], collection.root.subfolders()[-2]
    start = time.perf_counter()
    moved = organizer.move(collection, item.id, folder.id)
    teaching.offer(moved, FolderIndex(moved.root), {item.id}, folder.id)
    print(f"A move and its offer among {len(links):,} links: {time.perf_counter() - start:.2f} s")
    new = (
        organizer.Item(link["url"], link["title"], description=link["description"]) for link in links[:NEW]
    )
    more = organizer.add(collection, organizer.Collection(organizer.Folder(children=tuple(new))))
    start = time.perf_counter()
    file_new(more, organizer.Options(), QUIET)
    print(f"Filing {NEW} new links: {time.perf_counter() - start:.2f} s")


def main() -> None:
    collections = [score.load(path) for path in sorted(DATA.glob("bookmarks/*.xz"))]
    rows = [corrected(links, seed) for links in collections for seed in (1, 2)]
    first, last, others = map(statistics.fmean, zip(*rows, strict=True))
    print(f"Right at first {first:.3f}, after the corrections {last:.3f} ({others:.3f} of the other links)")
    times()


if __name__ == "__main__":
    main()
