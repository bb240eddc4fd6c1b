"""Rearranging a graph in the editor: the clipboard, names, groups, notes and frames."""

import re

import numpy as np

from editor_samples import CHAIN, PATCHES, grab, is_outlined, read_patches, save


def answer(editor, label, text, role="text"):
    editor.find(label, role)
    editor.submit(text)
    editor.wait_until_gone(label, role)


def find(editor, node):
    editor.keys("ctrl+f")
    answer(editor, "Words to find", node, role=None)


def shows_color(editor, node, color):
    pixels = grab(editor, *editor.bounds(f"Node {node}"))
    return (np.abs(pixels - color).max(axis=2) <= 2).any()


def test_group_edit_inside_and_ungroup(launch, graph, pixweld, tmp_path):
    editor = launch(graph)
    editor.wait_for_patches(255 - PATCHES)

    editor.keys("ctrl+a", "ctrl+g")
    editor.find("Node my_group")
    editor.keys("F2")
    editor.find("New name", "text")
    editor.submit("src")
    editor.find(re.compile("'src' is already in use"))
    editor.keys("ctrl+a")
    answer(editor, "New name", "look")
    editor.find("Node look")
    editor.keys("i")
    editor.find("Node neg")

    find(editor, "lit")
    editor.keys("v")
    editor.wait_for_patches(PATCHES)
    editor.keys("shift+v")
    editor.wait_for_patches(255 - PATCHES)
    editor.wait(lambda: shows_color(editor, "lit", PATCHES[0, 1]), "lit had a thumbnail")
    editor.wait(lambda: shows_color(editor, "result", 255 - PATCHES[0, 1]), "result had a thumbnail")
    editor.wait(lambda: is_outlined(editor, "lit"), "the kernel had an outline")

    find(editor, "invert")
    editor.keys("ctrl+Delete")
    editor.wait_for_patches(PATCHES)
    save(editor)
    assert "group look(src) {\n  lit = gain(src, amount=level)" in graph.read_text()
    pixweld("run", graph, "-o", tmp_path / "out.png")
    assert np.array_equal(read_patches(tmp_path / "out.png"), PATCHES)

    editor.keys("ctrl+z")
    editor.find("Node neg")
    editor.press("Back to Graph")
    editor.find("Node look")
    find(editor, "look")
    editor.keys("ctrl+shift+g")
    editor.find("Node neg")
    save(editor)
    assert graph.read_text() == CHAIN


def test_clipboard_notes_and_frames(launch, graph):
    graph.write_text(CHAIN + 'cam = input(source="gst:videotestsrc") @ 800, 0\n')
    editor = launch(graph)
    editor.press("Don’t Allow")
    editor.wait_until_gone("Don’t Allow")
    editor.focus_window()

    find(editor, "cam")
    editor.keys("ctrl+x")
    editor.wait_until_gone("Node cam")
    editor.keys("ctrl+v")
    editor.press("Don’t Allow")
    editor.wait_until_gone("Don’t Allow")
    editor.focus_window()
    editor.find("Node cam")
    editor.keys("ctrl+z")
    editor.wait_until_gone("Node cam")

    find(editor, "neg")
    editor.keys("ctrl+d")
    editor.find("Node neg_2")
    editor.keys("ctrl+j")
    answer(editor, "Frame title", "Spare")
    editor.keys("shift+n")
    answer(editor, "Note", "Try a curve here")
    editor.keys("ctrl+l")
    save(editor)
    text = graph.read_text()
    assert "neg_2 = invert(lit) " in text
    assert re.search(r'^#@ frame [-\d, ]+ "Spare"\n#@ note [-\d, ]+ "Try a curve here"$', text, re.M)

    editor.keys("ctrl+f")
    editor.find("Words to find")
    editor.submit("curve")
    editor.find("Note", "text")
    editor.press("Remove From the Canvas")
    editor.wait_until_gone("Note", "text")
    save(editor)
    assert "#@ note" not in graph.read_text()


def test_a_frame_by_pointer_and_keys_and_a_new_input(launch, graph):
    graph.write_text(CHAIN + '#@ frame 185, -30, 180, 260, "Light"\n')
    editor = launch(graph)
    editor.wait_for_patches(255 - PATCHES)
    x, y, _, _ = editor.bounds("Node lit")
    editor.desktop.xdotool("mousemove", x + 40, y - 13, "mousedown", 1, "mousemove", x + 60, y - 13)
    editor.wait(lambda: editor.bounds("Node lit")[0] > x, "the frame took its node along")
    editor.desktop.xdotool("key", "Escape", "mouseup", 1)
    editor.wait(lambda: editor.bounds("Node lit")[0] == x, "the node went back")
    editor.drag((x + 40, y - 13), (x + 40, y + 17))
    save(editor)
    text = graph.read_text()
    moved = int(re.search(r"amount=level\) +@ 200, (\d+)", text)[1])
    assert moved >= 30
    assert f'#@ frame 185, {moved - 30}, 180, 260, "Light"' in text
    assert re.search(r"invert\(lit\) +@ 400, 0", text)

    editor.keys("Escape", "n", "shift+Down", "ctrl+shift+Right", "Return")
    answer(editor, "Frame title", "Lamp")
    editor.find("Frame: Lamp")
    editor.keys("ctrl+a", "shift+Right")
    save(editor)
    text = graph.read_text()
    assert f'#@ frame 209, {moved - 6}, 204, 260, "Lamp"' in text
    assert re.search(rf"amount=level\) +@ 224, {moved + 24}", text)
    editor.keys("n", "Delete")
    editor.wait_until_gone("Frame: Lamp")
    editor.find("Node lit")
    save(editor)

    editor.keys("shift+i")
    editor.choose_file("Choose a Picture or Video", graph.with_name("patches.png"))
    editor.find("Node input")
    editor.keys("ctrl+z")
    editor.wait_until_gone("Node input")
    editor.wait_for_window("^chain.weld")
