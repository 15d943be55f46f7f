import ast
import re
import runpy
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from organizer.__main__ import gui

ROOT = Path(__file__).parents[1]


def test_every_package_ships():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("organizer/**/__init__.py")}
    assert set(listed) == found | {"organizer.resources"}


def test_the_dependencies_are_what_the_code_imports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["ocr"]]
    declared = {canonicalize_name(Requirement(line).name) for line in wanted}
    modules = set()
    for path in ROOT.glob("organizer/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.split(".")[0])
    owners = packages_distributions()
    outside = modules - sys.stdlib_module_names - {"organizer"}
    assert {
        canonicalize_name(name) for module in outside for name in owners.get(module, [module])
    } == declared


def test_the_lock_file_names_only_public_addresses():
    hosts = set(re.findall(r'://([^/"]+)', (ROOT / "uv.lock").read_text("utf-8")))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}


@pytest.mark.skipif(sys.platform != "linux", reason="the notices list what Linux installs")
def test_the_notices_name_every_package():
    notices = runpy.run_path(str(ROOT / "packaging/notices.py"))
    written = notices["NOTICES"].read_text("utf-8")
    for name, package in notices["runtime_packages"]().items():
        assert notices["licence"](package)
        assert f"| {name} |" in written, "run packaging/notices.py"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this menu")
def test_the_menu_entry_comes_and_goes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["/my apps/$5/organizer-gui", "--add-to-menu"])
    assert gui() == 0
    entry = (tmp_path / "applications/lsc-organizer.desktop").read_text("utf-8")
    assert r'Exec="/my apps/\\$5/organizer-gui" %F' in entry
    assert (tmp_path / "icons/hicolor/scalable/apps/lsc-organizer.svg").exists()
    sys.argv[1] = "--remove-from-menu"
    assert gui() == 0
    assert not list(tmp_path.rglob("*.*"))


def test_the_gui_entry_point_needs_no_console(tmp_path):
    start = "import sys, organizer.__main__ as m; sys.stdout = sys.stderr = None; sys.exit(m.gui())"
    output = tmp_path / "out.html"
    command = [sys.executable, "-c", start, "convert", ROOT / "resources/sample.html", "-o", output]
    assert subprocess.run(command).returncode == 0
    assert output.exists()
