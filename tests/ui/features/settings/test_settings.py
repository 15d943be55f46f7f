import pytest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QTreeWidget

from organizer.engine.options import DEFAULTS, Options, PaperOptions, Shape
from organizer.ui.features.settings.settings_dialog import Button, SettingsDialog
from organizer.ui.kit import appearance
from organizer.ui.window import MainWindow
from organizer.workflows.settings import SettingsFile
from tests.engine.samples import links


def settings_dialog(user):
    user.commands["settings"].trigger()
    return user.dialog(SettingsDialog)


def next_window(user):
    window = MainWindow()
    user.qtbot.addWidget(window)
    window.session.restore_geometry()
    return window


def test_settings_apply_last_and_can_be_reset(user, tmp_path):
    dialog = settings_dialog(user)
    assert not dialog.method.isVisible()
    dialog.depth_limit.setValue(2)
    assert dialog.language.isVisible()
    dialog.language.setCurrentText("Deutsch")
    user.click(dialog.model.browse)
    user.choose_file(tmp_path)
    dialog.tabs.setCurrentIndex(1)
    dialog.method.setCurrentIndex(dialog.method.findData("hsc"))
    dialog.boxes["paper"].editors["low"].setValue(0.95)
    user.click(dialog.buttons.button(Button.Ok))
    assert "quantiles" in dialog.problem.text()
    assert user.window.preferences.options == DEFAULTS
    dialog.boxes["paper"].editors["low"].setValue(0.5)
    user.click(dialog.buttons.button(Button.Ok))
    chosen = Options("hsc", shape=Shape(depth=2), language="de", model=tmp_path, paper=PaperOptions(low=0.5))
    assert user.window.preferences.options == next_window(user).preferences.options == chosen

    dialog = settings_dialog(user)
    user.click(dialog.buttons.button(Button.RestoreDefaults))
    user.click(dialog.buttons.button(Button.Ok))
    assert user.window.preferences.options == next_window(user).preferences.options == DEFAULTS


def test_another_language_makes_the_slider_cluster_anew(user):
    user.window.preferences.options = Options("lsc-wordnet")
    user.start_with(*links("baking"), *links("guitar"))
    user.organize()
    before = user.window.organizing.slider.clustered
    dialog = settings_dialog(user)
    dialog.language.setCurrentText("Français")
    user.click(dialog.buttons.button(Button.Ok))
    with user.job():
        user.panes.sidebar.slider.setValue(3)
    assert user.window.organizing.slider.clustered is not before


def test_dark_and_back_to_the_system(user):
    def choose(text):
        dialog = settings_dialog(user)
        dialog.appearance.setCurrentText(text)
        user.click(dialog.buttons.button(Button.Ok))
        QApplication.processEvents()
        return user.window.welcome.grab().toImage().pixelColor(5, 5).lightness()

    try:
        system = choose("Follow the system")
        assert choose("Dark") < 60
        assert choose("Light") > 200
        choose("Dark")
        assert choose("Follow the system") == system
    finally:
        appearance.apply("system")


def test_size_and_layout_are_remembered(user):
    user.window.resize(user.window.width(), 613)
    user.commands["details"].trigger()
    assert user.window.close()
    window = next_window(user)
    assert window.height() == 613
    assert not window.commands["details"].isChecked()


@pytest.mark.parametrize(
    "text",
    [
        "",
        '{"version": 1, "appear',
        '{"version": 2}',
        '{"version": 1, "recent": [7]}',
        '{"version": 1, "options": {"method": "none"}}',
    ],
)
def test_a_damaged_or_newer_file_is_left_untouched(user, private_dirs, text):
    path = private_dirs / "config" / "settings.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    window = next_window(user)
    assert "left as it is" in window.banner.text()
    assert window.preferences.options == DEFAULTS
    assert window.close()
    assert path.read_text() == text


def test_two_windows_keep_each_others_changes(tmp_path):
    first, second = SettingsFile(), SettingsFile()
    first.update(appearance="dark")
    second.update(recent=(tmp_path / "é #1%.html",))
    settings = SettingsFile().read()
    assert (settings.appearance, settings.recent) == ("dark", (tmp_path / "é #1%.html",))


def test_help_lists_shortcuts_and_names_the_app(user):
    user.commands["shortcuts"].trigger()
    dialog = user.dialog(QDialog)
    file = dialog.findChild(QTreeWidget).topLevelItem(0)
    assert "Save" in [file.child(row).text(0) for row in range(file.childCount())]
    dialog.reject()
    user.commands["about"].trigger()
    assert any(label.text().startswith("Organizer ") for label in user.dialog(QDialog).findChildren(QLabel))
