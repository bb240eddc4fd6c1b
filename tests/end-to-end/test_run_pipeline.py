"""`pixweld run` around the kernels: its report, its memory, and pictures too large for a device."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from media_tools import (
    ORIENTATION_TAG,
    ffmpeg,
    make_counter,
    make_noise,
    measure_peak_memory,
    read_counter,
    workspace,
    write_graph,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)

STAGES = ["decode", "upload", "kernels", "download", "encode"]
ONE_MEGABYTE = {"PIXWELD_MEMORY_LIMIT": 1}


def write_look(*lines):
    return write_graph("look.weld", "src = input()", *lines, "out = output(look)")


def save_noise(name, width, height, **options):
    Image.fromarray(make_noise(height, width, 3)).save(name, **options)


def run_whole_and_in_bands(pixweld, source, suffix, shape="cpu"):
    for name, limit in (("whole", {}), ("bands", ONE_MEGABYTE)):
        arguments = ("look.weld", "-i", source, "-o", name + suffix, "--json")
        result = pixweld("run", *arguments, env={"PIXWELD_LOOP_SHAPE": shape, **limit})
        assert (json.loads(result.stdout)["bands"] > 1) == bool(limit)
    return Path("whole" + suffix), Path("bands" + suffix)


def test_the_slowest_stage_and_the_codecs_are_named(pixweld):
    make_counter("in.mp4", 5)
    arguments = ("run", "copy.weld", "-i", "in.mp4", "-o", "out.mp4")
    last_line = pixweld(*arguments).stderr.splitlines()[-1]
    assert re.match(f"5 frames in .*; slowest stage: ({'|'.join(STAGES)}) ", last_line)

    report = json.loads(pixweld(*arguments, "--json", env={"PIXWELD_HARDWARE_CODECS": 0}).stdout)
    seconds = report["stage_seconds"]
    assert list(seconds) == STAGES
    assert report["slowest_stage"] == max(seconds, key=seconds.get)
    assert seconds["kernels"] > 0
    assert (report["decoder"], report["encoder"]) == ("avdec_h264", "x264enc")


def test_y4m_through_pinned_memory(pixweld):
    make_counter("in.y4m", 20)
    pixweld("run", "copy.weld", "-i", "in.y4m", "-o", "out.y4m", env={"PIXWELD_LOOP_SHAPE": "gpu"})
    assert read_counter("out.y4m") == list(range(20))


def test_bands_give_the_same_picture(pixweld):
    save_noise("in.png", 301, 1203)
    write_look("soft = gaussian_blur(src, sigma=3)", "look = sobel(soft)")
    whole, bands = run_whole_and_in_bands(pixweld, "in.png", ".png")
    np.testing.assert_array_equal(Image.open(bands), Image.open(whole))


@pytest.mark.parametrize("shape", ["cpu", "gpu"])
def test_bands_give_the_same_video(pixweld, shape):
    save_noise("in.png", 641, 1501)
    ffmpeg("-loop 1 -i in.png -frames:v 4 -pix_fmt yuv420p in.y4m")
    write_look("look = gaussian_blur(src, sigma=1)")
    whole, bands = run_whole_and_in_bands(pixweld, "in.y4m", ".y4m", shape)
    assert bands.read_bytes() == whole.read_bytes()


@pytest.mark.parametrize("node, orientation", [("transform(src, angle=9)", 1), ("invert(src)", 3)])
def test_what_cannot_be_cut_is_refused_with_its_size(pixweld, node, orientation):
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = orientation
    save_noise("in.jpg", 512, 1000, exif=exif)
    write_look(f"look = {node}")
    result = pixweld("run", "look.weld", "-i", "in.jpg", "-o", "a.png", status=1, env=ONE_MEGABYTE)
    assert "needs 5 MB of memory, but PIXWELD_MEMORY_LIMIT allows 1 MB" in result.stderr
    assert not Path("a.png").exists()


def test_a_wrong_memory_limit_is_refused(pixweld):
    arguments = ("copy.weld", "-i", "test", "-o", "a.png")
    result = pixweld("run", *arguments, status=2, env={"PIXWELD_MEMORY_LIMIT": "2GB"})
    assert "takes a number of megabytes" in result.stderr


def test_sizes_inside_a_plan_may_change_with_time(pixweld):
    save_noise("in.png", 200, 120)
    write_look("look = gaussian_blur(src, sigma=24 + 8 * sin(time))")
    arguments = ("run", "look.weld", "-i", "in.png", "--rate", "1")
    pixweld(*arguments, "--frames", "0:9", "-o", "run.%d.png")
    for frame in (2, 5, 8):
        pixweld(*arguments, "--frames", f"{frame}:{frame + 1}", "-o", "alone.png")
        np.testing.assert_array_equal(Image.open(f"run.{frame}.png"), Image.open("alone.png"))


def test_memory_does_not_grow_with_the_length(plain_program):
    def measure(frames):
        arguments = f"copy.weld -i in.y4m -o out.mp4 --frames 0:{frames}"
        return measure_peak_memory(plain_program, *arguments.split())

    ffmpeg("-f lavfi -i color=s=320x240 -frames:v 600 -pix_fmt yuv420p in.y4m")
    measure(1)  # builds the kernel
    assert measure(600) < 1.05 * measure(60)


def test_paths_from_set_start_from_the_current_folder(pixweld):
    Path("graphs").mkdir()
    lines = ('param to = "x.png"', "src = input()", "out = output(src, target=to)")
    write_graph("graphs/a.weld", *lines)
    save_noise("in.png", 8, 8)
    pixweld("run", "graphs/a.weld", "--set", "src.source=in.png", "--set", "to=out.png")
    np.testing.assert_array_equal(Image.open("out.png"), Image.open("in.png"))
