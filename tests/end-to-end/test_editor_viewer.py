"""The viewer's tools and its timeline."""

import re
import subprocess

import numpy as np

from editor_samples import CAIRO, PATCHES

N_FRAMES = 11


def gray(plane):
    return plane[..., None].repeat(3, axis=2)


def read_viewer(editor):
    x, y, width, height = editor.bounds("Viewer")
    return np.asarray(editor.desktop.screenshot().crop((x, y, x + width, y + height))).astype(int)


def has_only_whole_pixels(editor):
    """Whether patches meet in the middle of the viewer with no blend between them."""
    picture = read_viewer(editor)
    y, x = np.array(picture.shape[:2]) // 2
    seen = np.unique(picture[y - 20 : y + 20, x - 20 : x + 20].reshape(-1, 3), axis=0)
    return sorted(seen.tolist()) == sorted((255 - PATCHES[:, 1]).tolist())


def test_any_node_channels_wipe_zoom_and_probe(launch, graph):
    editor = launch(graph)
    editor.wait_for_patches(255 - PATCHES)
    editor.select("lit")
    editor.keys("v")
    editor.find("Viewing lit")
    editor.wait_for_patches(PATCHES)
    editor.keys("shift+v")
    editor.wait_for_patches(255 - PATCHES)

    editor.click(editor.point("Viewer"))
    editor.keys("g")
    editor.wait_for_patches(gray(255 - PATCHES[..., 1]), tolerance=1)
    editor.keys("a")
    editor.wait_for_patches(np.full_like(PATCHES, 255))

    editor.keys("c", "w", "shift+Right", "shift+Right")
    editor.wait_for_patches(np.hstack([PATCHES[:, :2], 255 - PATCHES[:, 2:]]))
    editor.drag(editor.point("Viewer", across=0.6), editor.point("Viewer", across=0.4))
    editor.wait_for_patches(np.hstack([PATCHES[:, :1], 255 - PATCHES[:, 1:]]))
    editor.keys("w", "1", "plus", "plus", "plus", "plus")
    editor.find("1600%")
    editor.wait(lambda: has_only_whole_pixels(editor), "pixels were squares")
    editor.drag(editor.point("Viewer", None, 0.1, 0.1), editor.point("Viewer", None, 0.9, 0.9))
    editor.wait_for_patches(255 - PATCHES[:1, :1])

    editor.keys("f", "p")
    editor.find(re.compile("^4[78], 3[12]$"))  # the middle lies between pixels
    editor.keys("Up", "Up")
    editor.find(re.compile("^4[78], (29|30)$"))
    for level in (PATCHES[0, 1, 1], 255 - PATCHES[0, 1, 1]):
        editor.find(f"{level / 255:.3f}")
    editor.drag(editor.point("Viewer", across=0.3), editor.point("Viewer", None, 1.1, 1.1))
    editor.find("95, 63")

    editor.keys("F11")
    editor.wait_until_gone("Graph canvas")
    editor.keys("Escape")
    editor.find("Graph canvas")


def test_timeline_steps_and_seeks_in_silence(launch, tmp_path):
    """Frame n of the clip is a gray of 12 n. The private desktop has no sound server."""
    frames = (12 * np.arange(N_FRAMES, dtype=np.uint8)).repeat(64 * 64 * 3)
    command = "ffmpeg -v error -f rawvideo -pix_fmt rgb24 -s 64x64 -r 1 -i - -f lavfi -i anullsrc"
    command += " -t 11 -c:v png -c:a pcm_s16le clip.mov"
    subprocess.run(command.split(), input=frames.tobytes(), cwd=tmp_path, check=True)
    # Every press counts as a long one, after which GTK's sliders lag behind the pointer.
    (tmp_path / "gtk-4.0").mkdir()
    (tmp_path / "gtk-4.0/settings.ini").write_text("[Settings]\ngtk-long-press-time=1\n")
    editor = launch("clip.mov", env={**CAIRO, "XDG_CONFIG_HOME": str(tmp_path)})

    def wait_for_frame(number):
        editor.wait_for_patches(np.full((1, 1, 3), 12 * number))

    editor.find(re.compile("^0:0[1-9] / 0:11$"))
    editor.keys("space")
    editor.find("Play")
    editor.press("Mute")
    editor.find("Unmute")
    editor.keys("shift+Home")
    wait_for_frame(0)
    editor.find("0:00 / 0:11")
    editor.click(editor.point("Timeline", "slider"))
    wait_for_frame(5)
    editor.drag(editor.point("Timeline", "slider"), editor.point("Timeline", "slider", across=1))
    wait_for_frame(10)
    editor.drag(editor.point("Timeline", "slider", across=0.2), editor.point("Timeline", "slider"))
    wait_for_frame(5)
    editor.keys("comma", "comma")
    wait_for_frame(3)
    editor.keys("period")
    wait_for_frame(4)
    assert not re.search("(?i)gstreamer|alsa|pulse", (tmp_path / "editor.log").read_text())
