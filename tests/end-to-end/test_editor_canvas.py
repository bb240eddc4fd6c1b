"""The canvas's gestures and keys."""

import re

from editor_samples import CAIRO, save

PAIR = 'pixweld 1\nsrc = input(source="patches.png") @ 0, 0\nout = output(src) @ 600, 0\n'


def wait_for_wire(editor, source, target):
    editor.wait_for_description(f"{target} input image", f"Wired from {source}")


def wait_for_no_wire(editor, target):
    editor.wait_for_description(f"{target} input image", "Takes an image")


def choose(editor, prompt, text):
    editor.find(prompt)
    editor.submit(text)
    editor.wait_until_gone(prompt)


def middle_of_wire(editor, source, target):
    start, end = editor.point(f"{source} output image"), editor.point(f"{target} input image")
    return (start[0] + end[0]) // 2, (start[1] + end[1]) // 2


def hover_until_drop_is_offered(editor, x, y):
    """The canvas's edge turns blue once it would take what is being dragged."""
    column, top = editor.point("Graph canvas", across=0.5, down=0)

    def offered():
        editor.move((x + 1, y))
        editor.move((x, y))
        edge = editor.desktop.screenshot().crop((column, top - 8, column + 1, top + 8))
        return any(blue > red + 30 for red, _, blue in edge.getdata())

    editor.wait(offered, "the canvas offered to take the drop")


def test_pointer_gestures(launch, graph):
    graph.write_text(PAIR + "neg = invert() @ 300, 110\n")
    editor = launch(graph, env=CAIRO)
    wait_for_wire(editor, "src", "out")

    editor.drag(editor.point("Node neg"), middle_of_wire(editor, "src", "out"))
    editor.find("Wire from src to neg input image")
    wait_for_wire(editor, "neg", "out")

    x, y = middle_of_wire(editor, "neg", "out")
    editor.drag((x, y - 40), (x, y + 40), button=3)
    wait_for_no_wire(editor, "out")

    editor.drag(editor.point("out input image"), (x, y + 90))
    choose(editor, "Search nodes that fit", "chekcer")
    wait_for_wire(editor, "checker", "out")
    editor.keys("ctrl+z")
    editor.wait_until_gone("Node checker")

    left, top, _, _ = editor.bounds("Node src")
    editor.drag((left - 20, top - 10), editor.point("Node neg"))
    editor.click(editor.point("Node neg"), button=3)
    editor.find("Disconnect")
    editor.keys("Escape")
    editor.wait_until_gone("Disconnect")
    editor.keys("Delete")
    editor.wait_until_gone("Node neg")
    assert not editor.look("Node src")

    x, y = editor.point("Node out")
    editor.desktop.xdotool("keydown", "space")
    editor.drag((x, y), (x - 60, y + 30))
    editor.desktop.xdotool("keyup", "space")
    editor.wait(lambda: editor.point("Node out") == (x - 60, y + 30), "the view moved")
    save(editor)
    assert graph.read_text() == "pixweld 1\nout = output() @ 600, 0\n"


def test_palette_and_minimap(launch, graph):
    graph.write_text(PAIR)
    editor = launch(graph, env=CAIRO)
    wait_for_wire(editor, "src", "out")
    editor.keys("F3", "F4")
    editor.click(editor.point("Color"))

    editor.desktop.xdotool("mousemove", *editor.point("Clamp"), "mousedown", 1)
    x, y = middle_of_wire(editor, "src", "out")
    hover_until_drop_is_offered(editor, x, y)
    editor.desktop.xdotool("mouseup", 1)
    wait_for_wire(editor, "clamp", "out")
    wait_for_wire(editor, "src", "clamp")

    middle = editor.point("Graph canvas")[0]
    editor.click(editor.point("Minimap", across=0.85))
    editor.wait(lambda: abs(editor.point("Node out")[0] - middle) < 60, "the view moved")


def test_a_graph_by_keyboard_alone(launch, graph):
    graph.write_text('pixweld 1\nsrc = input(source="patches.png") @ 0, 0\n')
    editor = launch(graph, env=CAIRO)
    editor.find("Node src")

    editor.keys("Right", "c")
    choose(editor, "Connect src.image to…", "output")
    wait_for_wire(editor, "src", "output")
    editor.keys("shift+Right", "shift+Right", "Left", "shift+c")
    choose(editor, "Insert after src…", "crossfade")
    wait_for_wire(editor, "mix", "output")

    editor.keys("p", "p", "p", "Return")
    choose(editor, "Connect mix.other to…", "src")
    editor.find("Wire from src to mix input other")
    editor.keys("p", "p", "Delete")
    editor.wait_until_gone("Wire from src to mix input image")

    save(editor)
    text = graph.read_text()
    assert "mix = mix(other=src) @" in text
    assert re.search(r"output = output\(mix\) @ 244, 0", text), text
