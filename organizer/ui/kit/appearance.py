"""Light, dark, or whichever the system has."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from organizer.ui.kit import theme
from organizer.workflows.settings import Appearance

Role = QPalette.ColorRole
SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


def apply(appearance: Appearance) -> None:
    QApplication.styleHints().setColorScheme(SCHEMES[appearance])
    QApplication.setPalette(QPalette())  # an empty palette gives the choice back to the system
    dark = appearance == "dark"
    if appearance != "system" and dark != (QApplication.palette().window().color().lightness() < 128):
        QApplication.setPalette(_palette(dark))  # some Linux desktops ignore the request


def _palette(dark: bool) -> QPalette:
    window, base, text = map(
        QColor, ("#2d2f33", "#1f2023", "#e8e9eb") if dark else ("#efefef", "#ffffff", "#1b1c1e")
    )
    palette = QPalette(theme.mix(window, text, 0.06) if dark else window, window)
    colours = {
        Role.Base: base,
        Role.AlternateBase: theme.mix(base, text, 0.04),
        Role.ToolTipBase: base,
        Role.PlaceholderText: theme.mix(base, text, 0.5),
        Role.Highlight: QColor("#2f7bd0"),
        Role.Accent: QColor("#2f7bd0"),
        Role.HighlightedText: QColor("#ffffff"),
        Role.Link: QColor("#7db7f5" if dark else "#1c62b0"),
    }
    for role, colour in colours.items():
        palette.setColor(role, colour)
    for role in (Role.Text, Role.WindowText, Role.ButtonText, Role.ToolTipText):
        palette.setColor(role, text)
        palette.setColor(QPalette.ColorGroup.Disabled, role, theme.mix(window, text, 0.4))
    return palette
