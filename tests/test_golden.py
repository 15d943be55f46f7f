"""The sample's trees, pinned. After a change that is meant, rewrite them with ORGANIZER_REGILD=1."""

import os
from pathlib import Path

import pytest

from organizer import Options, Shape, load, organize

SAMPLE = Path(__file__).parents[1] / "resources/sample.html"
CASES = {
    "default": Options(),
    "fewer": Options(shape=Shape(detail=-1, depth=2)),
    "keep-folders": Options(keep_folders=True),
    "lsc-wordnet": Options("lsc-wordnet"),
    "hsc": Options("hsc"),
    "baseline": Options("baseline"),
}


def outline(folder, indent=""):
    for child in folder.subfolders():
        yield f"{indent}{child.name}/"
        yield from outline(child, indent + "  ")
    yield from (f"{indent}{item.title or item.url}" for item in folder.own_items())


@pytest.mark.parametrize("case", CASES)
def test_the_sample_gives_its_golden_tree(model, case):
    golden = Path(__file__).parent / "golden" / f"{case}.txt"
    tree = "\n".join(outline(organize(load(SAMPLE), CASES[case]).root)) + "\n"
    if os.environ.get("ORGANIZER_REGILD"):
        golden.write_text(tree, "utf-8")
    assert tree == golden.read_text("utf-8")
