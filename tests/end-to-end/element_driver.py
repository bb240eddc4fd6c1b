"""Drives the pixweld element as an application would, one frame at a time."""

import gi
import numpy as np

gi.require_version("Gst", "1.0")
gi.require_version("GstController", "1.0")
gi.require_version("GstVideo", "1.0")
from gi.repository import Gst, GstController, GstVideo  # noqa: E402

RATE = 25
PATIENCE = 120 * Gst.SECOND


def load_plugin(path):
    Gst.init(None)
    Gst.Plugin.load_file(str(path))


def make_ramp(target, name, *points):
    """Makes a property follow straight lines between (frame, value) points."""
    source = GstController.InterpolationControlSource(mode=GstController.InterpolationMode.LINEAR)
    for frame, value in points:
        source.set(frame * Gst.SECOND // RATE, value)
    assert target.add_control_binding(
        GstController.DirectControlBinding.new_absolute(target, name, source)
    )


class Stream:
    """A playing `appsrc ! pixweld ! appsink`. Planes are arrays whose first axis is the rows."""

    def __init__(self, properties):
        self.pipeline = Gst.parse_launch(
            f"appsrc name=in format=time ! pixweld name=weld {properties}"
            " ! appsink name=out sync=false async=false"
        )
        self.source, self.element, self.sink = map(self.pipeline.get_by_name, ("in", "weld", "out"))
        self.frame = 0

    def __enter__(self):
        started = self.pipeline.set_state(Gst.State.PLAYING)
        assert started != Gst.StateChangeReturn.FAILURE, self.pop("ERROR").parse_error()
        return self

    def __exit__(self, *details):
        self.pipeline.set_state(Gst.State.NULL)

    def pop(self, kind):
        return self.pipeline.get_bus().pop_filtered(getattr(Gst.MessageType, kind))

    def wait_for(self, kind):
        return self.pipeline.get_bus().timed_pop_filtered(PATIENCE, getattr(Gst.MessageType, kind))

    def flush(self, frame):
        """Acts as a seek to that frame would."""
        pad = self.element.get_static_pad("sink")
        # Waits until the last push has returned: a flush would stop the source for good.
        pad.query(Gst.Query.new_drain())
        segment = pad.get_sticky_event(Gst.EventType.SEGMENT, 0)
        for event in Gst.Event.new_flush_start(), Gst.Event.new_flush_stop(True), segment:
            pad.send_event(event)
        self.frame = frame

    def push(self, name, planes, tags="", padding=0):
        height, width = planes[0].shape[:2]
        caps = f"video/x-raw,format={name},width={width},height={height},framerate={RATE}/1{tags}"
        buffer = _make_buffer(name, planes, padding)
        buffer.pts = self.frame * Gst.SECOND // RATE
        self.frame += 1
        self.source.emit("push-sample", Gst.Sample.new(buffer, Gst.Caps.from_string(caps)))

    def process(self, name, planes, tags="", padding=0):
        """Returns the output's planes as rows of bytes, with any padding, and its size."""
        self.push(name, planes, tags, padding)
        sample = self.sink.emit("try-pull-sample", PATIENCE)
        assert sample, self.pop("ERROR").parse_error()
        return _read_sample(sample)

    def process_gray(self, level, width=8, height=6):
        """The level and the size that a flat RGBA frame comes out with."""
        flat = np.full((height, width, 4), (level, level, level, 255), np.uint8)
        planes, size = self.process("RGBA", [flat])
        return int(planes[0][0, 0]), size


def as_rows(plane):
    return np.ascontiguousarray(plane).view(np.uint8).reshape(len(plane), -1)


def _make_buffer(name, planes, padding):
    rows = [np.pad(as_rows(plane), ((0, 0), (0, padding)), constant_values=99) for plane in planes]
    buffer = Gst.Buffer.new_wrapped(b"".join(plane.tobytes() for plane in rows))
    unused = [0] * (4 - len(rows))
    offsets = [sum(plane.size for plane in rows[:i]) for i in range(len(rows))]
    strides = [plane.shape[1] for plane in rows]
    height, width = planes[0].shape[:2]
    layout = GstVideo.VideoFormat.from_string(name), width, height, len(rows)
    GstVideo.buffer_add_video_meta_full(buffer, 0, *layout, offsets + unused, strides + unused)
    return buffer


def _read_sample(sample):
    info = GstVideo.VideoInfo.new_from_caps(sample.get_caps())
    buffer = sample.get_buffer()
    data = np.frombuffer(buffer.extract_dup(0, buffer.get_size()), np.uint8)
    count = info.finfo.n_planes
    planes = np.split(data, info.offset[1:count])
    rows = [plane.reshape(-1, stride) for plane, stride in zip(planes, info.stride)]
    return rows, (info.width, info.height)
