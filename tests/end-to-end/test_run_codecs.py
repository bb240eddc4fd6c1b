"""The codecs of video targets: what each keeps, and how a wrong choice is refused."""

from pathlib import Path

import numpy as np
import pytest
from media_tools import (
    H264,
    TAGS_709,
    ffmpeg,
    first_frame,
    keep_only_plugins,
    list_files,
    probe,
    workspace,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)

TAGS_PQ = "-colorspace bt2020nc -color_primaries bt2020 -color_trc smpte2084"


def read_planes(name, pixel_format):
    """All the samples of the first frame, luma first."""
    kind = "<u2" if pixel_format.endswith("le") else "u1"
    assert probe(name)[0]["pix_fmt"].replace("yuvj", "yuv") == pixel_format
    return np.frombuffer(ffmpeg(f"-i {name} -frames:v 1 -f rawvideo -"), kind).astype(int)


@pytest.mark.parametrize(
    "codec, target, name",
    [
        ("H.265", "out.mp4", "hevc"),
        ("vp9", "out.mp4", "vp9"),
        ("vp9", "out.webm", "vp9"),
        ("av1", "out.mp4", "av1"),
        ("av1", "out.webm", "av1"),
        ("prores", "out.mov", "prores"),
        ("ffv1", "out.mkv", "ffv1"),
    ],
)
def test_each_codec_keeps_the_frames_and_tags_its_colors(copy, codec, target, name):
    # So small a picture would be taken as BT.601 if its tag were lost.
    green = "color=0x28b43c:s=64x48,format=rgb24,scale=out_color_matrix=bt709,format=yuv420p"
    ffmpeg(f"-f lavfi -i {green} -frames:v 5 {H264} {TAGS_709} in.mp4")
    copy("in.mp4", target, "--codec", codec)

    assert probe(target)[0]["codec_name"] == name
    assert [frame["color_space"] for frame in probe(target, section="frames")] == ["bt709"] * 5
    np.testing.assert_allclose(first_frame(target)[20, 20], (40, 180, 60), atol=4)


@pytest.mark.parametrize("codec, target", [("h265", "mp4"), ("av1", "webm"), ("prores", "mov")])
def test_quality_sets_the_size(copy, codec, target):
    noisy = "testsrc2=s=64x48,noise=alls=40:allf=t,format=yuv420p"
    ffmpeg(f"-f lavfi -i {noisy} -frames:v 5 {H264} {TAGS_709} in.mp4")
    for quality in ("10", "95"):
        copy("in.mp4", f"{quality}.{target}", "--codec", codec, "--quality", quality)
    assert Path(f"95.{target}").stat().st_size > 1.5 * Path(f"10.{target}").stat().st_size


@pytest.mark.parametrize(
    "pixel_format, tags",
    [
        ("yuv420p", f"{TAGS_PQ} -color_range tv"),
        ("yuv422p", f"{TAGS_709} -color_range pc"),
        ("yuv444p10le", f"{TAGS_PQ} -color_range tv"),
    ],
)
def test_lossless_targets_keep_every_luma_code(copy, pixel_format, tags):
    """Random codes lie beyond black and white, and far outside the gamut."""
    deep = pixel_format.endswith("le")
    codes = np.random.default_rng(1).integers(0, 1024 if deep else 256, 3 * 64 * 48)
    codes.astype("<u2" if deep else "u1").tofile("in.raw")
    source = f"-f rawvideo -s 64x48 -pix_fmt {pixel_format} {tags} -i in.raw"
    ffmpeg(f"{source} -frames:v 1 -c:v ffv1 {tags} in.mkv")

    copy("in.mkv", "out.y4m")
    copy("out.y4m", "out.mkv", "--codec", "ffv1")
    for target in ("out.y4m", "out.mkv"):
        luma = read_planes(target, pixel_format)[: 64 * 48]
        np.testing.assert_allclose(luma, codes[: 64 * 48], atol=1)
    for tag in ("color_range", "color_space", "color_transfer", "color_primaries"):
        assert probe("out.mkv")[0][tag] == probe("in.mkv")[0][tag]


def test_alpha_is_kept_where_the_codec_holds_it(copy):
    pixels = np.full((48, 64, 4), (200, 100, 50, 255), np.uint8)
    pixels[:, :32, 3] = 77
    Image.fromarray(pixels).save("in.png")

    def read_rgba(name):
        raw = ffmpeg(f"-i {name} -f rawvideo -pix_fmt rgba -")
        return np.frombuffer(raw, np.uint8).reshape(pixels.shape)

    copy("in.png", "out.mkv", "--codec", "ffv1")
    np.testing.assert_array_equal(read_rgba("out.mkv"), pixels)
    copy("in.png", "out.mov")
    assert probe("out.mov")[0]["profile"] == "4444"
    np.testing.assert_allclose(read_rgba("out.mov"), pixels, atol=2)
    assert "over black" in copy("in.png", "out.mp4").stderr


@pytest.mark.parametrize(
    "codec, target, advice",
    [
        ("prores", "out.mp4", ".mov, .mkv"),
        ("h264", "out.webm", ".mp4"),
        ("ffv1", "out.y4m", ".mkv"),
        ("h246", "out.mp4", "'h264'"),
        ("h246", "out.png", "'h264'"),
    ],
)
def test_a_wrong_codec_is_refused(copy, codec, target, advice):
    result = copy("test", target, "--frames", "0:1", "--codec", codec, status=2)
    assert advice in result.stderr
    assert list_files() == ["copy.weld"]


def test_a_missing_encoder_names_its_package(copy):
    ffmpeg("-f lavfi -i testsrc2=s=64x48 -frames:v 1 -pix_fmt yuv420p in.y4m")
    bare = keep_only_plugins("app", "coreelements")

    for codec, package in (("h265", "gstreamer1.0-plugins-bad"), ("ffv1", "gstreamer1.0-libav")):
        assert package in copy("in.y4m", "out.mkv", "--codec", codec, status=1, env=bare).stderr
