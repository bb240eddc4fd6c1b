"""`pixweld export`: standalone C and bundles, used from a temporary folder."""

import csv
import os
import shutil
import subprocess

import numpy as np
import pytest
from export_tools import Exported, ExportError, make
from media_tools import make_noise, read_files
from PIL import Image

LOOK = '''pixweld 1
param sigma = 1 range(0, 20)
param lift = [0, 0.1, 0]
logo = input()
src  = input(main=true)
soft = gaussian_blur(src, sigma=sigma)
tone = lut(soft, file="tone.cube")
tint = color_matrix(tone, offset=lift)
own  = code(tint, source="""Pixel f(Pixel p, Here here) { p.r *= 1.0f - here.time; return p; }""")
both = blend(own, logo, mode="screen", opacity=0.5)
out  = output(both)
'''
TRAIL = """pixweld 1
param length = 1 range(1, 9)
src   = input()
last  = delay(mixed, src)
mixed = blend(src, last, opacity=0.5)
stats = statistics(mixed)
mean  = measure(stats.mean)
count = measure(frame)
twice = repeat(mixed, node=gain, times=length)
part  = crop(twice, 0, 0, src.width - 4, src.height)
out   = output(part)
"""
HOSTILE_NAME = 'int "$(touch x)" \'; *\n??= pxw é'
HOSTILE = r"""pixweld 1
param pxw_PXW = 0.5 "*/ #error no \n#error no ??/ /* \\"
param double = 1
int   = input()
M_PI  = gain(int, amount=pxw_PXW * double)
words = text(text="\"*/ ??/ %s\\\n#error", size=12)
sin   = blend(M_PI, words)
while = output(sin)
"""
CUBE = "LUT_3D_SIZE 2\n" + "".join(
    f"{0.9 * r} {0.2 * r + 0.7 * g} {0.1 + 0.6 * b}\n" for b in (0, 1) for g in (0, 1) for r in (0, 1)
)
PLAIN = "pixweld 1\nparam amount = 1\nsrc = input()\nlit = gain(src, amount)\nout = output(lit)\n"


def save(path, pixels):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path)
    return path


def load(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def assert_same(actual, expected):
    """Other kernels may round a few values the other way."""
    assert actual.shape == expected.shape
    difference = np.abs(actual.astype(int) - expected)
    assert difference.max() <= 1 and difference.mean() < 0.01


def export(pixweld, folder, name, text, *options):
    (folder / f"{name}.weld").write_text(text)
    pixweld("export", folder / f"{name}.weld", "--to", "c", "-o", folder / "c", *options)
    return folder / "c"


@pytest.fixture(scope="module")
def look(pixweld, tmp_path_factory):
    folder = tmp_path_factory.mktemp("look")
    (folder / "tone.cube").write_text(CUBE)
    make(export(pixweld, folder, "my-look", LOOK, "--trust"), "shared")
    return folder


@pytest.fixture(scope="module")
def trail(pixweld, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trail")
    make(export(pixweld, folder, "trail", TRAIL), "shared")
    return folder


@pytest.mark.parametrize(
    "shape, format, sigma",
    [("cpu", "rgba", 1), ("gpu", "bgra", 1), ("cpu", "bgrx", 2.5)],
)
def test_pixels_are_those_of_run(pixweld, look, tmp_path, monkeypatch, shape, format, sigma):
    channels = 3 if format.endswith("x") else 4
    with monkeypatch.context() as patch:
        patch.setenv("PIXWELD_LOOP_SHAPE", shape)
        graph = Exported(look / "c", "my_look")
    with graph:
        graph.set_param("sigma", sigma)
        graph.set_param("lift[2]", 0.2)
        for width, height, padding in (131, 37, 0), (45, 141, 7):
            src, logo = make_noise(height, width, 4), make_noise(23, 19, 4, seed=2)
            pixweld("run", look / "my-look.weld", "--trust", "-o", tmp_path / "out.png",
                    "-i", save(tmp_path / "src.png", src[..., :channels]),
                    "-i", f"logo={save(tmp_path / 'logo.png', logo[..., :channels])}",
                    "--set", f"sigma={sigma}", "--set", "lift=0,0.1,0.2")
            made = graph.process([src, logo], format, padding=padding)
            assert_same(made, load(tmp_path / "out.png"))
        assert graph.kernel_milliseconds() > 0
        assert not graph.process([src, logo], format, time=1)[30:, :, 0].any()


def test_feedback_numbers_and_reset(pixweld, trail, tmp_path):
    frames = [make_noise(21, 37, 4, seed=seed) for seed in range(3)]
    for number, frame in enumerate(frames):
        save(tmp_path / f"in{number}.png", frame)
    pixweld("run", trail / "trail.weld", "-i", tmp_path / "in%d.png", "-o", tmp_path / "out%d.png",
            "--measure", tmp_path / "numbers.csv")
    rows = list(csv.DictReader((tmp_path / "numbers.csv").read_text().splitlines()))
    with Exported(trail / "c", "trail") as graph:
        for _ in range(2):
            with pytest.raises(ExportError, match="before a frame"):
                graph.get_number("mean")
            for number, (frame, path) in enumerate(zip(frames, sorted(tmp_path.glob("out*.png")))):
                assert_same(graph.process([frame]), load(path))
                assert graph.get_number("mean") == pytest.approx(float(rows[number]["mean"]), 1e-4)
                assert graph.get_number("count") == number
            graph.reset()


def test_another_size_starts_the_past_afresh(trail):
    wide, tall = make_noise(32, 64, 4), make_noise(64, 32, 4, seed=2)
    with Exported(trail / "c", "trail") as graph:
        first = graph.process([tall]).copy()
        graph.process([wide])
        assert_same(graph.process([tall]), first)


def test_wrong_calls_are_explained(trail):
    with pytest.raises(ExportError, match="No OpenCL device matches 'abacus'"):
        Exported(trail / "c", "trail", b"abacus")
    with Exported(trail / "c", "trail") as graph:
        with pytest.raises(ExportError, match="no param 'width'"):
            graph.set_param("width", 1)
        for value in 10, float("nan"):
            with pytest.raises(ExportError, match="'length' takes a number from 1 to 9"):
                graph.set_param("length", value)
        with pytest.raises(ExportError, match="cannot be 0x3"):
            graph.process([make_noise(3, 0, 4)])
        graph.set_param("length", 2)
        with pytest.raises(ExportError, match="'twice'.*fixed at 1"):
            graph.process([make_noise(9, 9, 4)])
        graph.set_param("length", 1)
        assert graph.process([make_noise(9, 9, 4)]).shape == (9, 5, 4)


def test_two_graphs_in_one_program(look, trail, tmp_path):
    (tmp_path / "main.c").write_text(
        '#include "my_look.h"\n#include "trail.h"\n#include <stdio.h>\nint main(void) {\n'
        'printf("%s %s", my_look_get_name(MY_LOOK_NAME_PARAM, 0),\n'
        "       trail_get_name(TRAIL_NAME_PARAM, 0)); }\n"
    )
    folders = look / "c", trail / "c"
    sources = [path for folder in folders for path in folder.rglob("*.c") if path.stem != "example"]
    subprocess.run(["cc", "main.c", *sources, *(f"-I{folder}" for folder in folders), "-pthread",
                    "-ldl", "-lm"], cwd=tmp_path, check=True)
    assert subprocess.check_output([tmp_path / "a.out"]) == b"sigma length"


def test_hostile_names_stay_text_and_the_example_works(pixweld, tmp_path):
    folder = export(pixweld, tmp_path, HOSTILE_NAME, HOSTILE)
    make(folder)
    example = shutil.copy(folder / "example", tmp_path)
    shutil.rmtree(folder)
    source = save(tmp_path / "in.ppm", make_noise(41, 75, 3))
    subprocess.run([example, "pxw_PXW=0.25", source, tmp_path / "out.ppm"], cwd="/", check=True)
    pixweld("run", tmp_path / f"{HOSTILE_NAME}.weld", "--set", "pxw_PXW=0.25",
            "-i", save(tmp_path / "in.png", make_noise(41, 75, 3)), "-o", tmp_path / "out.png")
    assert_same(load(tmp_path / "out.ppm"), load(tmp_path / "out.png"))

    assert b"OpenCL" not in subprocess.check_output(["ldd", example])
    failed = subprocess.run([example, source, tmp_path / "out.ppm"], capture_output=True, text=True,
                            env={"OCL_ICD_VENDORS": str(tmp_path / "none")})
    assert failed.returncode == 1 and "There is no OpenCL device" in failed.stderr


@pytest.mark.parametrize("name, header", [("time", "graph_time.h"), ("3 D", "graph_3_d.h")])
def test_names_that_would_mean_something_else(pixweld, tmp_path, name, header):
    assert (export(pixweld, tmp_path, name, PLAIN) / header).exists()


@pytest.mark.parametrize(
    "text, words",
    [
        ("pixweld 1\nsrc = input()\nwaves = spectrum(src)\nout = output(waves)\n",
         "'waves' (spectrum) cannot be exported"),
        (LOOK, "--trust"),
        ("pixweld 1\nsrc = input()\n", "no output"),
    ],
    ids=["library", "trust", "no-output"],
)
def test_a_refusal_leaves_nothing(pixweld, tmp_path, text, words):
    (tmp_path / "tone.cube").write_text(CUBE)
    (tmp_path / "g.weld").write_text(text)
    result = pixweld("export", tmp_path / "g.weld", "--to", "c", "-o", tmp_path / "a/b", status=2)
    assert words in result.stderr and not (tmp_path / "a").exists()


def test_only_its_own_files_are_replaced(pixweld, tmp_path):
    folder = export(pixweld, tmp_path, "first", PLAIN)
    (folder / "notes.txt").write_text("mine")
    export(pixweld, tmp_path, "second", PLAIN, "--set", "amount=2.5")
    assert "amount = 2.5" in (folder / "second.h").read_text() and not (folder / "first.h").exists()

    command = "export", tmp_path / "first.weld", "--to", "c", "-o", folder
    (folder / "example.c").write_text("mine")
    before = read_files(folder)
    assert "example.c' is in the way" in pixweld(*command, status=1).stderr
    assert read_files(folder) == before

    # This one is only met after other files have been moved in.
    shutil.rmtree(folder / "kernels")
    (folder / "kernels").write_text("mine")
    before = read_files(folder)
    assert "not a folder" in pixweld(*command, "--force", status=1).stderr
    assert read_files(folder) == before

    (folder / "kernels").unlink()
    pixweld(*command, "--force")
    assert (folder / "example.c").read_text() != "mine" == (folder / "notes.txt").read_text()


def test_a_graph_that_is_bundled_in_place_stays_the_users(pixweld, tmp_path):
    for name in "first", "second":
        (tmp_path / f"{name}.weld").write_text(PLAIN)
        pixweld("export", f"{name}.weld", "--to", "bundle", "-o", ".", cwd=tmp_path)
    pixweld("export", "second.weld", "--to", "c", "-o", ".", cwd=tmp_path)
    assert {"first.weld", "second.weld", "run.sh"} < {path.name for path in tmp_path.iterdir()}


def test_a_bundle_runs_without_the_originals(pixweld, build_dir, tmp_path):
    home = tmp_path / "home"
    users = home / "data/pixweld/nodes"
    for number in range(2):
        save(home / f"shots/a{number}.png", make_noise(21, 33, 4, seed=number))
    logo = save(home / "art/a0.png", make_noise(9, 9, 4, seed=5))
    files = {
        users / "tone.cube": CUBE,
        users / "toned.weld": 'pixweld 1\ngroup toned(image) {\n  a = lut(image, "tone.cube")\n'
                              "  b = halve(a)\n  return b\n}\n",
        users / "halve.cl": "Pixel halve(Pixel p) { p.g *= 0.5f; return p; }",
        users / "private.cl": "Pixel private_(Pixel p) { return p; }",
        home / "work/tone.cube": CUBE.replace("0.9", "0.5"),
        home / f"work/{HOSTILE_NAME}.weld":
            f'pixweld 1\nparam opacity = 1\nsrc = input("../shots/a%d.png")\nlogo = input("{logo}")\n'
            'a = toned(src)\nb = lut(a, "tone.cube")\nc = blend(b, logo, opacity=opacity)\n'
            'out = output(c, "../shots/made%d.png")\n',
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    graph, env = list(files)[-1], {"XDG_DATA_HOME": home / "data"}
    command = "export", graph, "--to", "bundle", "-o", tmp_path / "b", "--set", "opacity=0.5"
    assert "--trust" in pixweld(*command, env=env, status=2).stderr
    pixweld(*command, "--trust", env=env)
    pixweld("run", graph, "--trust", "--set", "opacity=0.5", env=env)
    expected = {path.name: load(path) for path in home.glob("shots/made*.png")}

    logo.unlink()
    assert "'logo'" in pixweld(*command, "--trust", env=env, status=1).stderr
    shutil.rmtree(home)
    moved = (tmp_path / "b").rename(tmp_path / "moved here")
    subprocess.run([moved / "run.sh"], cwd="/", check=True,
                   env={**os.environ, "PIXWELD": str(build_dir / "app/cli/pixweld")})
    assert sorted(path.name for path in moved.glob("nodes/*")) == ["halve.cl", "toned.weld"]
    assert len(expected) == 2
    for name, pixels in expected.items():
        assert np.array_equal(load(moved / name), pixels)
