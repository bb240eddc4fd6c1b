"""The GStreamer element, from gst-launch and from an application, in a folder of its own."""

import os
import subprocess

import element_driver
import numpy as np
import pytest
from element_driver import Stream, as_rows, make_ramp
from media_tools import make_noise
from PIL import Image

WIDTH, HEIGHT = 37, 23
CHROMA = (HEIGHT + 1) // 2, (WIDTH + 1) // 2
GRAPHS = {
    "look": """param strength = 1.5 range(0, 5) "How much"
        param black_level = 0
        src = input()
        more = gain(src, amount=strength)
        lift = brightness_contrast(more, brightness=black_level)
        out = output(lift)""",
    "cut": """param less = 2
        src = input()
        part = crop(src, 0, 0, src.width - less, src.height - less)
        out = output(part)""",
    "clock": """src = input()
        late = delay(src, initial=src)
        when = measure(time)
        count = measure(frame)
        out = output(late)""",
    "meter": "src = input()\ncount = measure(frame)",
    "wrong": "src = input()\nout = output(scr)",
    "code": '''src = input()
        own = code(src, source="""Pixel own(Pixel image) { return image; }""")
        out = output(own)''',
    "two": """src = input()
        logo = input()
        both = blend(src, logo)
        out = output(both)""",
}


@pytest.fixture(scope="module", autouse=True)
def loaded_plugin(plugin, private_user_folders):
    """A sanitizer's runtime is preloaded for this process, and not for those that it starts."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("LD_PRELOAD", raising=False)
        element_driver.load_plugin(plugin)
        yield


@pytest.fixture(autouse=True)
def graphs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in GRAPHS.items():
        (tmp_path / f"{name}.weld").write_text(f"pixweld 1\n{text}\n")


def assert_planes(actual, expected):
    for ours, theirs in zip(actual, map(as_rows, expected), strict=True):
        np.testing.assert_array_equal(ours[: len(theirs), : theirs.shape[1]], theirs)


@pytest.fixture
def rgba(pixweld):
    """A picture, and what `pixweld run` makes of it with a strength of 0.7."""
    picture = make_noise(HEIGHT, WIDTH, 4)
    Image.fromarray(picture).save("in.png")
    files = "-i", "in.png", "-o", "out.png"
    pixweld("run", "look.weld", *files, "--set=strength=0.7")
    return picture, np.array(Image.open("out.png"))


def assert_launch_gives(gst_launch, rgba, properties, env=None):
    rgba[0].tofile("in.raw")
    result = gst_launch(
        f"filesrc location=in.raw ! rawvideoparse format=rgba width={WIDTH} height={HEIGHT}"
        f" ! pixweld {properties} ! filesink location=out.raw",
        env,
    )
    assert (result.returncode, result.stderr) == (0, "")
    np.testing.assert_array_equal(np.fromfile("out.raw", np.uint8), rgba[1].ravel())


@pytest.mark.parametrize(
    "setting", ["strength=0.7", "params::strength=0.7", "params=p,more.amount=0.7"]
)
def test_gst_launch_gives_the_pixels_of_a_run(gst_launch, rgba, setting):
    assert_launch_gives(gst_launch, rgba, f"{setting} graph=look.weld")


def test_the_installed_plugin_works_without_gtk_or_vips(gst_launch, rgba, installed):
    assert_launch_gives(gst_launch, rgba, "graph=look.weld strength=0.7", installed.env)
    command = ["ldd", installed.libdir / "gstreamer-1.0/libgstpixweld.so"]
    libraries = subprocess.check_output(command, env={**os.environ, **installed.env}, text=True)
    assert str(installed.libdir / "libpixweld.so") in libraries
    assert "libgtk" not in libraries and "libvips" not in libraries


def test_rgb_formats_and_strides_change_within_a_stream(rgba):
    picture, expected = rgba
    swap = [2, 1, 0, 3]
    with Stream("graph=look.weld params::strength=0.7") as stream:
        for padding in 0, 12, 3:
            assert_planes(stream.process("RGBA", [picture], padding=padding)[0], [expected])
        assert_planes(stream.process("BGRA", [picture[..., swap]])[0], [expected[..., swap]])


def run_yuv(pixweld, planes, depth):
    tag = "C420mpeg2" if depth == 8 else "C420p10"
    header = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F25:1 Ip {tag}\nFRAME\n".encode()
    video = header + b"".join(plane.tobytes() for plane in planes)
    pipes = "-i", "-", "-o", "-"
    result = pixweld("run", "look.weld", *pipes, input=video, text=False)
    samples = np.frombuffer(result.stdout.split(b"FRAME\n", 1)[1], planes[0].dtype)
    luma, chroma = np.split(samples, [WIDTH * HEIGHT])
    return luma.reshape(HEIGHT, WIDTH), *chroma.reshape(2, *CHROMA)


def pair(planes, shift=0):
    return [planes[0] << shift, np.dstack(planes[1:]) << shift]


def test_yuv_formats_give_the_pixels_of_a_run(pixweld):
    shallow, deep = (
        [make_noise(HEIGHT, WIDTH, depth=depth), *make_noise(2, *CHROMA, depth=depth, seed=2)]
        for depth in (8, 10)
    )
    expected, expected_deep = run_yuv(pixweld, shallow, 8), run_yuv(pixweld, deep, 10)
    tags = ",colorimetry=bt601,chroma-site=mpeg2"
    with Stream("graph=look.weld") as stream:
        assert_planes(stream.process("I420", shallow, tags, 5)[0], expected)
        assert_planes(stream.process("NV12", pair(shallow), tags, 7)[0], pair(expected))
        p010 = stream.process("P010_10LE", pair(deep, 6), tags, 6)[0]
        assert_planes(p010, pair(expected_deep, 6))
        with pytest.raises(AssertionError, match="Mismatched elements"):
            assert_planes(stream.process("I420", shallow, ",colorimetry=bt709")[0], expected)


def test_params_change_while_playing():
    with Stream("graph=look.weld") as stream, Stream("graph=look.weld") as other:
        element, params = stream.element, stream.element.get_child_by_name("params")
        spec = params.find_property("strength")
        assert (spec.minimum, spec.maximum, spec.blurb) == (0, 5, "How much")
        assert element.get_property("strength") == 1.5
        assert stream.process_gray(40)[0] == 60

        element.set_property("strength", 2)
        assert (stream.process_gray(40)[0], other.process_gray(40)[0]) == (80, 60)
        params.set_property("black_level", 0.2)
        assert stream.process_gray(40)[0] == 131

        element.set_property("strength", 9)
        assert stream.process_gray(40)[0] == 131
        assert "strength" in stream.pop("WARNING").parse_warning()[0].message
        assert params.get_property("strength") == 2

        make_ramp(other.element, "strength", (1, 2), (3, 4))
        assert [other.process_gray(40)[0] for _ in range(3)] == [80, 120, 160]
        make_ramp(params, "black_level", (4, 0.4), (5, 0.2))
        assert [stream.process_gray(40)[0] for _ in range(2)] == [182, 131]


def test_the_output_size_follows_the_input_the_params_and_the_graph():
    with Stream("graph=cut.weld") as stream:
        assert stream.process_gray(40, 8, 6) == (40, (6, 4))
        assert stream.process_gray(50, 13, 9) == (50, (11, 7))
        stream.element.set_property("less", 4)
        assert stream.process_gray(60, 13, 9) == (60, (9, 5))
        stream.element.set_property("graph", "look.weld")
        assert stream.process_gray(60, 13, 9) == (90, (13, 9))


def test_the_clock_follows_the_stream_and_a_flush_resets_delays():
    with Stream("graph=clock.weld") as stream:
        assert [stream.process_gray(level)[0] for level in (10, 20, 30)] == [10, 10, 20]
        stream.flush(50)
        assert [stream.process_gray(level)[0] for level in (70, 80)] == [70, 70]
        for frame in 0, 1, 2, 50, 51:
            message = stream.pop("ELEMENT")
            fields = message.get_structure()
            assert fields.get_value("count") == fields.get_value("frame-number") == frame
            assert fields.get_value("when") == pytest.approx(frame / element_driver.RATE)


def test_a_graph_that_only_measures_passes_the_video():
    with Stream("graph=meter.weld") as stream:
        assert stream.process_gray(40) == (40, (8, 6))
        assert stream.pop("ELEMENT").has_name("pixweld")


@pytest.mark.parametrize(
    "properties, cause",
    [
        ("", "Name a graph file"),
        ("graph=absent.weld strength=2", "absent.weld"),
        ("graph=wrong.weld", "wrong.weld:3:14:"),
        ("graph=look.weld device=abacus", "abacus"),
        ("graph=look.weld strenth=2", "no param 'strenth'"),
        ("graph=look.weld strength=9", "strength=9"),
        ("graph=code.weld", "trust=true"),
        ("graph=two.weld", "'logo'"),
    ],
)
def test_errors_name_their_cause(gst_launch, properties, cause):
    source = "videotestsrc num-buffers=1 ! video/x-raw,format=RGBA,width=32,height=24"
    result = gst_launch(f"--no-position {source} ! pixweld {properties} ! fakesink")
    assert result.returncode != 0
    assert cause in result.stderr + result.stdout
    assert "CRITICAL" not in result.stderr


def test_a_size_that_the_next_element_refuses_is_named():
    with Stream("graph=cut.weld ! video/x-raw,width=8") as stream:
        stream.push("RGBA", [make_noise(6, 8, 4)])
        assert "gives 6x4 pixels" in stream.wait_for("WARNING").parse_warning()[0].message


def test_trust_allows_code():
    with Stream("graph=code.weld trust=true") as stream:
        assert stream.process_gray(40)[0] == 40
