"""`pixweld run` on live sources, with cameras that a private PipeWire server offers."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from media_tools import (
    GREEN,
    PATIENCE_SECONDS,
    first_frame,
    frame_times,
    has_begun_writing,
    list_files,
    wait_until,
    workspace,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)

NAME = "Pixweld-Test-Camera"
# Color bars. PipeWire's sink stalls on the MJPEG of a flat picture, whoever reads it.
PICTURE = "videotestsrc is-live=true ! video/x-raw,format={},width=320,height=240,framerate=30/1"
GREEN_BAR = (160, 60)


@contextlib.contextmanager
def background(command, **options):
    """Runs a command in a process group of its own, which ends with the block."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def ask_server(kind):
    return subprocess.run(["pw-cli", "ls", kind], capture_output=True, text=True).stdout


@pytest.fixture
def pipewire(monkeypatch):
    for program in ("pipewire", "wireplumber", "pw-cli", "dbus-run-session", "gst-launch-1.0"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")

    # Not under tmp_path: a socket's path must be short.
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        for name in ("XDG_RUNTIME_DIR", "PIPEWIRE_RUNTIME_DIR"):
            monkeypatch.setenv(name, folder)
        monkeypatch.delenv("PIPEWIRE_REMOTE", raising=False)
        stack.enter_context(background(["dbus-run-session", "pipewire"]))
        wait_until(Path(folder, "pipewire-0").exists)
        stack.enter_context(background(["dbus-run-session", "wireplumber"]))
        wait_until(lambda: "WirePlumber" in ask_server("Client"))
        yield


@contextlib.contextmanager
def camera(pipeline):
    properties = f"p,media.class=Video/Source,media.role=Camera,node.description={NAME}"
    sink = ["!", "pipewiresink", "mode=provide", f"stream-properties={properties}"]
    with background(["gst-launch-1.0", "-q", *pipeline.split(), *sink]):
        wait_until(lambda: NAME in ask_server("Node"))
        yield


@pytest.mark.parametrize(
    "pipeline",
    [PICTURE.format("YUY2"), PICTURE.format("RGB") + " ! jpegenc"],
    ids=["raw", "mjpeg"],
)
def test_frames_come_from_a_pipewire_camera(pixweld, pipewire, pipeline):
    with camera(pipeline):
        pixweld("run", "copy.weld", "-i", "camera:pixweld-test", "-o", "%d.png", "--frames", "0:5")
    assert len(list(Path().glob("*.png"))) == 5
    assert Image.open("4.png").size == (320, 240)
    np.testing.assert_allclose(Image.open("4.png").getpixel(GREEN_BAR), GREEN, atol=4)


def test_an_unknown_camera_lists_the_known(pixweld, pipewire):
    with camera(PICTURE.format("YUY2")):
        result = pixweld("run", "copy.weld", "-i", "camera:absent", "-o", "null", status=1)
    assert NAME in result.stderr


def test_interrupting_a_recording_finishes_the_file(build_dir):
    source = "gst:videotestsrc is-live=true pattern=snow"
    command = [build_dir / "app/cli/pixweld", "run", "copy.weld", "-i", source, "-o", "out.mp4"]
    with background(command) as process:
        wait_until(has_begun_writing)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE_SECONDS) == 0
    assert list_files() == ["copy.weld", "out.mp4"]
    times = frame_times("out.mp4")
    assert times[0] == 0 and len(times) > 1 and (np.diff(times) > 0).all()


def test_a_recording_survives_the_failure_of_its_source(pixweld):
    source = f"gst:{PICTURE.format('RGBx')} ! identity error-after=10"
    result = pixweld("run", "copy.weld", "-i", source, "-o", "out.mp4", status=1)
    assert "is kept" in result.stderr
    np.testing.assert_allclose(first_frame("out.mp4")[GREEN_BAR[::-1]], GREEN, atol=4)
