"""The window's look. Every colour is mixed from the system's palette, so light and dark both follow it."""

from typing import Literal

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

Tone = Literal["text", "muted", "faint", "accent", "on-accent", "warning"]


def mix(ground: QColor, ink: QColor, share: float) -> QColor:
    return QColor.fromRgbF(
        ground.redF() + (ink.redF() - ground.redF()) * share,
        ground.greenF() + (ink.greenF() - ground.greenF()) * share,
        ground.blueF() + (ink.blueF() - ground.blueF()) * share,
    )


def colour(tone: Tone) -> QColor:
    palette = QApplication.palette()
    match tone:
        case "text":
            return palette.text().color()
        case "muted":
            return mix(palette.base().color(), palette.text().color(), 0.64)
        case "faint":
            return mix(palette.base().color(), palette.text().color(), 0.4)
        case "warning":
            return mix(QColor("#e8830c"), palette.text().color(), 0.1)
        case "accent":
            return palette.highlight().color()
        case "on-accent":
            return palette.highlightedText().color()


def style_sheet() -> str:
    palette = QApplication.palette()
    base, text, accent = palette.base().color(), colour("text"), colour("accent")
    chrome = mix(base, palette.window().color(), 0.6)
    line = mix(chrome, text, 0.13).name()
    hover = mix(chrome, text, 0.07).name()
    faint = mix(chrome, text, 0.35).name()
    muted = colour("muted").name()
    tint = mix(base, accent, 0.1).name()
    points = QApplication.font().pointSizeF()
    return f"""
        QMenuBar, QToolBar, Sidebar, FolderPane {{ background: {chrome.name()}; border: none; }}
        QToolBar {{ border-bottom: 1px solid {line}; padding: 6px 10px; spacing: 2px; }}
        QToolBar::separator {{ background: {line}; width: 1px; margin: 7px 8px; }}
        QMenu {{ background: {chrome.name()}; border: 1px solid {faint}; padding: 4px; }}
        QMenu::item {{ padding: 4px 20px 4px 10px; border-radius: 4px; }}
        QMenu::item:selected {{ background: {mix(base, accent, 0.28).name()}; color: {text.name()}; }}
        QMenu::item:disabled {{ color: {colour("faint").name()}; background: none; }}
        QMenu::icon, QMenu::indicator {{ left: 6px; }}
        QMenu::separator {{ background: {line}; height: 1px; margin: 4px 6px; }}
        QSplitter::handle {{ background: {line}; }}
        WelcomePage, Views, ItemPane, ItemTable {{ background: {base.name()}; border: none; }}
        Banner, JobBar {{ background: {tint}; border-bottom: 1px solid {line}; }}

        .muted {{ color: {muted}; }}
        .strong {{ font-weight: 600; }}
        .heading {{ font-size: {points * 1.45:.1f}pt; font-weight: 600; }}
        .display {{ font-size: {points * 2.1:.1f}pt; font-weight: 600; }}

        QToolBar QToolButton, Banner QToolButton {{
            border: 1px solid transparent; border-radius: 6px; padding: 5px 6px;
        }}
        QToolBar QToolButton:hover, Banner QToolButton:hover {{ background: {hover}; }}
        QToolBar QToolButton:pressed, Banner QToolButton:focus {{ background: {line}; }}
        QToolBar QToolButton:disabled {{ color: {faint}; }}
        WelcomePage QPushButton, Banner QPushButton, JobBar QPushButton, QToolBar QPushButton {{
            background: {base.name()}; border: 1px solid {faint}; border-radius: 6px;
            padding: 7px 18px; outline: none;
        }}
        Banner QPushButton {{ padding: 4px 12px; }}
        WelcomePage QPushButton:hover, Banner QPushButton:hover,
        JobBar QPushButton:hover {{ background: {hover}; }}
        QPushButton[class="primary"] {{
            background: {accent.name()}; border-color: {accent.name()};
            color: {colour("on-accent").name()}; font-weight: 600;
        }}
        QPushButton[class="primary"]:hover {{ background: {accent.darker(112).name()}; }}
        QPushButton[class="primary"]:pressed {{ background: {accent.darker(130).name()}; }}
        QPushButton[class="primary"]:disabled {{ background: {line}; border-color: {line}; color: {faint}; }}
        Banner QPushButton:focus,
        WelcomePage QPushButton:focus, JobBar QPushButton:focus, QToolBar QPushButton:focus {{
            border-color: {mix(accent, text, 0.45).name()};
        }}

        DropArea {{ background: {chrome.name()}; border: 2px dashed {line}; border-radius: 16px; }}
        DropArea[active="true"] {{ background: {tint}; border-color: {accent.name()}; }}
        JobBar QProgressBar {{ background: {line}; border: none; border-radius: 3px; max-height: 6px; }}
        JobBar QProgressBar::chunk {{ background: {accent.name()}; border-radius: 3px; }}

        #provisional {{
            background: {mix(base, colour("warning"), 0.16).name()}; padding: 9px 13px;
            border-bottom: 1px solid {line};
        }}
        #shape {{ border-top: 1px solid {line}; }}
        #switcher {{ outline: none; }}
        #switcher::tab {{
            color: {muted}; border: 1px solid transparent; border-radius: 6px;
            padding: 4px 12px; margin-right: 2px;
        }}
        #switcher::tab:hover {{ background: {hover}; }}
        #switcher::tab:selected {{ background: {line}; color: {text.name()}; }}
        #switcher::tab:selected:focus, #filter:focus {{ border-color: {accent.name()}; }}
        #filter {{ background: {base.name()}; border: 1px solid {line}; border-radius: 6px; padding: 4px; }}

        FolderPane {{ padding: 8px; outline: none; }}
        FolderPane, ItemTable {{
            selection-background-color: {mix(chrome, text, 0.12).name()}; selection-color: {text.name()};
        }}
        FolderPane:focus, ItemTable:focus {{ selection-background-color: {mix(base, accent, 0.28).name()}; }}
        ItemTable {{ alternate-background-color: {mix(base, text, 0.025).name()}; outline: none; }}
        ItemTable::item {{ border: none; padding: 0 6px; }}
        ItemTable::item:selected {{ background: {mix(chrome, text, 0.12).name()}; }}
        ItemTable::item:selected:active {{ background: {mix(base, accent, 0.28).name()}; }}
        ItemTable QHeaderView::section {{
            background: {base.name()}; color: {muted}; padding: 6px 9px;
            border: none; border-bottom: 1px solid {line};
        }}

        QScrollBar:vertical {{ background: {base.name()}; width: 12px; }}
        FolderPane QScrollBar:vertical {{ background: transparent; }}
        QScrollBar::handle:vertical {{
            background: {faint}; border-radius: 3px; margin: 3px; min-height: 32px;
        }}
        QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical {{ height: 0; }}
        QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical {{ background: none; }}
    """
