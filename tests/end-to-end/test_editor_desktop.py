"""The editor on a desktop: files dropped from another program, HiDPI, and an installed copy."""

import contextlib
import os
import re
import subprocess

import numpy as np
from PIL import Image

from editor_driver import Desktop, Editor
from editor_samples import CAIRO, PATCHES

DRAG_SOURCE = (60, 20)


def drop(editor, build_dir, path, target):
    """The program that the file comes from must live until the editor has asked for its name."""
    desktop = editor.desktop
    env = {**os.environ, **desktop.env, **CAIRO, "GTK_A11Y": "none"}
    with subprocess.Popen(
        [build_dir / "tests/end-to-end/drag-files", path], env=env, stdout=subprocess.PIPE
    ) as source:
        os.set_blocking(source.stdout.fileno(), False)

        def has_said(news):
            return news in (source.stdout.read() or b"")

        def wiggle_until(point, news):
            def heard():
                editor.move((point[0] - 20, point[1]))
                editor.move(point)
                return has_said(news)

            editor.wait(heard, f"the drag was {news.decode()}")

        try:
            wiggle_until(DRAG_SOURCE, b"ready")
            desktop.xdotool("mousedown", 1)
            wiggle_until(DRAG_SOURCE, b"begun")
            wiggle_until(target, b"accepted")
            desktop.xdotool("mouseup", 1)
            editor.wait(lambda: has_said(b"ended"), "the editor answered the drop")
        finally:
            desktop.xdotool("mouseup", 1)
            source.kill()


def test_dropped_files(launch, build_dir, graph, tmp_path):
    other = tmp_path / "ä #1.png"
    Image.open(tmp_path / "patches.png").transpose(Image.FLIP_TOP_BOTTOM).save(other)
    (tmp_path / "empty.weld").write_text("pixweld 1\n")
    editor = launch("empty.weld", env=CAIRO)
    drop(editor, build_dir, graph, editor.point("Graph canvas"))
    editor.wait_for_patches(255 - PATCHES)
    drop(editor, build_dir, "gst:videotestsrc", editor.point("Viewer"))
    assert editor.look("chain.weld – Pixweld"), "a link that spells a pipeline must change nothing"
    drop(editor, build_dir, other, editor.point("Viewer"))
    editor.wait_for_patches(255 - PATCHES[::-1])
    drop(editor, build_dir, other, editor.point("Graph canvas", None, 0.05, 0.1))
    editor.find("Node input")
    editor.wait(lambda: editor.text("source") == other.name, "the new input named the file")

    # Only a camera or a test pattern has a size to choose.
    editor.wait_until_gone("width value")
    editor.focus_window()
    editor.enter("source", "test:smpte")
    editor.find("width value")


def test_an_installed_copy_on_a_hidpi_screen(build_dir, german, tmp_path, tmp_path_factory):
    staged = tmp_path / "staged"
    install = ["meson", "install", "-C", build_dir, "--no-rebuild", "--quiet", "--destdir", staged]
    subprocess.run(install, check=True)
    (program,) = staged.rglob("pixweld-editor")
    noise = np.random.default_rng(1).integers(0, 256, (64, 96, 3), dtype=np.uint8)
    Image.fromarray(noise).save(tmp_path / "noise.png")

    with contextlib.ExitStack() as stack:
        desktop = Desktop(tmp_path_factory.mktemp("runtime"), "2560x1440")
        stack.callback(desktop.close)
        env = {**CAIRO, **german, "LANGUAGE": "de", "GDK_SCALE": "2"}
        env["XDG_STATE_HOME"] = str(tmp_path / "state")
        editor = Editor(desktop, program, "noise.png", folder=tmp_path, env=env)
        stack.callback(editor.close)
        editor.focus_window()
        editor.find("96 × 64")
        editor.find("Speichern")
        x, y = 2 * np.array(editor.point("Betrachter"))
        editor.click((x, y))
        editor.keys("1")

        def locate():
            """The picture's corner, if each of its pixels is one of the screen's."""
            screen = np.asarray(desktop.screenshot())
            for top, left in np.argwhere((screen == noise[0, 0]).all(axis=2)):
                if np.array_equal(screen[top : top + 64, left : left + 96], noise):
                    return left, top

        editor.wait(locate, "the picture was shown pixel for pixel")

        editor.keys("ctrl+question")
        window = editor.wait_for_window("^Tastenkürzel$")
        editor.wait(
            lambda: any(w.name == "Neuer Graph" and w.extents for w in editor.widgets()),
            "the shortcuts began with the first group",
        )
        height = re.search(r"\d+x(\d+)", desktop.xdotool("getwindowgeometry", window))[1]
        assert int(height) <= 1440
