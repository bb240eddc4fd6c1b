"""Makes and inspects media files for the tests of `pixweld run`, through FFmpeg and Pillow."""

import contextlib
import glob
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

H264 = "-c:v libx264 -preset ultrafast -qp 1"
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
Y4M_HEADER = b"YUV4MPEG2 W64 H48 F25:1 C420mpeg2\n"
Y4M_FRAME = b"FRAME\n" + bytes([128]) * (64 * 48 * 3 // 2)
PATIENCE_SECONDS = 120
# A process inherits the peak of the one that starts it, so that has to be a small one.
PRINT_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def write_graph(name, *lines):
    Path(name).write_text("\n".join(("pixweld 1", *lines, "")))
    return name


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """An empty current folder, but for copy.weld, which passes its input through."""
    monkeypatch.chdir(tmp_path)
    write_graph("copy.weld", "src = input()", "out = output(src)")
    return tmp_path


def list_files():
    return sorted(str(path) for path in Path().rglob("*"))


def ffmpeg(arguments):
    """Runs FFmpeg with arguments that are split at spaces, and returns its standard output."""
    command = ["ffmpeg", "-v", "error", "-nostdin", "-y", *arguments.split()]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def make_counter(name, frames, rate=25, options=H264):
    """A gray video whose frame N has the luma 16 + 5N."""
    source = f"nullsrc=s=64x48:r={rate},format=yuv420p,geq=16+5*N:128:128"
    codec = "" if name.endswith(".y4m") else options
    ffmpeg(f"-f lavfi -i {source} -frames:v {frames} {codec} {name}")


def read_counter(name):
    """The N of each frame of such a video."""
    raw = ffmpeg(f"-i {name} -fps_mode passthrough -f rawvideo -pix_fmt yuv420p -")
    frames = np.frombuffer(raw, np.uint8).reshape(-1, 64 * 48 * 3 // 2)
    return [round((frame[: 64 * 48].mean() - 16) / 5) for frame in frames]


def make_quadrants():
    """64x32: red and green above, blue and white below."""
    return Image.fromarray(np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8)).resize(
        (64, 32), Image.NEAREST
    )


def assert_corners(pixels, expected):
    corners = [pixels[y, x, :3] for y in (4, -5) for x in (4, -5)]
    np.testing.assert_allclose(corners, expected, atol=12)


def probe(name, kind="v", section="streams"):
    command = ["ffprobe", "-v", "error", "-select_streams", kind, f"-show_{section}", "-of", "json"]
    return json.loads(subprocess.check_output([*command, name]))[section]


def frame_times(name):
    return np.array([float(frame["pts_time"]) for frame in probe(name, section="frames")])


def first_frame(name):
    """As RGB, by the file's own tags, and not turned."""
    stream = probe(name)[0]
    raw = ffmpeg(
        f"-noautorotate -i {name} -frames:v 1 -sws_flags accurate_rnd+full_chroma_int "
        "-f rawvideo -pix_fmt rgb24 -"
    )
    return np.frombuffer(raw, np.uint8).reshape(stream["height"], stream["width"], 3)


def measure_peak_memory(build_dir, *arguments):
    """Of `pixweld run`, in kilobytes."""
    # A sanitizer would otherwise hold on to what has been freed.
    options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
    command = [sys.executable, "-c", PRINT_PEAK_MEMORY, build_dir / "app/cli/pixweld", "run"]
    environment = {**os.environ, "ASAN_OPTIONS": options}
    return int(subprocess.check_output([*command, *arguments], env=environment))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def has_begun_writing():
    """Whether a process is filling a staged file here, which as a rule has no name."""
    for descriptor in glob.glob("/proc/[0-9]*/fd/*"):
        with contextlib.suppress(OSError):
            if os.readlink(descriptor).startswith(f"{Path.cwd()}/#"):
                if os.stat(descriptor).st_size > 1000:
                    return True
    with contextlib.suppress(OSError):
        return any(path.stat().st_size > 1000 for path in Path().glob(".pixweld-*/*"))
    return False


def oiiotool(arguments):
    """Runs OpenImageIO's tool with arguments that are split at spaces, and returns its output."""
    return subprocess.check_output(["oiiotool", *arguments.split()], text=True)
