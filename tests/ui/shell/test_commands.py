import ast
from pathlib import Path

from organizer.ui import features
from organizer.ui.shell.menus import MENUS


def test_every_command_in_the_menus_is_bound(user):
    listed = [command.name for menu in MENUS.values() for command in menu if command]
    assert sorted(listed) == sorted(user.commands.conditions)


def test_no_feature_looks_up_a_command_by_name():
    paths = list(Path(features.__file__).parent.rglob("*.py"))
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            assert not (isinstance(node, ast.Subscript) and ast.unparse(node.value).endswith("commands")), (
                path
            )
