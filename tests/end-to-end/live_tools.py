"""Mock cameras on a private PipeWire server, and runs that go on in the background."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from media_tools import PATIENCE_SECONDS, wait_until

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


class Run:
    """A `pixweld run` that is under way."""

    def __init__(self, process, log):
        self.process = process
        self._log = log

    def messages(self):
        return Path(self._log).read_text()

    def wait_until(self, condition):
        def holds():
            assert self.process.poll() is None, self.messages()
            return condition()

        wait_until(holds)

    def wait_for_message(self, text):
        self.wait_until(lambda: text in self.messages())

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE_SECONDS)


@pytest.fixture
def start(build_dir):
    """Starts `pixweld run` with these arguments."""
    with contextlib.ExitStack() as stack:

        def start_run(*arguments):
            log = stack.enter_context(tempfile.NamedTemporaryFile())
            command = [build_dir / "app/cli/pixweld", "run", *arguments]
            return Run(stack.enter_context(background(command, stderr=log)), log.name)

        yield start_run


def ask_server(kind):
    return subprocess.run(["pw-cli", "ls", kind], capture_output=True, text=True).stdout


@pytest.fixture
def runtime_folder(monkeypatch):
    """Where PipeWire's clients look for a server; none is there yet."""
    # Not under tmp_path: a socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        for name in ("XDG_RUNTIME_DIR", "PIPEWIRE_RUNTIME_DIR"):
            monkeypatch.setenv(name, folder)
        monkeypatch.delenv("PIPEWIRE_REMOTE", raising=False)
        yield Path(folder)


@pytest.fixture
def pipewire(runtime_folder):
    for program in ("pipewire", "wireplumber", "pw-cli", "dbus-run-session", "gst-launch-1.0"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")

    with background(["dbus-run-session", "pipewire"]):
        wait_until((runtime_folder / "pipewire-0").exists)
        with background(["dbus-run-session", "wireplumber"]):
            wait_until(lambda: "WirePlumber" in ask_server("Client"))
            yield


@contextlib.contextmanager
def camera(pipeline, name=NAME):
    properties = f"p,media.class=Video/Source,media.role=Camera,node.description={name}"
    sink = ["!", "pipewiresink", "mode=provide", f"stream-properties={properties}"]
    with background(["gst-launch-1.0", "-q", *pipeline.split(), *sink]):
        wait_until(lambda: name in ask_server("Node"))
        yield
