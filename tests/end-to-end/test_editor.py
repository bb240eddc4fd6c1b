"""The editor, used as a person would use it."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from editor_samples import CAIRO, CHAIN, PATCHES, read_patches, save

EXAMPLE_FOLDER = Path(__file__).resolve().parents[2] / "data/examples"
EXAMPLES = [*sorted(EXAMPLE_FOLDER.glob("*.weld")), EXAMPLE_FOLDER / "course/4-point-node.weld"]


def test_add_wire_slide_save_and_run_the_same_pixels(launch, pixweld, tmp_path):
    editor = launch("patches.png", env={"GSK_RENDERER": "gl"})
    editor.wait_for_patches(PATCHES)

    editor.add_node("gain", "gain", editor.point("Graph canvas", down=0.6))
    editor.wire("src", "gain")
    editor.wait_for_description("gain input image", "Wired from src")
    editor.wire("gain", "out")
    editor.wait_for_description("out input image", "Wired from gain")

    editor.drag(editor.point("amount", "slider", 0.6), editor.point("amount", "slider", 0.17))
    editor.wait(lambda: float(editor.text("amount value")) < 0.9, "the slider moved")
    editor.keys("ctrl+s")
    editor.choose_file("Save Graph", tmp_path / "look.weld")
    editor.wait_for_window("^look.weld")

    amount = float(editor.text("amount value"))
    text = (tmp_path / "look.weld").read_text()
    assert f"gain(src, amount={amount:g})" in text
    assert 'source="patches.png"' in text
    pixweld("run", tmp_path / "look.weld", "-o", tmp_path / "out.png")
    written = read_patches(tmp_path / "out.png")
    assert np.abs(written - PATCHES * amount).max() <= 0.51
    editor.wait_for_patches(written)

    editor.find("Fused into 1 kernel")
    editor.find(re.compile("^Display: ."))
    assert "gain_node" in editor.text("Generated OpenCL")

    editor.keys("ctrl+z")  # the whole drag is one step
    editor.wait_for_patches(PATCHES)
    editor.keys("ctrl+shift+z")
    editor.wait_for_patches(written)
    editor.keys("ctrl+q")
    editor.wait_for_exit()


def test_opens_on_an_example_that_plays_and_pauses(launch):
    editor = launch()
    seen = set()

    def changes_seen():
        # Accessibility is slow to answer while a video plays, so look where the viewer starts out.
        seen.add(editor.desktop.screenshot().crop((200, 150, 300, 250)).tobytes())
        return len(seen) > 4

    editor.find(re.compile("frames/s"))
    editor.wait(changes_seen, "the picture moved")
    editor.keys("space")
    editor.find("Play")
    editor.wait_until_gone(re.compile("frames/s"))
    editor.click(editor.point("Play"))
    seen.clear()
    editor.wait(changes_seen, "the picture moved again")


def test_edits_on_the_canvas(launch, graph):
    editor = launch(graph)
    editor.wait_for_patches(255 - PATCHES)

    editor.wire("neg", "lit")
    editor.find(re.compile("cycle"))
    editor.wire("src", "lit", "amount")
    editor.find(re.compile("takes a number, not an image"))
    assert editor.look("chain.weld – Pixweld"), "a refused wire must change nothing"

    editor.select("neg")
    editor.keys("m")
    editor.wait_for_patches(PATCHES)
    editor.enter("level value", "0.5")
    editor.wait_for_patches(PATCHES / 2, tolerance=0.5)

    start = editor.point("Node lit", down=0.15)
    editor.drag(start, (start[0] + 10, start[1] + 40))
    editor.drag(editor.point("out input image"), editor.point("Graph canvas", down=0.1))
    editor.wait_for_description("out input image", "Takes an image")
    editor.select("neg")
    editor.keys("Delete")
    editor.wait_until_gone("Node neg")
    editor.wait_until_gone(re.compile("cycle|takes a number"))  # these toasts cover the port
    editor.wire("lit", "out")
    editor.wait_for_description("out input image", "Wired from lit")

    save(editor)
    assert re.sub(" +", " ", graph.read_text()).splitlines() == [
        "pixweld 1",
        "# A comment that must survive.",
        "param level = 0.5 range(0, 2)",
        'src = input(source="patches.png") @ 0, 0',
        "lit = gain(src, amount=level) @ 210, 40",
        "out = output(lit) @ 600, 0",
    ]


def test_a_problem_shows_on_its_node_and_the_picture_stays(launch, graph):
    editor = launch(graph)
    editor.wait_for_patches(255 - PATCHES)
    editor.select("lit")
    editor.enter("amount expression", "levle")
    editor.wait_for_description("Node lit", "levle")
    editor.wait(
        lambda: sum(w.name.startswith("Line 5: Unknown name") for w in editor.widgets()) == 2,
        "the inspector said so, and a banner over the upper row",
    )
    assert (editor.viewer_patches(3, 2)[1] == 255 - PATCHES[1]).all()
    editor.enter("amount expression", "level - 1")
    editor.wait_for_patches(np.full_like(PATCHES, 255))

    editor.select("src")
    editor.enter("source", "<b>&.png")
    editor.wait_for_description("Node src", "Cannot read '<b>&.png'")
    editor.enter("source", "patches.png")
    editor.wait_for_description("Node src", "Input")


def test_a_broken_graph_is_saved_without_loss(launch, graph):
    text = CHAIN + "odd = sparkle(src, 3) @ 200, 110\nbad = gain(src,, 2)\n%% not a statement\n"
    graph.write_text(text)
    editor = launch(graph)
    editor.wait_for_description("Node odd", "sparkle")
    editor.find("Node bad")
    editor.enter("level value", "2")
    save(editor)
    assert graph.read_text() == text.replace("level = 1", "level = 2")


def test_a_german_locale_changes_no_pixel_and_no_saved_byte(launch, graph, german):
    text = CHAIN.replace("level = 1 ", "level = 0.5 ")
    graph.write_text(text)
    editor = launch(graph, env={**german, "LANGUAGE": "en"})
    editor.wait_for_patches(255 - PATCHES / 2, tolerance=0.5)
    editor.enter("level value", "0.25")
    editor.wait_for_patches(255 - PATCHES / 4, tolerance=0.5)
    save(editor)
    assert graph.read_text() == text.replace("0.5", "0.25")


def test_asks_before_losing_changes(launch, graph):
    editor = launch(graph)
    editor.enter("level value", "2")
    editor.keys("ctrl+w")
    editor.press("Cancel")
    editor.wait_until_gone("Save Changes?")
    assert graph.read_text() == CHAIN

    editor.focus_window()
    editor.keys("ctrl+w")
    editor.find("Save Changes?")
    editor.press("Save")
    editor.wait_for_exit()
    assert "level = 2" in graph.read_text()


def test_a_screen_reader_may_ask_for_a_window_that_has_closed(launch, graph):
    editor = launch(graph)
    editor.find("Node lit")
    editor.application().call("Accessible", "GetChildAtIndex", "i", 1)
    editor.keys("ctrl+question")
    editor.focus_window("^Shortcuts$")
    editor.keys("Escape")
    editor.wait(lambda: len(editor.application().children) == 1, "the shortcuts closed")
    editor.application().call("Accessible", "GetChildAtIndex", "i", 1)
    editor.find("Node lit")


def test_a_pipeline_in_a_graph_runs_only_once_allowed(launch, graph, tmp_path):
    witness = tmp_path / "witness"
    pipeline = (
        "gst:videotestsrc pattern=white ! video/x-raw,format=RGBA,width=96,height=64,framerate=1/1"
        f" ! tee name=t t. ! queue ! filesink async=false location={witness} t. ! queue"
    )
    graph.write_text(CHAIN.replace("patches.png", pipeline))
    editor = launch(graph)
    editor.press("Don’t Allow")
    editor.find("This graph needs your permission to run")

    editor.press("Render…")
    editor.find("Copy the Command")
    assert not editor.look(re.compile("^pixweld run ")), "that line would say --trust"
    editor.focus_window("^Render to a File$")
    editor.keys("Escape")
    editor.wait_until_gone("Copy the Command")
    assert not witness.exists()

    editor.focus_window()
    editor.click(editor.point("Main Menu"))
    editor.press("Export as Bundle…", role=None)  # which asks first
    editor.press("Allow")
    editor.wait_for_patches(np.zeros_like(PATCHES))
    assert witness.exists()


def test_own_nodes_run_once_allowed_and_follow_their_edits(launch, graph, tmp_path):
    node = tmp_path / "nodes/invert.cl"
    node.parent.mkdir()
    node.write_text("Pixel invert(Pixel p) { return rgba(p.b, p.g, p.r, 1); }")
    graph.write_text(CHAIN.replace("output(neg)", "output(mine)") + "mine = code(neg) @ 300, 150\n")
    editor = launch(graph)
    editor.press("Don’t Allow")
    editor.find("This graph needs your permission to run")
    editor.press("Review…")
    editor.press("Allow")
    editor.wait_for_patches(PATCHES[..., ::-1])

    node.write_text("Pixel invert(Pixel p) { return p; }")
    editor.wait_for_patches(PATCHES)

    editor.focus_window()
    editor.select("mine")
    editor.click(editor.point("source", "text"))
    editor.keys("ctrl+a")
    editor.desktop.xdotool("type", "Pixel red(Pixel p) { return rgba(p.r, 0, 0, 1); }")
    editor.keys("ctrl+Return")
    editor.wait_for_patches(PATCHES * [1, 0, 0])


def test_opened_video_feeds_the_main_input(launch, pixweld, graph, tmp_path):
    clip = tmp_path / "clip.mp4"
    black = "color=black:size=96x64:rate=1:duration=3"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", black, clip], check=True)
    editor = launch(graph)
    editor.wait_for_patches(255 - PATCHES)
    editor.keys("ctrl+o")
    editor.choose_file("Open", clip)
    editor.wait_for_patches(np.full_like(PATCHES, 255), tolerance=1)
    save(editor)
    assert graph.read_text() == CHAIN.replace("patches.png", "clip.mp4")
    pixweld("run", graph, "-i", clip, "-o", tmp_path / "out.mp4")
    assert (tmp_path / "out.mp4").stat().st_size > 0


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_examples_run_by_themselves(pixweld, example, tmp_path):
    options = ["--trust", "--frames", "0:1", "--size", "320x180"]
    pixweld("run", example, *options, "-o", tmp_path / "out.png")
    assert np.asarray(Image.open(tmp_path / "out.png").convert("RGB")).std() > 5


def test_a_lesson_opens_from_the_start_page_and_its_code_runs_unasked(launch, graph):
    graph.write_text("pixweld 1\n")
    editor = launch(graph, env=CAIRO)
    editor.press("Start Page")
    editor.press("A Stencil")
    editor.wait_for_window("^A Stencil")
    editor.find(re.compile("frames/s"))
