"""The editor on a device that is lost while it works, and beside libraries that could crash it."""

import re

from editor_samples import CAIRO, CHAIN, PATCHES, save


def test_the_graph_outlasts_a_lost_device(launch, graph, preload, tmp_path):
    trigger = tmp_path / "lost"
    fault = preload("shim", FAULT="command 1 onward", FAULT_WHEN=trigger)
    editor = launch(graph, env={**CAIRO, **fault})
    editor.wait_for_patches(255 - PATCHES)

    trigger.touch()
    editor.enter("level value", "0")
    complaint = re.compile("not enough memory")
    editor.find(complaint)
    save(editor)
    assert graph.read_text() == CHAIN.replace("level = 1", "level = 0")

    trigger.unlink()  # or a new compiler process would fail in its turn
    editor.click(editor.point("Main Menu"))
    editor.press("Device", role=None)
    editor.press("Automatic", role=None)
    editor.wait_until_gone(complaint)
    editor.wait_for_patches(255 + 0 * PATCHES)


def test_no_variable_is_added_once_there_are_threads(launch, graph, preload, tmp_path):
    launch(graph, env={**CAIRO, **preload("late-variables")}).wait_for_patches(255 - PATCHES)
    assert "pixweld-editor added" not in (tmp_path / "editor.log").read_text()
