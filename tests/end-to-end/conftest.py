"""Fixtures that several tests of the command share, and those for the editor's tests."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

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
def plugin(build_dir):
    return build_dir / "app/gst/libgstpixweld.so"


@pytest.fixture(scope="session")
def gst_launch(plugin, host_env, private_user_folders, tmp_path_factory):
    """Runs gst-launch on a line that is split at spaces; it finds the build's plugin."""
    # Its registry is its own, so that no other test meets the plugin. The other plugins are scanned
    # beforehand, as some cannot bear host_env.
    subprocess.run(["gst-inspect-1.0", "--exists", "fakesink"], check=True)
    scanned = next(Path(os.environ["XDG_CACHE_HOME"]).glob("gstreamer-1.0/registry.*.bin"))
    registry = shutil.copy(scanned, tmp_path_factory.mktemp("registry"))
    ours = {"GST_PLUGIN_PATH": plugin.parent, "GST_REGISTRY": registry}

    def run(line, env=None):
        environment = {**os.environ, **ours, **(env or {})}
        preloads = (variables.get("LD_PRELOAD", "") for variables in (host_env, environment))
        environment["LD_PRELOAD"] = " ".join(preloads)
        command = ["gst-launch-1.0", *line.split()]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)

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
