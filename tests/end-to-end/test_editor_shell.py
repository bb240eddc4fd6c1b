"""The editor keeps work safe, and takes it to a result."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np

from editor_samples import CAIRO, CHAIN, PATCHES, read_patches

BROKEN = CHAIN + "odd = no_such_node(src, size=3) @ 200, 150\nwhat is ( this\n"


def replace(path, text):
    """In one step, so that the editor never sees an empty file."""
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


def test_edits_survive_a_kill_and_other_programs(launch, graph, tmp_path):
    state = Path(os.environ["XDG_STATE_HOME"])
    graph.write_text(BROKEN)
    editor = launch(graph, env=CAIRO)
    editor.find("Node odd")
    editor.find(re.compile("'no_such_node'"))

    outside = BROKEN + "more = invert(src) @ 400, 150\n"
    replace(graph, outside)
    editor.find("Node more")
    assert not (state / "pixweld").exists()

    edited = outside.replace("level = 1", "level = 0.5")
    editor.enter("level value", "0.5")
    editor.wait(lambda: any(state.glob("pixweld/drafts/*.draft")), "a draft was written")
    editor.close()
    assert {path.name for path in tmp_path.iterdir()} == {graph.name, "patches.png", "editor.log"}

    editor = launch(graph, env=CAIRO)
    editor.press("Recover")
    editor.focus_window("^• chain.weld")
    replace(graph, CHAIN)
    editor.press("Reload")
    editor.wait_until_gone("Node odd")
    editor.focus_window("^chain.weld")
    editor.press("Undo")
    editor.find("Node odd")
    editor.press("Save")
    editor.wait(lambda: graph.read_text() == edited, "the recovered graph was saved")
    editor.wait(lambda: not any(state.glob("pixweld/drafts/*")), "the draft was removed")

    editor.press("Redo")
    editor.wait_for_window("^• chain.weld")
    editor.press("Start Page")
    editor.press("chain.weld")
    editor.press("Discard")
    editor.wait_for_window("^chain.weld")

    replace(graph, "pixweld 2\n")
    editor.find(re.compile("from a later version"))


def test_a_render_matches_its_command_and_can_be_canceled(launch, graph, build_dir, tmp_path):
    editor = launch(graph, env=CAIRO)
    editor.find("Node neg")
    editor.press("Render…")
    editor.focus_window("^Render to a File$")
    editor.keys("ctrl+a")
    editor.submit("it's $mine.png")
    editor.find(re.compile("^Rendered 1 frame"))
    result = tmp_path / "it's $mine.png"
    assert np.array_equal(read_patches(result), 255 - PATCHES)

    rendered = result.read_bytes()
    result.unlink()
    path = f"{build_dir / 'app/cli'}{os.pathsep}{os.environ['PATH']}"
    command = editor.find(re.compile("^pixweld run ")).name
    subprocess.run(command, shell=True, check=True, env={**os.environ, "PATH": path})
    assert result.read_bytes() == rendered

    for name, text in (("Target file", "long.mkv"), ("End frame", "2000000000")):
        editor.find(name, "text").call("EditableText", "SetTextContents", "s", text)
    editor.find(re.compile("--frames 0:2000000000$"))
    editor.press("Render")
    editor.press("Cancel")
    editor.find("Canceled. No file was written.")
    assert not list(tmp_path.glob("*long*"))


def test_exports_hold_the_unsaved_graph_and_vouch_for_no_target(launch, graph, tmp_path):
    graph.write_text(CHAIN.replace("output(neg)", 'output(neg, target="gst:fakesink")'))
    editor = launch(graph, env=CAIRO)
    editor.enter("level value", "0.5")
    editor.wait_for_window("^• chain.weld")
    for kind, file in ("C", "chain-c/chain.h"), ("Bundle", "chain-bundle/chain.weld"):
        editor.click(editor.point("Main Menu"))
        editor.press(f"Export as {kind}…", role=None)
        editor.focus_window(f"^Export as {kind}$")
        editor.find(tmp_path.name)  # in the chooser's path
        editor.press("Export Here")
        editor.wait((tmp_path / file).exists, "it was exported")
        assert "level = 0.5" in (tmp_path / file).read_text()
        editor.wait_until_gone("Export Here")
        editor.focus_window()
    script = tmp_path / "chain-bundle/run.sh"
    assert "--trust" not in editor.wait(lambda: script.exists() and script.read_text(), "it was whole")


def test_a_snapshot_has_the_pixels_on_show(launch, graph, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    editor = launch(graph, env={"HOME": home, "XDG_CONFIG_HOME": home})
    editor.wait_for_patches(255 - PATCHES)
    editor.keys("ctrl+shift+p")
    (picture,) = editor.wait(lambda: list(home.glob("*.png")), "the snapshot was saved")
    assert (read_patches(picture) == 255 - PATCHES).all()
