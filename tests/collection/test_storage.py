import os

import pytest

from organizer.collection.storage import app_dir, atomic, write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")


def test_app_folders_are_made_under_organizer_home(private_dirs):
    assert app_dir("cache") == private_dirs / "cache"
    assert (private_dirs / "cache").is_dir()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def fail_halfway():
        with atomic(tmp_path / "file") as temporary:
            temporary.write_bytes(b"half")
            raise KeyboardInterrupt

    write_atomically(tmp_path / "file", b"old")
    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@posix_only
def test_replacing_keeps_the_mode_and_writes_through_a_link(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)
