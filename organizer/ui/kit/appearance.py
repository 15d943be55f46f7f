"""Light, dark, or whichever the system has."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from organizer.ui.kit import theme
from organizer.workflows.settings import Appearance

ColorRole = QPalette.ColorRole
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
        ColorRole.Base: base,
        ColorRole.AlternateBase: theme.mix(base, text, 0.04),
        ColorRole.ToolTipBase: base,
        ColorRole.PlaceholderText: theme.mix(base, text, 0.5),
        ColorRole.Highlight: QColor("#2f7bd0"),
        ColorRole.Accent: QColor("#2f7bd0"),
        ColorRole.HighlightedText: QColor("#ffffff"),
        ColorRole.Link: QColor("#7db7f5" if dark else "#1c62b0"),
    }
    for role, colour in colours.items():
        palette.setColor(role, colour)
    for role in (ColorRole.Text, ColorRole.WindowText, ColorRole.ButtonText, ColorRole.ToolTipText):
        palette.setColor(role, text)
        palette.setColor(QPalette.ColorGroup.Disabled, role, theme.mix(window, text, 0.4))
    return palette
