"""Makes and inspects media files for the tests of `pixweld run`, through FFmpeg and Pillow."""

import contextlib
import glob
import json
import os
import struct
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

H264 = "-c:v libx264 -preset ultrafast -qp 1"
TAGS_709 = "-colorspace bt709 -color_primaries bt709 -color_trc bt709"
ORIENTATION_TAG = 0x0112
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


def read_files(folder="."):
    """Of everything in and below a folder: a file's bytes, or False for anything else."""
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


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


def make_noise(*shape, depth=8, seed=1):
    dtype = np.uint8 if depth == 8 else np.uint16
    return np.random.default_rng(seed).integers(0, 2**depth, shape, dtype)


def set_track_matrix(name, a, b, c, d):
    """Turns or mirrors an MP4's video, which FFmpeg's versions do through different options."""
    data = bytearray(Path(name).read_bytes())
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, *(n << 16 for n in (a, b, 0, c, d)))
    Path(name).write_bytes(data)


def keep_only_plugins(*names):
    """The environment in which GStreamer finds just these, through files in the current folder."""
    command = ["pkg-config", "--variable=pluginsdir", "gstreamer-1.0"]
    installed = Path(subprocess.check_output(command, text=True).strip())
    os.mkdir("plugins")
    for name in names:
        os.symlink(installed / f"libgst{name}.so", f"plugins/libgst{name}.so")
    here = Path.cwd()
    return {"GST_PLUGIN_SYSTEM_PATH_1_0": here / "plugins", "GST_REGISTRY_1_0": here / "registry"}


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


def measure_peak_memory(program, *arguments):
    """Of `pixweld run`, in kilobytes."""
    command = [sys.executable, "-c", PRINT_PEAK_MEMORY, program, "run", *arguments]
    return int(subprocess.check_output(command))


@contextlib.contextmanager
def running(build_dir, arguments, **options):
    """A `pixweld run` with arguments that are split at spaces, which is killed after the block."""
    command = [build_dir / "app/cli/pixweld", "run", *arguments.split()]
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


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
