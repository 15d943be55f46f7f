"""The stand-alone app's entry point: the window, the command line, or a scan's worker."""

import os
import runpy
import sys

from organizer.__main__ import gui
from organizer.files.workers import WORKER_FLAG

if sys.platform == "linux":
    # The browser or file manager that we open must load the system's libraries, not the bundled ones.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that a worker sets the path up again

if len(sys.argv) == 3 and sys.argv[1] == WORKER_FLAG:
    runpy.run_module(sys.argv[2], run_name="__main__")
else:
    sys.exit(gui())
