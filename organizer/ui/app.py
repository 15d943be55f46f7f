"""Start the application."""

import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from organizer.support.interpreter import switching_quickly
from organizer.ui import desktop_entry
from organizer.ui.kit import icons, messages
from organizer.ui.window import MainWindow


@switching_quickly()
def run(paths: list[Path]) -> int:
    """Show the window with these files in it, and return the exit status once it closes."""
    # Qt 6 scales to each screen, fractions included, and follows the system's light or dark by itself.
    app = QApplication.instance() or QApplication(sys.argv[:1])
    QApplication.setApplicationName("Organizer")
    QApplication.setApplicationDisplayName("Organizer")
    QApplication.setDesktopFileName(desktop_entry.NAME)  # how Wayland finds the icon
    if QApplication.style().name() == "windowsvista":  # the one native style that has no dark look
        QApplication.setStyle("Fusion")
    QApplication.setWindowIcon(icons.app_icon())
    if isinstance(app, QApplication):  # not in the window's sheet: buttons ask before they have a parent
        app.setStyleSheet("QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }")
    window = MainWindow()
    # Qt hands the exceptions of slots to this hook and carries on.
    sys.excepthook = lambda kind, error, trace: window.banner.warn(messages.explain(error))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler cannot run while Qt waits
    window.session.restore_geometry()
    window.show()
    if paths:
        window.importing.open(paths)
    return app.exec()
