"""`pixweld run`: its command line, several inputs and outputs, time, and wrong requests."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from media_tools import (
    frame_times,
    list_files,
    make_counter,
    make_quadrants,
    read_counter,
    workspace,
    write_graph,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)


def test_set_changes_the_result_without_building(pixweld, no_programs):
    Image.new("RGB", (8, 8), (100, 50, 20)).save("in.png")
    write_graph("g.weld", "param k = 2", "a = input()", "b = gain(a, amount=k)", "c = output(b)")
    command = "run", "g.weld", "-i", "in.png", "-o", "out.png"
    pixweld(*command, env=no_programs)
    assert Image.open("out.png").getpixel((3, 3)) == (200, 100, 40)

    result = pixweld(*command, "--set", "k=0.5", "--json", env=no_programs)
    assert Image.open("out.png").getpixel((3, 3)) == (50, 25, 10)
    report = json.loads(result.stdout)
    assert (report["frames"], report["programs_built"]) == (1, 0)
    assert report["seconds"] > 0 and report["device"]


def test_paths_in_a_graph_start_from_it_and_targets_need_trust(pixweld):
    os.mkdir("sub")
    make_quadrants().save("sub/in.png")
    write_graph("sub/g.weld", 'a = input(source="in.png")', 'b = output(a, target="out.png")')

    assert "--trust" in pixweld("run", "sub/g.weld", status=2).stderr
    assert not Path("sub/out.png").exists()
    pixweld("run", "sub/g.weld", "-o", "here.png")
    pixweld("run", "sub/g.weld", "--trust")
    assert Path("here.png").read_bytes() == Path("sub/out.png").read_bytes()


@pytest.mark.parametrize("source", ["camera", "gst:videotestsrc num-buffers=1"])
def test_sources_in_a_graph_need_trust(pixweld, source):
    write_graph("g.weld", f'a = input(source="{source}")', "b = output(a)")
    assert "--trust" in pixweld("run", "g.weld", "-o", "null", status=2).stderr


def test_several_inputs_and_outputs(pixweld):
    make_counter("main.y4m", 8, rate=20)
    make_counter("slow.y4m", 3, rate=10)
    write_graph(
        "g.weld",
        "held = input()",
        "looped = input(loop=true)",
        "clock = input(main=true)",
        "a = output(clock)",
        "b = output(held)",
        "c = output(looped)",
    )
    sources = ["-i", "main.y4m", "-i", "held=slow.y4m", "-i", "looped=slow.y4m"]
    pixweld("run", "g.weld", *sources, "-o", "b=b.y4m", "-o", "a.y4m", "-o", "c=c.y4m")
    assert read_counter("a.y4m") == list(range(8))
    assert read_counter("b.y4m") == [0, 0, 1, 1, 2, 2, 2, 2]
    assert read_counter("c.y4m") == [0, 0, 1, 1, 2, 2, 0, 0]


def test_time_counts_from_the_first_frame_whatever_frames_says(pixweld):
    Image.new("RGB", (8, 8), (100, 100, 100)).save("in.png")
    write_graph("g.weld", "a = input()", "b = gain(a, amount=time + frame / 100)", "c = output(b)")
    pixweld("run", "g.weld", "-i", "in.png", "-o", "%02d.png", "--frames", "4:7", "--rate", "10")
    grays = {path.name: Image.open(path).getpixel((0, 0))[0] for path in Path().glob("0*.png")}
    assert grays == {"04.png": 44, "05.png": 55, "06.png": 66}


def test_test_pattern_takes_size_and_rate(pixweld):
    options = ["-i", "test:blue", "--size", "64x48"]
    pixweld("run", "copy.weld", *options, "-o", "out.png")
    assert Image.open("out.png").getcolors() == [(64 * 48, (0, 0, 255))]
    pixweld("run", "copy.weld", *options, "-o", "out.mp4", "--rate", "29.97", "--frames", ":4")
    np.testing.assert_allclose(frame_times("out.mp4"), np.arange(4) * 1001 / 30000, atol=1e-5)


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        ("copy.weld -i in.png", 2, "-o FILE"),
        ("copy.weld -o out.png", 2, "'src' has no source"),
        ("none.weld -i in.png", 2, "no output"),
        ("none.weld -i in.png -o out.png", 2, "no output"),
        ("copy.weld -i test -o out.mp4", 2, "never ends"),
        ("copy.weld -i test:bal -o out.png", 2, "Did you mean 'ball'"),
        ("copy.weld -i gst:nosuchelement -o out.png", 2, "nosuchelement"),
        ("copy.weld -i in.png -o out.xyz", 2, ".png"),
        ("copy.weld -i in.png -i in.png -o out.png", 2, "twice"),
        ("copy.weld -i out=in.png -o out.png", 2, "'out' is not one"),
        ("two.weld -i in.png -o a=out.png -o b=./out.png", 2, "same target"),
        ("copy.weld -i in.png -o - --json", 2, "standard output"),
        ("copy.weld -i in.png -o out.png --frames 5:5", 2, "FIRST:END"),
        ("copy.weld -i in.png -o out.png --frames 2147483647:5", 2, "FIRST:END"),
        ("copy.weld -i in.png -o out.png --rate 0", 2, "--rate"),
        ("copy.weld -i in.png -o out.png --quality 101", 2, "--quality"),
        ("copy.weld -i in.y4m -o out.y4m --frames 3:9", 2, "ends after 3"),
        ("copy.weld -i in.y4m -o out.png", 2, "out.%04d.png"),
        ("copy.weld -i gone.png -o out.png", 1, "'gone.png': No such file"),
        ("copy.weld -i gone.%04d.png -o out.png", 1, "No file fits"),
        ("copy.weld -i . -o out.png", 1, "folder"),
        ("copy.weld -i copy.weld -o out.png", 1, "not a picture or a video"),
        ("copy.weld -i in.png -o gone/out.png", 1, "no folder 'gone'"),
    ],
)
def test_a_wrong_request_gets_one_message_and_leaves_nothing(pixweld, arguments, status, words):
    make_quadrants().save("in.png")
    Path("in.y4m").write_bytes(b"YUV4MPEG2 W2 H2 F25:1\n" + b"FRAME\n123456" * 3)
    write_graph("none.weld", "src = input()")
    write_graph("two.weld", "src = input()", "a = output(src)", "b = output(src)")
    before = list_files()

    result = pixweld("run", *arguments.split(), status=status)
    assert words in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert list_files() == before
