"""`pixweld run` loses nothing: old targets stay whole, and no stray file is left."""

import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from media_tools import (
    PATIENCE_SECONDS,
    Y4M_FRAME,
    Y4M_HEADER,
    has_begun_writing,
    keep_only_plugins,
    list_files,
    make_counter,
    make_quadrants,
    read_counter,
    read_files,
    running,
    wait_until,
    workspace,
    write_graph,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)

ENDLESS = "copy.weld -i test:snow --size 320x240 --frames 0:9999999"


def has_nameless_files():
    try:
        os.close(os.open(".", os.O_TMPFILE | os.O_RDWR))
    except OSError:
        return False
    return True


@pytest.mark.parametrize(
    "arguments",
    [
        "copy.weld -i in.png -o in.png",
        "copy.weld -i in.png -o ./in.png",
        "copy.weld -i in.png -o soft.png",
        "copy.weld -i in.png -o hard.png",
        "copy.weld -i - -o in.y4m",
        "lut.weld -i in.png --measure look.cube",
    ],
)
def test_writing_over_an_input_is_refused(pixweld, arguments):
    make_quadrants().save("in.png")
    os.symlink("in.png", "soft.png")
    os.link("in.png", "hard.png")
    Path("in.y4m").write_bytes(Y4M_HEADER + Y4M_FRAME)
    Path("look.cube").write_text("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n")
    write_graph("lut.weld", "src = input()", 'look = lut(src, "look.cube")', "n = measure(frame)")
    before = read_files()

    with open("in.y4m") as stdin:
        assert "also an input" in pixweld("run", *arguments.split(), status=2, stdin=stdin).stderr
    assert read_files() == before


def test_replacing_a_target_keeps_its_link_and_permissions(pixweld):
    make_quadrants().save("in.png")
    Path("real.png").touch(0o600)
    os.symlink("real.png", "link.png")
    before = list_files()
    pixweld("run", "copy.weld", "-i", "in.png", "-o", "link.png")
    assert Path("link.png").is_symlink()
    assert Image.open("real.png").size == (64, 32)
    assert (Path("real.png").stat().st_mode & 0o777, list_files()) == (0o600, before)

    pixweld("run", "copy.weld", "-i", "in.png", "-o", "new.png", umask=0o027)
    assert Path("new.png").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("target", ["out.mp4", "out.y4m", "out.png"])
def test_a_full_disk_leaves_the_old_target(pixweld, target):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    arguments = ["run", "copy.weld", "-i", "test:snow", "--size", "1024x768", "--frames", "0:1"]
    pixweld(*arguments, "-o", target)
    before = read_files()

    result = pixweld(*arguments, "-o", target, status=1, preexec_fn=limit_files)
    assert result.stderr.startswith(f"pixweld: Cannot write '{target}'")
    assert "/proc" not in result.stderr
    assert read_files() == before


@pytest.mark.parametrize(
    "target, number, status",
    [
        ("out.mp4", signal.SIGINT, 130),
        ("%d.png", signal.SIGTERM, 130),
        ("out.y4m", signal.SIGHUP, 130),
        ("out.mp4", signal.SIGKILL, -signal.SIGKILL),
    ],
)
def test_an_interrupted_run_leaves_nothing(build_dir, target, number, status):
    def hear_hangups():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    if number == signal.SIGKILL and not has_nameless_files():
        pytest.skip("this file system has no nameless files")
    for name in ("out.mp4", "out.y4m", "0.png"):
        Path(name).write_text("old")
    before = read_files()

    with running(build_dir, f"{ENDLESS} -o {target}", preexec_fn=hear_hangups) as process:
        wait_until(has_begun_writing)
        process.send_signal(number)
        assert process.wait(PATIENCE_SECONDS) == status
    assert read_files() == before


def test_the_next_run_clears_what_a_killed_one_had_to_name(pixweld, build_dir):
    def limit_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))

    def list_hidden():
        return set(Path().glob(".pixweld-*/*"))

    long = "copy.weld -i in.png --frames 0:9999999 -o long-%d.png"
    short = "run copy.weld -i in.png --frames 0:70 -o %d.png".split()
    make_quadrants().save("in.png")
    pixweld("run", "copy.weld", "-i", "in.png", "-o", "0.png")  # builds the kernel
    with running(build_dir, long, preexec_fn=limit_descriptors) as process:
        wait_until(list_hidden)
        process.send_signal(signal.SIGSTOP)
        hidden = list_hidden()
        pixweld(*short, preexec_fn=limit_descriptors)
        assert hidden <= list_hidden()

    pixweld(*short, preexec_fn=limit_descriptors)
    assert list_files() == sorted(["copy.weld", "in.png", *(f"{i}.png" for i in range(70))])


def test_a_failure_midway_keeps_every_old_target(pixweld):
    write_graph("g.weld", "src = input()", "a = output(src)", "b = output(src)", "n = measure(frame)")
    Path("cut.y4m").write_bytes(Y4M_HEADER + Y4M_FRAME * 20 + b"FRAMED" + Y4M_FRAME[6:-9])
    for name in ("a.y4m", "1.png", "m.csv"):
        Path(name).write_text("old")
    before = read_files()
    pixweld(*"run g.weld -i cut.y4m -o a.y4m -o %d.png --measure m.csv".split(), status=1)
    assert read_files() == before


def test_a_new_table_can_be_read_along_and_goes_with_a_failed_run(build_dir):
    write_graph("g.weld", "src = input()", "out = output(src)", "n = measure(frame)")
    before = list_files()
    arguments = "g.weld -i test --size 64x48 --frames 0:999999999 -o null --measure m.csv"
    with running(build_dir, arguments) as process:
        wait_until(lambda: Path("m.csv").exists() and "\n1," in Path("m.csv").read_text())
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE_SECONDS) == 130
    assert list_files() == before


def test_if_one_target_cannot_be_put_in_place_none_is(build_dir):
    write_graph("g.weld", "src = input()", *(f"{name} = output(src)" for name in "abc"))
    Path("b.y4m").write_text("old")
    arguments = "g.weld -i - -o a.y4m -o b.y4m -o c.y4m"

    with running(build_dir, arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(Y4M_HEADER + Y4M_FRAME * 2)
        process.stdin.flush()
        wait_until(has_begun_writing)
        os.mkdir("a.y4m")
        assert b"Cannot write 'a.y4m'" in process.communicate()[1]
    assert process.returncode == 1
    assert list_files() == ["a.y4m", "b.y4m", "copy.weld", "g.weld"]
    assert Path("b.y4m").read_text() == "old"


def test_a_format_that_needs_to_seek_is_refused_for_a_pipe(pixweld):
    make_quadrants().save("in.png")
    os.mkfifo("out.tif")
    assert "pipe" in pixweld("run", "copy.weld", "-i", "in.png", "-o", "out.tif", status=2).stderr


def test_a_named_pipe_is_written_in_place_and_the_wait_for_it_can_be_ended(build_dir):
    os.mkfifo("in.y4m")
    os.mkfifo("out.y4m")
    for is_read in (True, False):
        with running(build_dir, "copy.weld -i in.y4m -o out.y4m") as process:
            with open("in.y4m", "wb") as source:
                source.write(Y4M_HEADER + Y4M_FRAME)
            if is_read:
                assert Path("out.y4m").read_bytes().endswith(Y4M_FRAME)
            else:
                process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE_SECONDS) == (0 if is_read else 130)
    assert Path("out.y4m").is_fifo()


@pytest.mark.parametrize(
    "name", ["a b", "été 日本", "100%20 #1?", "it's \"ok\" ! x=1", "-x", "shot[1]", "caf\udce9"]
)
def test_any_file_name_works(pixweld, name):
    make_counter("plain.mp4", 2)
    os.rename("plain.mp4", f"{name}.mp4")
    pixweld("run", "copy.weld", "-i", f"{name}.mp4", "-o", f"{name}.mkv")
    pixweld("run", "copy.weld", "-i", f"{name}.mkv", "-o", f"{name}.png", "--frames", "1:2")
    os.rename(f"{name}.png", f"{name}.png[2]")
    pixweld("run", "copy.weld", "-i", f"{name}.png[2]", "-o", "out.y4m")
    assert read_counter("out.y4m") == [1]


def test_odd_names_in_a_graph_and_a_name_like_a_pattern(pixweld):
    make_quadrants().save('caf\udce9 "%d".png')
    write_graph("g.weld", r'src = input("caf\351 \"%d\".png")', 'out = output(src, "a%%04d.png")')
    pixweld("run", "g.weld", "--trust")
    assert Image.open("a%04d.png").size == (64, 32)


def test_a_missing_codec_names_its_package(pixweld):
    make_counter("in.mp4", 1)
    make_quadrants().save("in.png")
    few = keep_only_plugins(
        "app", "coreelements", "isomp4", "playback", "typefindfunctions", "videoconvertscale"
    )

    for source, target, package in (("in.mp4", "null", "libav"), ("in.png", "o.mp4", "plugins-ugly")):
        result = pixweld("run", "copy.weld", "-i", source, "-o", target, status=1, env=few)
        assert f"Install the package gstreamer1.0-{package}." in result.stderr
    assert not Path("o.mp4").exists()
