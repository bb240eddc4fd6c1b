"""`pixweld run` on TIFF stacks and animations, whose pages are frames."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from media_tools import ffmpeg, list_files, workspace
from PIL import Image, ImageSequence

pytestmark = pytest.mark.usefixtures(workspace.__name__)

DELAYS = [40, 200, 70, 120]


def make_frames():
    """A block that moves over a transparent ground, past one that stays."""
    frames = np.zeros((len(DELAYS), 24, 32, 4), np.uint8)
    frames[:, 20:, 28:] = (0, 0, 255, 255)
    for index, frame in enumerate(frames):
        frame[4:12, 5 * index : 5 * index + 8] = (255, 60 * index, 0, 255)
    return frames


def save_animation(name, **options):
    first, *rest = map(Image.fromarray, make_frames())
    first.save(name, save_all=True, append_images=rest, duration=DELAYS, **options)


def read_pages(name):
    """Each page's pixels, and its duration."""
    pages = ImageSequence.Iterator(Image.open(name))
    return list(zip(*((np.array(page), page.info.get("duration")) for page in pages)))


def visible(pixels):
    pixels = np.array(pixels)
    return pixels * (pixels[..., 3:] > 0)


@pytest.mark.parametrize(
    "name, options",
    [("in.gif", {"disposal": 2}), ("in.webp", {"lossless": True}), ("in.png", {})],
)
def test_an_animation_keeps_its_frames_and_times(pixweld, name, options):
    save_animation(name, **options)
    pixweld("run", "copy.weld", "-i", name, "-o", "out.webp", "--quality", "100")
    frames, delays = read_pages("out.webp")
    np.testing.assert_array_equal(visible(frames), make_frames())
    assert list(delays) == DELAYS

    pixweld("run", "copy.weld", "-i", name, "-o", "one.png", "--frames", "2:3")
    np.testing.assert_array_equal(visible(Image.open("one.png")), make_frames()[2])


def test_png_frames_are_blended_and_disposed_of(pixweld):
    save_animation("in.png", disposal=[0, 2, 1, 0], blend=[0, 1, 1, 1])
    expected = ffmpeg("-i in.png -fps_mode passthrough -f rawvideo -pix_fmt rgba -")
    pixweld("run", "copy.weld", "-i", "in.png", "-o", "out.tif")
    np.testing.assert_array_equal(
        visible(read_pages("out.tif")[0]),
        visible(np.frombuffer(expected, np.uint8).reshape(-1, 24, 32, 4)),
    )


def test_a_stack_keeps_its_pages_whatever_their_sizes_and_colors(pixweld):
    pages = [Image.new("L", (8, 8), 7), Image.new("RGB", (5, 9), (1, 2, 3)), Image.new("1", (3, 2))]
    pages[0].save("in.tif", save_all=True, append_images=pages[1:])
    pixweld("run", "copy.weld", "-i", "in.tif", "-o", "out.tif")
    for result, page in zip(read_pages("out.tif")[0], pages, strict=True):
        np.testing.assert_array_equal(result, page)


def test_pyramid_levels_are_no_pages(pixweld):
    Image.new("L", (64, 64), 7).save("in.png")
    subprocess.check_call("vips copy in.png in.tif[pyramid,tile-width=16,tile-height=16]".split())
    assert Image.open("in.tif").n_frames > 1
    pixweld("run", "copy.weld", "-i", "in.tif", "-o", "out.png")
    assert Image.open("out.png").size == (64, 64)


def test_frames_for_one_picture_are_refused(pixweld):
    save_animation("in.gif")
    before = list_files()
    result = pixweld("run", "copy.weld", "-i", "in.gif", "-o", "out.png", status=2)
    assert "out.%04d.png" in result.stderr
    assert list_files() == before


@pytest.mark.parametrize("name", ["in.gif", "in.webp", "in.png", "in.tif"])
def test_missing_pages_are_an_error(pixweld, name):
    save_animation(name)
    whole = Path(name).read_bytes()
    Path(name).write_bytes(whole[: len(whole) * 7 // 10])
    assert "truncated" in pixweld("run", "copy.weld", "-i", name, "-o", "o.tif", status=1).stderr
