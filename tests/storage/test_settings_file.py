"""Changing a setting changes one line of the file, and nothing else about it."""

import os

import pytest

from underlock.storage.settings import load_settings, settings_path, store_choice


@pytest.fixture(autouse=True)
def folder(home):
    home.mkdir()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b'bindings.exit="0"', b'bindings.exit="0"\ntheme = "light"\n'),
        (b'[bindings]\r\nexit = "0"\r\n', b'theme = "light"\r\n[bindings]\r\nexit = "0"\r\n'),
        (b'# theme\r\n theme="dark"  # cosy\r\nkeys="vi"', b'# theme\r\n theme="light"  # cosy\r\nkeys="vi"'),
        (b'\xef\xbb\xbftheme = "dark"', b'\xef\xbb\xbftheme = "light"'),
        (b"keys = vi\rtheme = dark # cosy\r", b'keys = vi\rtheme = "light" # cosy\r'),
        (b'[bindings]\ntheme = "x"\n', b'theme = "light"\n[bindings]\ntheme = "x"\n'),
        (b"", b'theme = "light"\n'),
    ],
)
def test_every_other_byte_stays(before, after):
    settings_path().write_bytes(before)
    store_choice("theme", "light")
    assert (settings_path().read_bytes(), load_settings().choices["theme"]) == (after, "light")


@pytest.mark.parametrize(
    "text", [b"[theme]\nx = 1\n", b'theme = """\ndark"""\n', b"theme.a = 1\ntheme.b = 2\n", b"\xff"]
)
def test_a_file_that_cannot_be_changed_by_one_line_is_left_alone(text):
    settings_path().write_bytes(text)
    with pytest.raises(OSError, match="the file"):
        store_choice("theme", "light")
    assert settings_path().read_bytes() == text


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions.")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_its_permissions_stay(mode):
    settings_path().write_text('theme = "dark"\n')
    settings_path().chmod(mode)
    store_choice("theme", "light")
    assert settings_path().stat().st_mode & 0o777 == mode
