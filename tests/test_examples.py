import runpy
from pathlib import Path

import organizer

EXAMPLE = Path(__file__).parents[1] / "examples" / "organize_bookmarks.py"


def test_the_example_keeps_every_page_in_every_result(tmp_path, model, capsys):
    urls = [f"https://example.org/{topic}" for topic in ("dog", "cat", "horse", "guitar", "piano", "violin")]
    source, results = tmp_path / "in.md", tmp_path / "results"
    source.write_text("\n".join([*urls[2:], urls[2], "# Pets", *urls[:2]]))
    runpy.run_path(str(EXAMPLE))["main"](source, results)

    assert "Pages saved more than once: 1" in capsys.readouterr().out
    for name in ("organized.html", "flat.md", "tidied.html"):
        assert sorted(item.url for item in organizer.load(results / name).root.items()) == sorted(urls)
    assert "Pets" in [folder.name for folder in organizer.load(results / "tidied.html").root.subfolders()]
    assert sum(path.is_file() for path in (results / "shortcuts").rglob("*")) == len(urls)
    assert organizer.undo_folders().count == len(urls)
    assert not (results / "shortcuts").exists()
