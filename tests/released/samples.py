"""The first release (dab875a) wrote what is in `stored`, with its folder then renamed to /data.

Users hold such files, so they are never written anew. `project.held.json` is every field that the release
read from the project, and `journals.disk.json` is the disk as the journals' runs left it.
"""

import json
import shutil
from collections.abc import Mapping, Set
from pathlib import Path

STORED = Path(__file__).with_name("stored")

# Made-up words, which nothing but this file can sort.
ONTOLOGY = """format-version: 1.2

[Term]
id: X:0
name: thing
""" + "".join(
    f"\n[Term]\nid: X:{name}\nname: {name}\nis_a: X:{parent}\n"
    for parent, names in {"0": "zorbs quuxes", "zorbs": "za zb zc zd", "quuxes": "qa qb qc qd"}.items()
    for name in names.split()
)

# Only the index's redirect leads from "fiddle" to Violin, and only its article makes Mercury the planet.
DOCUMENTS = {
    "Volcano": "The volcano erupts lava and ash from its crater.",
    "Violin": "The fiddle has strings and a bow, and plays in the orchestra.",
    "Mercury": "Mercury orbits the sun, as the telescope shows.",
}


def read(name, data):
    """A stored text, as if /data had been this folder."""
    text = (STORED / name).read_text("utf-8").replace('"/data/', f'"{data.as_posix()}/')
    return text.replace('"file:///data/', f'"{data.as_uri()}/')


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def copy_model(model, folder):
    folder.mkdir()
    for path in model:
        shutil.copy(path, folder)


def write_documents(folder):
    for number, text in enumerate(text for text in DOCUMENTS.values() for _ in range(4)):
        write(folder / f"{number}.txt", f"{text} Page {number}.")
    return folder


def assert_named_after_articles(collection):
    texts = {
        f.name: [item.text.partition(" Page")[0] for item in f.items()] for f in collection.root.subfolders()
    }
    assert texts == {name: [text] * 4 for name, text in DOCUMENTS.items()}, texts


def held_project():
    return json.loads((STORED / "project.held.json").read_bytes())


def assert_holds(value, held, where="collection"):
    """Every field that the release had is as it was. A later version may have more."""
    if isinstance(held, dict) and "is" in held:
        if held["is"] in ("Folder", "Item", "Separator"):
            assert type(value).__name__ == held["is"], where
        for name in held.keys() - {"is"}:
            assert_holds(getattr(value, name), held[name], f"{where}.{name}")
    elif isinstance(value, Mapping):
        assert set(map(str, value)) == set(held), where
        for key, entry in value.items():
            assert_holds(entry, held[str(key)], f"{where}[{key}]")
    elif isinstance(held, list):
        entries = sorted(value) if isinstance(value, Set) else value
        assert len(entries) == len(held), where
        for number, pair in enumerate(zip(entries, held, strict=True)):
            assert_holds(*pair, f"{where}[{number}]")
    else:
        assert value == held, f"{where} is {value!r}, and was {held!r}"


def urls(collection):
    return sorted(item.url for item in collection.root.items())


def outline(collection):
    return {
        path: sorted(item.title for item in folder.own_items()) for path, folder in collection.root.walk()
    }


def contents(folder):
    """Each file's bytes by its name, wherever it lies."""
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
