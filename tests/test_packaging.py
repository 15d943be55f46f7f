import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_package_ships():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("organizer/**/__init__.py")}
    assert set(listed) == found | {"organizer.resources"}
