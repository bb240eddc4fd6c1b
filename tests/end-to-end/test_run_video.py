"""`pixweld run` on video: frames and their times, color, geometry, pipes and damage."""

import os
from pathlib import Path

import numpy as np
import pytest
from media_tools import (
    BLUE,
    GREEN,
    H264,
    RED,
    TAGS_709,
    WHITE,
    assert_corners,
    ffmpeg,
    first_frame,
    frame_times,
    keep_only_plugins,
    list_files,
    make_counter,
    make_quadrants,
    probe,
    read_counter,
    set_track_matrix,
    workspace,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)


@pytest.mark.parametrize(
    "target, frames",
    [("out.mp4", 1), ("out.mp4", 37), ("out.mov", 2), ("out.mkv", 37), ("out.webm", 37)],
)
def test_every_frame_is_kept(copy, target, frames):
    make_counter("in.mp4", frames, options="-c:v libx264 -bf 3 -qp 4")
    copy("in.mp4", target)
    assert read_counter(target) == list(range(frames))
    assert probe(target)[0]["pix_fmt"] == "yuv420p"


@pytest.mark.parametrize("source", ["in.mp4", "in.ts", "in.y4m"])
def test_frames_are_picked_exactly(copy, source):
    make_counter(source, 30)
    copy(source, "out.mp4", "--frames", "17:21")
    assert read_counter("out.mp4") == [17, 18, 19, 20]
    assert frame_times("out.mp4")[0] == 0


def test_frames_that_an_edit_list_hides_stay_hidden(copy):
    make_counter("whole.mp4", 10)
    ffmpeg("-ss 0.1 -i whole.mp4 -c copy in.mp4")
    copy("in.mp4", "out.y4m")
    assert read_counter("out.y4m") == list(range(3, 10))


@pytest.mark.parametrize("source, target", [("in.mp4", "out.webm"), ("in.mkv", "out.mp4")])
def test_a_variable_rate_is_kept(copy, source, target):
    uneven = "-vf select='lt(n,30)+not(mod(n,3))' -fps_mode vfr -output_ts_offset 3"
    ffmpeg(f"-f lavfi -i testsrc2=s=64x48:r=30:d=2 {uneven} {H264} {source}")
    copy(source, target)
    expected = frame_times(source)
    assert len(expected) == 40
    np.testing.assert_allclose(frame_times(target), expected - expected[0], atol=0.001)


@pytest.mark.parametrize(
    "size, matrix, tags",
    [
        ("1280:720", "bt601", "-colorspace smpte170m -color_primaries bt709 -color_trc bt709"),
        ("320:240", "bt709", TAGS_709),
        ("1280:536", "bt709", ""),
        ("320:240", "bt601", ""),
    ],
)
def test_the_matrix_is_read_and_tagged(copy, size, matrix, tags):
    Image.new("RGB", (16, 16), (40, 180, 60)).save("in.png")
    scale = f"scale={size}:out_color_matrix={matrix}:flags=accurate_rnd,format=yuv420p"
    ffmpeg(f"-i in.png -vf {scale} {H264} {tags} in.mp4")
    copy("in.mp4", "out.png")
    np.testing.assert_allclose(Image.open("out.png").getpixel((50, 50)), (40, 180, 60), atol=2)

    copy("in.mp4", "out.mp4")
    assert probe("out.mp4")[0]["color_space"] == {"bt601": "smpte170m", "bt709": "bt709"}[matrix]
    np.testing.assert_allclose(first_frame("out.mp4")[50, 50], (40, 180, 60), atol=3)


@pytest.mark.parametrize("source", ["in.mp4", "in.mkv", "in.y4m"])
def test_full_range_is_not_stretched(copy, source):
    ramp = "nullsrc=s=256x16,format=yuv420p,geq=X:128:128"
    codec = "" if source == "in.y4m" else f"-c:v libx264 -qp 0 {TAGS_709}"
    ffmpeg(f"-f lavfi -i {ramp} -frames:v 1 {codec} -color_range pc {source}")
    copy(source, "out.png")
    np.testing.assert_array_equal(np.array(Image.open("out.png"))[8, :, 1], np.arange(256))


def test_depth_and_hdr_follow_the_input(copy):
    tags = "-colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67"
    flat = "nullsrc=s=64x48,format=yuv420p10le,geq=721:512:512"
    ffmpeg(f"-f lavfi -i {flat} -frames:v 2 {H264} {tags} in.mp4")
    copy("in.mp4", "out.mp4")

    stream = probe("out.mp4")[0]
    fields = [stream[name] for name in ("pix_fmt", "color_transfer", "color_primaries")]
    assert fields == ["yuv420p10le", "arib-std-b67", "bt2020"]
    assert abs(int(np.frombuffer(ffmpeg("-i out.mp4 -f rawvideo -"), "<u2")[0]) - 721) <= 1


@pytest.mark.parametrize(
    "rotation, corners", [(90, [GREEN, WHITE, RED, BLUE]), (270, [BLUE, RED, WHITE, GREEN])]
)
def test_phone_video_comes_out_upright_with_its_pixel_aspect(copy, rotation, corners):
    make_quadrants().save("in.png")
    ffmpeg(f"-i in.png -vf setsar=32/27 {H264} -pix_fmt yuv420p in.mp4")
    sine = 1 if rotation == 270 else -1
    set_track_matrix("in.mp4", 0, sine, -sine, 0)

    copy("in.mp4", "out.mp4")
    stream = probe("out.mp4")[0]
    assert (stream["width"], stream["height"], stream["sample_aspect_ratio"]) == (32, 64, "27:32")
    assert "side_data_list" not in stream
    assert_corners(first_frame("out.mp4"), corners)


def test_odd_sizes(copy):
    pixels = np.zeros((121, 161, 3), np.uint8)
    pixels[:, 40:44] = 255
    Image.fromarray(pixels).save("in.png")
    ffmpeg("-i in.png -c:v libvpx-vp9 -lossless 1 -pix_fmt yuv420p in.webm")

    for target in ("out.webm", "out.y4m"):
        copy("in.webm", target)
        np.testing.assert_array_equal(first_frame(target) > 128, pixels > 128)
    assert "160x120" in copy("in.webm", "out.mp4").stderr
    np.testing.assert_array_equal(first_frame("out.mp4") > 128, pixels[:120, :160] > 128)


def test_video_alpha_reaches_a_still(copy):
    Image.new("RGBA", (32, 32), (255, 255, 255, 77)).save("in.png")
    ffmpeg("-i in.png -c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p in.webm")
    assert "alpha" not in copy("in.webm", "out.png").stderr
    assert Image.open("out.png").getpixel((9, 9)) == (255, 255, 255, 77)

    few = keep_only_plugins(
        "app", "coreelements", "matroska", "playback", "typefindfunctions", "videoconvertscale", "vpx"
    )
    assert "without its alpha. Install the package" in copy("in.webm", "out.png", env=few).stderr


@pytest.mark.parametrize("pixel_format", ["yuv420p", "yuv422p10le", "yuv444p"])
def test_y4m_goes_through_pipes(copy, pixel_format):
    source = f"-f lavfi -i testsrc2=s=66x34:d=0.2 -pix_fmt {pixel_format} -strict -1"
    stream = ffmpeg(f"{source} -f yuv4mpegpipe -")
    Path("in.y4m").write_bytes(stream)
    Path("out.y4m").write_bytes(copy("-", "-", input=stream, text=False).stdout)

    assert probe("out.y4m")[0]["pix_fmt"] == pixel_format
    dtype = "<u2" if "10" in pixel_format else "u1"
    before, after = (
        np.frombuffer(ffmpeg(f"-i {name} -vf extractplanes=y -f rawvideo -"), dtype)
        for name in ("in.y4m", "out.y4m")
    )
    np.testing.assert_allclose(after, before.astype(int), atol=1)


def test_pipelines_and_uris(copy):
    source = "gst:videotestsrc pattern=green num-buffers=3 ! video/x-raw,width=33,height=17"
    copy(source, "gst:pngenc ! multifilesink location=%d.png")
    assert len(list(Path().glob("*.png"))) == 3
    np.testing.assert_allclose(Image.open("2.png").getpixel((32, 16))[:3], GREEN, atol=2)

    make_counter("in.mp4", 3)
    for source in (Path("in.mp4").resolve().as_uri(), "gst:filesrc location=in.mp4 ! decodebin"):
        copy(source, "out.y4m")
        assert read_counter("out.y4m") == [0, 1, 2]


@pytest.mark.parametrize(
    "name, options",
    [
        ("in.mp4", H264),
        ("in.mov", f"{H264} -movflags faststart"),
        ("in.mkv", H264),
        ("in.avi", H264),
        ("in.y4m", ""),
    ],
)
def test_a_truncated_video_is_an_error(copy, name, options):
    ffmpeg(f"-f lavfi -i testsrc2=s=64x48:d=2 {options} {name}")
    os.truncate(name, Path(name).stat().st_size * 2 // 3)
    before = list_files()

    result = copy(name, "out.mp4", status=1)
    assert name in result.stderr and "truncated" in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert list_files() == before


def test_sound_alone_is_an_error(copy):
    ffmpeg("-f lavfi -i sine=d=0.2 in.mp4")
    assert "no video" in copy("in.mp4", "out.mp4", status=1).stderr


def test_a_missing_decoder_names_its_package(copy):
    ffmpeg("-f lavfi -i testsrc2=s=64x48:d=0.2 -f lavfi -i sine=d=0.2 -c:v ffv1 in.mkv")
    result = copy("in.mkv", "null", status=1, env={"GST_PLUGIN_FEATURE_RANK": "avdec_ffv1:NONE"})
    assert "gstreamer1.0-libav" in result.stderr
