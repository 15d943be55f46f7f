"""The window. `app.run` opens it; `window.py` shows how the parts fit together."""
