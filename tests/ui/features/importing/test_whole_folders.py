from PySide6.QtWidgets import QInputDialog, QLabel


def titles(user):
    return sorted(item.title for item in user.document.root.items())


def test_open_up_keep_whole_exclude_and_undo(user, tmp_path):
    for name in ("a.txt", "tools/b.py", "tools/c.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("")
    with user.job():
        user.drop_files(tmp_path)
    assert titles(user) == ["a", "tools"]
    user.click_row(0)
    assert not user.commands["open-up"].isEnabled()
    user.click_row(1)
    user.qtbot.waitUntil(
        lambda: any("folder of 2 files" in x.text() for x in user.window.findChildren(QLabel))
    )
    with user.job():
        user.choose("open-up")
    assert titles(user) == ["a", "b", "c"]
    user.click_folder(user.document.root.subfolders()[0])
    with user.job():
        user.choose("keep-whole")
    assert (titles(user), user.document.root.subfolders()) == (["a", "tools"], [])
    user.choose("exclude")
    dialog = user.dialog(QInputDialog)
    dialog.setTextValue("*.txt\n")
    with user.job():
        dialog.accept()
    assert titles(user) == ["tools"]
    user.choose("undo")
    assert titles(user) == ["a", "tools"]
