"""Organize a bookmark file with the Python API.

python examples/organize_bookmarks.py bookmarks.html NEW_FOLDER
"""

import sys
from pathlib import Path

import organizer


def main(bookmarks: Path, results: Path) -> None:
    results.mkdir(exist_ok=True)
    collection = organizer.load(bookmarks, progress=organizer.Progress(note=print))

    print("Pages saved more than once:", len(organizer.find_duplicates(collection)))
    collection = organizer.merge_duplicates(collection)

    # Clustering is the slow part. A proposal can then be cut into many trees.
    proposal = organizer.propose(collection)
    organized = proposal.cut()
    for path, folder in organized.root.walk():
        print(" / ".join(path) or "All", len(folder.items()))
    organizer.save(organized, results / "organized.html")
    organizer.save(proposal.cut(organizer.Shape(detail=-1, depth=1)), results / "flat.md")

    # Or leave the folders as they are, and file only the links that are in none.
    tidied = organizer.organize(collection, organizer.Options(keep_folders=True))
    organizer.save(tidied, results / "tidied.html")

    # On disk, each link becomes a shortcut. organizer.undo_folders() takes this back.
    plan = organizer.plan_folders(organized.root, results / "shortcuts")
    print(organizer.write_folders(plan).summary())


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        main(Path(sys.argv[1]), Path(sys.argv[2]))
    except organizer.OrganizerError as error:
        sys.exit(str(error))
