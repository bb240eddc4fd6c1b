"""Fixtures that several tests of the command share, and those for the editor's tests."""

import contextlib
import shutil

import numpy as np
import pytest
from PIL import Image

from editor_driver import Desktop, Editor
from editor_samples import CHAIN, PATCH_SIDE, PATCHES


@pytest.fixture
def no_programs(tmp_path_factory):
    """The environment of a Pixweld that has built nothing yet, and skips the self-test's build."""
    return {"XDG_CACHE_HOME": tmp_path_factory.mktemp("cache"), "PIXWELD_SELF_TEST": "off"}


@pytest.fixture
def copy(pixweld):
    """Passes a source through the workspace's copy.weld."""

    def run(source, target, *options, **keywords):
        return pixweld("run", "copy.weld", "-i", source, "-o", target, *options, **keywords)

    return run


@pytest.fixture(scope="session")
def desktop(tmp_path_factory, private_user_folders):
    for program in ("Xvfb", "xdotool", "dbus-run-session"):
        if not shutil.which(program):
            pytest.skip(f"the editor's tests need {program}")
    desktop = Desktop(tmp_path_factory.mktemp("runtime"))
    yield desktop
    desktop.close()


@pytest.fixture
def launch(desktop, build_dir, tmp_path, tmp_path_factory, monkeypatch):
    """Starts the editor in a folder that holds patches.png, with no other test's unsaved work."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    pixels = PATCHES.repeat(PATCH_SIDE, axis=0).repeat(PATCH_SIDE, axis=1)
    Image.fromarray(pixels.astype(np.uint8)).save(tmp_path / "patches.png")
    editors = []

    def start(*arguments, focus=True, **options):
        editor = Editor(
            desktop, build_dir / "ui/pixweld-editor", *arguments, folder=tmp_path, **options
        )
        editors.append(editor)
        if focus:
            editor.focus_window()
        return editor

    yield start
    with contextlib.ExitStack() as stack:
        for editor in editors:
            stack.callback(editor.close)


@pytest.fixture
def graph(tmp_path):
    path = tmp_path / "chain.weld"
    path.write_text(CHAIN)
    return path
