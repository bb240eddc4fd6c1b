"""`pixweld run` on live pipelines and network streams, and the recordings that it makes."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from live_tools import GREEN_BAR, PICTURE, background, start
from media_tools import (
    GREEN,
    first_frame,
    frame_times,
    list_files,
    probe,
    workspace,
    write_graph,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__, start.__name__)

BARS = PICTURE.format("I420")
RTSP_BARS = "{} ! x264enc tune=zerolatency key-int-max=10 ! rtph264pay name=pay0 config-interval=1"


def count_frames(name):
    """Of a file that may still be growing, or not be there yet."""
    command = ["ffprobe", "-v", "quiet", "-show_entries", "packet=size", "-of", "csv", name]
    return subprocess.run(command, capture_output=True, text=True).stdout.count("packet")


def assert_is_recording(name):
    assert (np.diff(frame_times(name)) > 0).all()
    np.testing.assert_allclose(first_frame(name)[GREEN_BAR[::-1]], GREEN, atol=6)


@contextlib.contextmanager
def rtsp_server(pipeline, port=0):
    command = [sys.executable, Path(__file__).with_name("rtsp_server.py"), str(port), pipeline]
    with background(command, stdout=subprocess.PIPE) as server:
        yield int(server.stdout.readline())


def test_the_graph_sets_size_and_rate_and_the_command_line_wins(pixweld):
    source = 'src = input("test", width=64, height=48, rate=29.97)'
    write_graph("mode.weld", source, "out = output(src)")
    pixweld("run", "mode.weld", "-o", "a.y4m", "--frames", "0:1")
    pixweld("run", "mode.weld", "-o", "b.y4m", "--frames", "0:1", "--size", "32x16", "--rate", "5")
    assert b" W64 H48 F30000:1001 " in Path("a.y4m").read_bytes()
    assert b" W32 H16 F5:1 " in Path("b.y4m").read_bytes()


def test_interrupting_a_recording_finishes_the_file(start):
    run = start("copy.weld", "-i", f"gst:{BARS}", "-o", "out.mp4")
    run.wait_until(lambda: count_frames("out.mp4") > 1)
    assert run.interrupt() == 0
    assert list_files() == ["copy.weld", "out.mp4"]
    assert frame_times("out.mp4")[0] == 0
    assert_is_recording("out.mp4")


def test_a_killed_recording_plays_in_every_container(pixweld, start):
    names = [f"out.{extension}" for extension in ("mp4", "mov", "mkv", "webm", "y4m")]
    outputs = [f'out{i} = output(src, target="{name}")' for i, name in enumerate(names)]
    write_graph("all.weld", "src = input()", *outputs)
    run = start("all.weld", "--trust", "-i", f"gst:{BARS}")
    run.wait_until(lambda: all(count_frames(name) > 20 for name in names))
    run.process.kill()
    run.process.wait()

    assert list_files() == sorted(["all.weld", "copy.weld", *names])
    for name in names:
        assert_is_recording(name)
        result = pixweld("run", "copy.weld", "-i", name, "-o", "null", "--frames", "0:5", "--json")
        assert json.loads(result.stdout)["frames"] == 5


def test_a_recording_with_dropped_frames_is_read_back_whole(pixweld):
    source = f"gst:{BARS} ! identity drop-probability=0.5"
    pixweld("run", "copy.weld", "-i", source, "-o", "a.mp4", "--codec", "vp9", "--frames", "0:20")
    result = pixweld("run", "copy.weld", "-i", "a.mp4", "-o", "null", "--json")
    assert json.loads(result.stdout)["frames"] == 20


def test_a_source_that_fails_is_opened_again(pixweld):
    source = f"gst:{BARS} ! identity error-after=10"
    result = pixweld("run", "copy.weld", "-i", source, "-o", "out.mkv", "--frames", "0:12")
    assert "has stopped" in result.stderr and "is back" in result.stderr
    assert len(frame_times("out.mkv")) == 12
    assert_is_recording("out.mkv")


def test_a_source_that_falls_silent_says_so(start):
    # A few frames, and then a stream of which nothing gets through.
    few = BARS.replace("videotestsrc", "videotestsrc num-buffers=5")
    source = f"gst:{few} ! join. {BARS} ! valve drop=true ! join. concat name=join"
    run = start("copy.weld", "-i", source, "-o", "out.mp4")
    run.wait_for_message("No frame has come")
    run.wait_for_message("is back")
    run.wait_until(Path("out.mp4").exists)
    assert run.interrupt() == 0
    assert_is_recording("out.mp4")


@pytest.mark.parametrize("decoder", ["", " ! jpegdec"], ids=["ours", "theirs"])
def test_a_bad_mjpeg_frame_is_skipped(pixweld, decoder):
    for number in range(1, 11):
        Image.new("RGB", (64, 48), (20 * number,) * 3).save(f"{number:02}.jpg", subsampling="4:2:2")
    Path("05.jpg").write_bytes(Path("05.jpg").read_bytes()[:200])
    source = f"gst:multifilesrc location=%02d.jpg index=1 caps=image/jpeg,framerate=30/1{decoder}"
    assert "damaged" in pixweld("run", "copy.weld", "-i", source, "-o", "%d.png").stderr
    levels = [np.mean(Image.open(path).convert("L")) for path in sorted(Path().glob("*.png"))]
    np.testing.assert_allclose(levels, [20, 40, 60, 80, 120, 140, 160, 180, 200], atol=2)


@pytest.mark.parametrize("scheme", ["rtsp", "rtspt"], ids=["udp", "tcp"])
def test_an_rtsp_stream_is_read_and_reconnects(start, scheme):
    with rtsp_server(RTSP_BARS.format(BARS)) as port:
        run = start("copy.weld", "-i", f"{scheme}://127.0.0.1:{port}/stream", "-o", "out.mkv")
        run.wait_until(lambda: count_frames("out.mkv") > 1)
    run.wait_for_message("has stopped")
    before = count_frames("out.mkv")
    with rtsp_server(RTSP_BARS.format(BARS), port):
        run.wait_for_message("is back")
        run.wait_until(lambda: count_frames("out.mkv") > before + 10)
        assert run.interrupt() == 0
    assert probe("out.mkv")[0]["width"] == 320
    assert_is_recording("out.mkv")


def test_an_rtsp_stream_that_ends_ends_the_run(pixweld):
    video = RTSP_BARS.format(BARS.replace("videotestsrc", "videotestsrc num-buffers=30"))
    sound = "audiotestsrc is-live=true num-buffers=8 ! alawenc ! rtppcmapay name=pay1"
    with rtsp_server(f"{video} {sound}") as port:
        command = ["run", "copy.weld", "-i", f"rtspt://127.0.0.1:{port}/stream", "-o", "out.mkv"]
        pixweld(*command)
    assert "No server answers" in pixweld(*command, status=1).stderr
    assert_is_recording("out.mkv")
