"""The picture and the graph that the editor's tests start from."""

import numpy as np
from PIL import Image

CAIRO = {"GSK_RENDERER": "cairo"}
PATCHES = np.array(
    [
        [[200, 40, 10], [20, 180, 60], [30, 70, 220]],
        [[120, 120, 120], [90, 10, 100], [250, 240, 30]],
    ]
)
PATCH_SIDE = 32
CHAIN = """pixweld 1
# A comment that must survive.
param level = 1 range(0, 2)
src = input(source="patches.png") @ 0, 0
lit = gain(src, amount=level)     @ 200, 0
neg = invert(lit)                 @ 400, 0
out = output(neg)                 @ 600, 0
"""


def read_patches(path):
    middle = PATCH_SIDE // 2
    return np.asarray(Image.open(path).convert("RGB"))[middle::PATCH_SIDE, middle::PATCH_SIDE]


def grab(editor, x, y, width, height):
    return np.asarray(editor.desktop.screenshot()).astype(int)[y : y + height, x : x + width]


def is_outlined(editor, node):
    x, y, width, height = editor.bounds(f"Node {node}")
    return np.ptp(grab(editor, x + width // 2, y + height, 1, 14), axis=2).max() > 30


def save(editor):
    editor.wait_for_window("^• chain.weld")
    editor.keys("ctrl+s")
    editor.wait_for_window("^chain.weld")
