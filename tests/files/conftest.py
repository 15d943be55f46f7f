import pytest


@pytest.fixture
def make():
    """Writes files below a folder, given names or one dict of names and texts. `a/` is a folder."""

    def write(folder, *names):
        for name, text in (names[0] if isinstance(names[0], dict) else dict.fromkeys(names)).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if name.endswith("/"):
                (folder / name).mkdir(exist_ok=True)
            else:
                (folder / name).write_text(f"the file {name}" if text is None else text, encoding="utf-8")
        return folder

    return write
