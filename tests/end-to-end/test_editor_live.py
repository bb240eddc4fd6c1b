"""Cameras and recording in the editor."""

import re

import numpy as np
import pytest
from live_tools import GREEN_BAR, NAME, PICTURE, camera, pipewire, runtime_folder
from media_tools import GREEN, first_frame, probe
from test_editor import desktop, launch

pytestmark = pytest.mark.usefixtures(
    *(fixture.__name__ for fixture in (runtime_folder, pipewire, desktop, launch))
)


def test_a_camera_is_picked_recorded_and_unplugged(launch, tmp_path):
    editor = launch("patches.png", env={"HOME": tmp_path, "XDG_CONFIG_HOME": tmp_path})
    editor.click(editor.point("Choose a Source"))
    editor.find("Color Bars")
    with camera(PICTURE.format("YUY2")):  # plugged in while the menu is open
        editor.press(NAME, role=None)
        editor.find("320 × 240")
        editor.click(editor.point("Record", "push button"))
        editor.find(re.compile(r"Recording 0:(?!00)"))
    editor.find(re.compile("is reconnecting"))
    with camera(PICTURE.format("YUY2")):
        editor.wait_until_gone(re.compile("is reconnecting"))
        editor.click(editor.point("Stop Recording", "push button"))
        editor.find("Record", "push button")

    (recording,) = tmp_path.glob("Pixweld *.mp4")
    recording.rename(tmp_path / "take.mp4")
    assert probe(tmp_path / "take.mp4")[0]["width"] == 320
    np.testing.assert_allclose(first_frame(tmp_path / "take.mp4")[GREEN_BAR[::-1]], GREEN, atol=6)
