"""The inspector's editors, used as a person would use them."""

import re

import numpy as np

from editor_samples import CAIRO, CHAIN, PATCHES, read_patches, save


def wait_for_text(editor, name, text):
    editor.wait(lambda: editor.text(name) == text, f"“{name}” held “{text}”")


def choose(editor, param, item):
    editor.click(editor.point(f"Options for {param}"))
    editor.press(item, role=None)
    editor.wait_until_gone(item)
    editor.focus_window()


def test_curves_keyframes_and_params(launch, pixweld, graph, tmp_path):
    graph.write_text(CHAIN.replace("invert(lit)", "curves(lit)").replace("amount=level", "1"))
    editor = launch(graph, env=CAIRO)
    editor.wait_for_patches(PATCHES)

    editor.select("neg")
    editor.drag(editor.point("points curve"), editor.point("points curve", down=0.25))
    result = "Result of the point in points"
    editor.wait(lambda: float(editor.text(result)) > 0.75, "the point was dragged")
    editor.keys("Page_Up", "shift+Up")
    editor.wait_for_description("points curve", "Point 1 of 3: 0 becomes 0.1")
    save(editor)
    pixweld("run", graph, "-o", tmp_path / "out.png")
    written = read_patches(tmp_path / "out.png")
    assert (written >= PATCHES).all() and (written[1, 0] > 180).all()
    editor.wait_for_patches(written, tolerance=1)
    editor.keys("ctrl+z", "ctrl+z")  # the key, then the whole drag
    editor.wait_for_patches(PATCHES)

    editor.select("lit")
    editor.click(editor.point("amount value", "text"))
    editor.keys("ctrl+a")
    editor.desktop.xdotool("type", "levle")
    editor.find(re.compile("Did you mean 'level'", re.IGNORECASE))
    editor.keys("ctrl+a")
    editor.desktop.xdotool("type", "level / 4")
    editor.find("= 0.25")
    editor.enter("amount value", "0.5")
    editor.wait_for_patches(PATCHES / 2, tolerance=1)

    choose(editor, "amount", "Add Keyframe")
    wait_for_text(editor, "Value of key 1 of amount", "0.5")
    editor.enter("Value of key 1 of amount", "0.25")
    editor.wait_for_patches(PATCHES / 4, tolerance=1)
    editor.press("Remove key 1 of amount")
    editor.wait_until_gone("Remove key 1 of amount")

    choose(editor, "amount", "Expose as a Graph Parameter")
    wait_for_text(editor, "amount expression", "amount")
    save(editor)
    assert re.search(r'^param amount = 0.25 range\(.*\) ".+"$', graph.read_text(), re.MULTILINE)
    editor.press("Reset amount")
    editor.wait_for_patches(PATCHES)


def test_a_lut_is_chosen_beside_the_graph(launch, tmp_path):
    (tmp_path / "look").mkdir()
    (tmp_path / "look/flip.cube").write_text("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")
    graph = tmp_path / "look/chain.weld"
    graph.write_text(CHAIN.replace("invert(lit)", "lut(lit)").replace("patches", "../patches"))
    editor = launch(graph, env=CAIRO)
    editor.wait_for_patches(PATCHES)
    editor.select("neg")
    editor.press("Choose a LUT")
    editor.find("look")  # in the chooser's path
    editor.choose_file("Choose a LUT", tmp_path / "look/flip.cube")
    editor.wait_for_patches(255 - PATCHES)
    wait_for_text(editor, "file", "flip.cube")


def test_edit_as_code_keeps_the_picture_through_faults(launch, graph):
    graph.write_text(CHAIN.replace("level = 1", "level = 0.5"))
    editor = launch(graph, env=CAIRO)
    before = 255 - PATCHES / 2
    editor.wait_for_patches(before, tolerance=1)
    editor.select("lit")
    editor.wait(lambda: editor.look("amount expression"), "the node was shown")
    editor.press("Edit as Code")
    editor.wait(lambda: "Pixel gain(" in editor.text("source"), "the code was shown")
    editor.wait_for_patches(before, tolerance=1)

    def write(body):
        editor.keys("ctrl+a")
        editor.submit("Pixel f(Pixel p, float amount)")
        editor.desktop.xdotool("type", f"{{ {body} }}")

    write("p;")
    editor.find(re.compile("^Line 1 of the code: This function gives no pixel"))
    write("return q;")
    editor.find(re.compile("^Line 2 of the code: .*'q'"))
    # The viewer's banner may cover the upper patches.
    editor.wait(lambda: np.abs(editor.viewer_patches(3, 2) - before)[1].max() <= 1, "it stayed")
    write("return rgba(amount, 0, 1, 1);")
    editor.wait_for_patches(np.broadcast_to([127.5, 255, 0], PATCHES.shape), tolerance=1)
    editor.wait_until_gone(re.compile("^Line . of the code"))
