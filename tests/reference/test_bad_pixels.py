"""NaN or infinity in one pixel reaches no farther than a node's stated reach, for every node."""

import json

import cv2
import numpy as np
import pytest
from harness import Runner, make_call

WIDTH, HEIGHT, X, Y = 161, 129, 70, 59

# Inputs scrub what is not finite, so the pictures are made in the graph.
SOURCE = f'''
param source = """
Pixel spoiled(Here here, float seed, float color, float alpha, float divisor, float when)
{{
  float t = here.x * 0.37f + here.y * seed + here.frame * 0.1f, s = here.x * here.y * 0.01f;
  Pixel p = rgba(0.5f + 0.4f * sin(t), 0.5f + 0.4f * sin(s), 0.5f + 0.4f * cos(s + t), 0.75f);
  bool hit = (int)here.x == {X} && (int)here.y == {Y} && here.frame == when;
  float bad = color / divisor;
  return hit ? rgba(bad, bad, bad, alpha > 0.0f ? bad : p.a) : p;
}}"""
'''
FAULTS = {
    "NaN": "color=0, divisor=0",
    "NaN in alpha too": "color=0, divisor=0, alpha=1",
    "infinity": "color=1, divisor=0",
    "minus infinity": "color=-1, divisor=0",
}

# In pixels, with the arguments of the node's example. Any other node reaches 0, unless its category
# says otherwise.
REACHES = {
    "adaptive_threshold": 5,
    "bilateral": 4,
    "bloom": 19,
    "box_blur": 4,
    "close": 4,
    "convolve": 1,
    "deinterlace": 1,
    "demosaic": 2,
    "dilate": 2,
    "directional_blur": 7,
    "erode": 2,
    "gaussian_blur": 13,
    "guided": 8,
    "harris": 3,
    "laplacian": 1,
    "median": 2,
    "non_local_means": 4,
    "open": 4,
    "repeat": 21,
    "sobel": 1,
    "unsharp": 7,
}
# Other methods take over at these sizes.
WIDE = {
    "box_blur(image, 12)": 12,
    "erode(image, 12)": 12,
    "dilate(image, 12)": 12,
    "guided(image, radius=12)": 24,
    "median(image, 12)": 12,
    "gaussian_blur(image, 12)": 48,
}
# Only a fused plan has these methods.
NARROW = {"box_blur(image, 2)": 2, "erode(image, 2)": 2, "gaussian_blur(image, 2)": 7}
# One pixel can rightly change any other in these, but must leave it finite.
UNBOUNDED = {"canny", "distance_transform", "frequency_filter", "optical_flow", "spectrum"}
UNBOUNDED |= {"vectorscope", "waveform"}


def render(runner, calls, arguments):
    pictures = f"image = code(source=source, seed=0.21, {arguments})\n"
    pictures += f"other = code(source=source, seed=0.53, {arguments})\n"
    first, *rest = calls
    return dict(zip(calls, runner.render([SOURCE + pictures + first, *rest])))


def make_runner(pixweld, folder, *options):
    (folder / "look.cube").write_text("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")
    return Runner(pixweld, folder, ["--trust", "--size", f"{WIDTH}x{HEIGHT}", *options])


def around(reach, shape=(HEIGHT, WIDTH)):
    y, x = np.indices(shape[:2])
    return np.maximum(abs(x - X), abs(y - Y)) <= reach


def find_leaks(runner, calls, allowed, when=0):
    """allowed(call, clean picture) gives the pixels that may go bad, and a bound for the others."""
    clean = render(runner, calls, "when=-1")
    leaks = []
    for fault, arguments in FAULTS.items():
        for call, result in render(runner, calls, f"when={when}, {arguments}").items():
            free, bound = allowed(call, clean[call])
            good = np.isfinite(result) & (np.abs(result - clean[call]) <= bound)
            leaked = ~good.all(axis=2) & ~free
            if leaked.any():
                leaks.append(f"{call}: {fault} spoils {leaked.sum()} pixels beyond its reach")
    return leaks


@pytest.fixture(scope="module")
def examples(pixweld):
    """Each node that takes a picture, by the call of its example."""
    nodes = json.loads(pixweld("nodes", "--json").stdout)
    nodes = [node for node in nodes if node["inputs"] and node["kind"] != "output"]
    return {make_call(node, node.get("example")): node for node in nodes}


def test_every_node(pixweld, tmp_path, examples):
    runner = make_runner(pixweld, tmp_path, "--no-fuse")
    calls = [*examples, *WIDE]
    poked = render(runner, calls, "color=1000, alpha=1, divisor=1")

    def allowed(call, clean):
        if call in WIDE:
            return around(WIDE[call]), 1e-5
        name, category = examples[call]["name"], examples[call]["category"]
        own = around(REACHES.get(name, 0), clean.shape)
        if name in UNBOUNDED:
            return own, np.inf
        if category == "measure":
            # One pixel fewer is counted, which can tip the few that lie at a threshold.
            tipped = np.abs(poked[call] - clean).max(axis=2) > 0.5
            return own | (tipped & (name == "otsu_threshold")), 0.05
        if category == "geometry" or name == "place":
            # Where a large finite value goes, and the taps beside it that weigh nothing.
            moved = (poked[call] != clean).any(axis=2).astype(np.uint8)
            return cv2.dilate(moved, np.ones((5, 5))) > 0, 1e-5
        return own, 1e-5

    leaks = find_leaks(runner, calls, allowed)
    assert not leaks, "\n".join(leaks)


def test_every_number(pixweld, tmp_path, examples):
    """A measurement leaves the bad pixel out, and so hardly changes."""
    calls = []
    for index, (call, node) in enumerate(examples.items()):
        before = f"node{index} = {call}\n"
        for port in node["outputs"]:
            if port["type"] == "number":
                calls.append(f"{before}measure(node{index}.{port['name']})")
                before = ""
    assert calls
    runner = make_runner(pixweld, tmp_path, "--no-fuse")
    leaks = find_leaks(runner, calls, lambda _, clean: (np.False_, 0.01 * np.abs(clean) + 1e-3))
    assert not leaks, "\n".join(leaks)


def test_fused_filters(pixweld, tmp_path):
    runner = make_runner(pixweld, tmp_path)
    leaks = find_leaks(runner, list(NARROW), lambda call, _: (around(NARROW[call]), 1e-5))
    assert not leaks, "\n".join(leaks)


def test_memories_recover(pixweld, tmp_path, examples):
    """Three frames after the bad one, all is finite again."""
    runner = make_runner(pixweld, tmp_path, "--no-fuse", "--frames", "4:5")
    calls = [call for call, node in examples.items() if node["category"] == "time"]
    for fault, arguments in FAULTS.items():
        results = render(runner, calls, f"when=1, {arguments}")
        assert not [call for call in calls if not np.isfinite(results[call]).all()], fault
