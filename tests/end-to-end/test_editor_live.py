"""Cameras and recording in the editor."""

import re

import numpy as np
import pytest
from live_tools import GREEN_BAR, NAME, PICTURE, camera, pipewire, runtime_folder
from media_tools import GREEN, first_frame

pytestmark = pytest.mark.usefixtures(
    *(fixture.__name__ for fixture in (runtime_folder, pipewire))
)

# Slow, as the editor answers a screen reader only between two pictures.
SLOW_CAMERA = PICTURE.format("YUY2").replace("30/1", "2/1")


def test_a_camera_is_picked_recorded_and_unplugged(launch, tmp_path):
    editor = launch("patches.png", env={"HOME": tmp_path, "XDG_CONFIG_HOME": tmp_path})
    size = editor.find("96 × 64")
    record = editor.find("Record", "push button")
    editor.click(editor.point("Choose a Source"))
    editor.find("Color Bars")
    with camera(SLOW_CAMERA):  # plugged in while the menu is open
        editor.press(NAME, role=None)
        editor.wait(lambda: size.name == "320 × 240", "the camera showed")
        record.activate()
        editor.wait(lambda: list(tmp_path.glob("Pixweld *.mp4")), "the recording began")
    editor.find(re.compile("is reconnecting"))
    assert record.name == "Stop Recording"
    record.activate()
    editor.wait(lambda: record.name == "Record", "the recording ended")

    (recording,) = tmp_path.glob("Pixweld *.mp4")
    take = recording.rename(tmp_path / "take.mp4")
    np.testing.assert_allclose(first_frame(take)[GREEN_BAR[::-1]], GREEN, atol=6)
