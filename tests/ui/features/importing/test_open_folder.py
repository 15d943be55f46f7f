from PySide6.QtWidgets import QDialog, QPlainTextEdit


def test_a_dropped_folder_opens_and_lists_its_findings(user, tmp_path):
    for name in ("&amp;.txt", "copy.txt", "broken.pdf"):
        (tmp_path / name).write_text("the same")
    with user.job():
        user.drop_files(tmp_path)
    assert "Opened 3 files." in user.banner.text()
    user.commands["scan-report"].trigger()
    listed = user.dialog(QDialog).findChild(QPlainTextEdit).toPlainText()
    assert all(str(path) in listed for path in tmp_path.iterdir())


def test_a_folder_is_chosen_from_the_welcome_page(user, tmp_path):
    (tmp_path / "a.txt").write_text("words")
    user.click(user.window.welcome.folder_button)
    with user.job():
        user.choose_file(tmp_path)
    assert "Opened 1 file." in user.banner.text()
    assert not user.commands["scan-report"].isEnabled()
