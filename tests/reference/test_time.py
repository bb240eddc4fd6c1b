"""`delay`, `repeat` and the nodes that remember earlier frames."""

import json

import numpy as np
import pytest
from harness import STEP_16, noise, on_premultiplied, on_rgb, read_tiff, with_alpha, write_tiff

FRAMES = [noise(37, 21, False, seed=seed) for seed in range(6)]


@pytest.fixture
def play(pixweld, tmp_path):
    """Runs `lines` over FRAMES, and returns the frames of each node in `shown`."""
    for index, frame in enumerate(FRAMES):
        write_tiff(tmp_path / f"in.{index}.tif", frame)

    def run(lines, shown, *options, **keywords):
        outputs = [f"out_{name} = output({name}, depth=32, raw=true)" for name in shown]
        text = "\n".join(["pixweld 1", "image = input(raw=true)", *lines, *outputs, ""])
        (tmp_path / "time.weld").write_text(text)
        targets = [part for name in shown for part in ("-o", f"out_{name}={name}.%d.tif")]
        result = pixweld(
            "run", "time.weld", "-i", "in.%d.tif", *targets, *options, cwd=tmp_path, **keywords
        )
        frames = {
            name: [read_tiff(path) for path in sorted(tmp_path.glob(f"{name}.*.tif"))]
            for name in shown
        }
        return frames, result

    return run


def assert_frames(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=STEP_16)


def scan(step):
    """A feedback loop's frames; before the first, it remembers that frame itself."""
    results = []
    for index, frame in enumerate(FRAMES):
        results.append(step(results[-1] if results else frame, frame, index))
    return results


@pytest.mark.parametrize(
    "options, shape", [((), "cpu"), ((), "gpu"), (("--no-fuse",), "cpu")], ids=str
)
def test_delay_and_feedback(play, options, shape):
    lines = [
        "late = delay(image, frames=2)",
        "before = delay(total, initial=image)",
        'total = blend(before, image, mode="add", opacity=0.5)',
    ]
    frames, _ = play(lines, ["late", "total"], *options, env={"PIXWELD_LOOP_SHAPE": shape})
    assert_frames(frames["late"], [0 * FRAMES[0]] * 2 + FRAMES[:-2])
    assert_frames(frames["total"], scan(lambda old, new, _: old + new * [0.5, 0.5, 0.5, 0]))


def test_nodes_with_a_memory(play):
    lines = [
        "average = running_average(image, rate=0.3)",
        "streaks = trails(image, decay=0.8)",
        "change = frame_difference(image, frames=2)",
        "moving = background_subtraction(image, rate=0.3, level=0.37)",
        "held = freeze(image, hold=frame == 2 || frame == 3)",
    ]
    frames, _ = play(lines, ["average", "streaks", "change", "moving", "held"])
    averages = scan(lambda old, new, _: 0.7 * old + 0.3 * new)
    assert_frames(frames["average"], averages)
    assert_frames(frames["streaks"], scan(lambda old, new, _: np.maximum(0.8 * old, new)))
    assert_frames(frames["held"], scan(lambda old, new, index: old if index in (2, 3) else new))
    pairs = zip(FRAMES, FRAMES[:2] + FRAMES[:-2])
    assert_frames(frames["change"], [on_rgb(a, lambda c: abs(c - b[..., :3])) for a, b in pairs])
    masks = [abs(a - b).max(-1, keepdims=True) > 0.37 for a, b in zip(FRAMES, FRAMES[:1] + averages)]
    assert_frames(frames["moving"], [with_alpha(mask, FRAMES[0][..., 3]) for mask in masks])


def test_a_part_of_a_run_has_its_lead_in(play):
    frames, _ = play(["late = delay(image, frames=2)"], ["late"], "--frames", "3:5")
    assert_frames(frames["late"], FRAMES[1:3])

    lines = ["average = running_average(image, rate=0.3)"]
    frames, result = play(lines, ["average"], "--frames", "4:6", "--json")
    assert_frames(frames["average"], scan(lambda old, new, _: 0.7 * old + 0.3 * new)[4:])
    assert json.loads(result.stdout)["frames"] == 2


@pytest.mark.parametrize(
    "lines, message",
    [
        (["a = delay(b)", "b = invert(a)"], "'a' closes a loop, so it needs 'initial'"),
        (["a = delay(image, initial=b)", "b = invert(a)"], "There is a cycle"),
        (["a = trails(b)", "b = invert(a)"], "delay(a, initial=...)' and give 'b' that"),
        (['a = repeat(image, node="measure", times=2)'], "Name a node or group to repeat"),
        (["a = delay(b, initial=image)", "b = invrt(a)"], "Unknown node type 'invrt'"),
        (["a = delay(image, frames=1 + frame)"], "frames of 'a' cannot depend"),
        (['a = repeat(image, node="invrt", times=2)'], "Unknown node type 'invrt'"),
        (["a = repeat(image, times=2)"], "Name a node or group to repeat"),
        (['a = repeat(image, node="invert", times=frame)'], "times of 'a' cannot depend"),
        (['a = repeat(image, node="invert", times=-1)'], "'times'"),
    ],
)
def test_wrong_loops_are_refused(play, lines, message):
    assert message in play(lines, ["a"], status=2)[1].stderr


def test_repeat(check_once):
    image, other = noise(41, 23, False), noise(41, 23, False, seed=1)
    grown = image
    for _ in range(5):
        padded = np.pad(grown, [(1, 1), (1, 1), (0, 0)], "edge")
        peaks = np.max([padded[y : y + 23, x : x + 41] for y, x in np.ndindex(3, 3)], axis=0)
        grown = on_rgb(peaks, lambda c: 0.9 * c)
    spread = "group spread(a) {\n b = dilate(a)\n c = gain(b, amount=0.9)\n return c\n}\n"
    check_once(
        {
            'repeat(image, node="gain", times=3, amount=0.5)': on_rgb(image, lambda c: c / 8),
            'repeat(image, "invert", 0)': image,
            'repeat(image, other, node="blend", times=2, opacity=0.5)': (image + 3 * other) / 4,
            spread + 'repeat(state=image, node="spread", times=5)': grown,
        },
        image=image,
        other=other,
    )


def test_rounds_of_a_repeat_share_their_programs(pixweld, tmp_path):
    graph = tmp_path / "rounds.weld"
    graph.write_text('pixweld 1\na = input()\nb = repeat(a, "sobel", 4)\nc = output(b)\n')
    bench = ["bench", graph, "--size", "16x16", "--json"]
    pixweld(*bench)
    graph.write_text(graph.read_text().replace("4", "57"))
    report = json.loads(pixweld(*bench).stdout)
    assert (report["kernels"], report["programs_built"]) == (57, 0)


def test_deinterlace(check_once):
    image = noise(19, 8, True)
    cases = {}
    for kept, field in enumerate(["top", "bottom"]):
        padded = np.pad(image, [(1, 1), (0, 0), (0, 0)], "reflect")
        means = on_premultiplied(padded, lambda p: (p[:-2] + p[2:]) / 2)
        means[kept::2] = image[kept::2]
        cases[f'deinterlace(image, field="{field}")'] = means
    check_once(cases, image=image)


def test_optical_flow_finds_a_known_movement(pixweld, tmp_path):
    y, x = np.mgrid[:96, :128].astype(float)
    waves = np.random.default_rng(2).uniform(-1, 1, (40, 3))
    waves[:, :2] *= np.geomspace(0.05, 0.6, 40)[:, None]
    for index, (dx, dy) in enumerate([(0, 0), (6.5, -3.25)]):
        gray = 0.5 + sum(np.sin(a * (x - dx) + b * (y - dy) + 3 * c) for a, b, c in waves) / 30
        write_tiff(tmp_path / f"in.{index}.tif", with_alpha(gray[..., None], np.ones(x.shape)))
    lines = ["a = input(raw=true)", "b = optical_flow(a)", "c = output(b, depth=32, raw=true)"]
    (tmp_path / "flow.weld").write_text("\n".join(["pixweld 1", *lines, ""]))
    pixweld("run", "flow.weld", "-i", "in.%d.tif", "-o", "out.%d.tif", cwd=tmp_path)

    still, moved = (read_tiff(path)[..., :2] for path in sorted(tmp_path.glob("out.*.tif")))
    assert abs(still).max() < 0.01
    assert abs(moved[16:-16, 16:-16] - [6.5, -3.25]).max() < 0.15
