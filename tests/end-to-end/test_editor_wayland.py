"""The editor as a Wayland client. Weston fills the X server's screen, so the same driver serves."""

import os
import subprocess

import pytest

from editor_driver import stop
from editor_samples import PATCHES

SOCKET = "wayland-test"


@pytest.fixture
def weston(desktop):
    process = subprocess.Popen(
        ["weston", "--no-config", "--backend=x11-backend.so", "--use-pixman"]
        + ["--shell=kiosk-shell.so", "--width=1280", "--height=720", "--idle-time=0"]
        + [f"--socket={SOCKET}"],
        env={**os.environ, **desktop.env},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    # It opens its socket, and then loads the shell.
    assert any("kiosk-shell.so" in line and "Loading" in line for line in process.stderr)
    yield {"GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": SOCKET, "DISPLAY": ""}
    stop(process)


def test_shows_the_picture_and_takes_input(weston, launch, graph):
    editor = launch(graph, focus=False, env=weston)
    editor.wait_for_patches(255 - PATCHES)
    editor.desktop.xdotool("search", "--onlyvisible", "--class", "weston", "windowfocus", "--sync")
    editor.enter("level value", "0.5")
    editor.wait_for_patches(255 - PATCHES / 2, tolerance=0.5)
