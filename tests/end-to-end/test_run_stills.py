"""`pixweld run` on pictures: depth, alpha, orientation, profiles, sequences and damage."""

import struct
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest
from media_tools import (
    ORIENTATION_TAG,
    first_frame,
    list_files,
    make_noise,
    make_quadrants,
    workspace,
    write_graph,
)
from PIL import Image, ImageCms, ImageOps

pytestmark = pytest.mark.usefixtures(workspace.__name__)

SIZE = 35, 67  # rows and columns
UNCOMPRESSED = [cv2.IMWRITE_TIFF_COMPRESSION, 1]


def read(name):
    return cv2.imread(name, cv2.IMREAD_UNCHANGED)


def make_swapped_profile():
    """sRGB with its red and green primaries exchanged."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    red, green = profile.index(b"rXYZ"), profile.index(b"gXYZ")
    struct.pack_into("4s", profile, red, b"gXYZ")
    struct.pack_into("4s", profile, green, b"rXYZ")
    return bytes(profile)


@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize("channels", [(), (3,), (4,)])
def test_lossless_files_pass_through_exactly(pixweld, depth, channels):
    pixels = make_noise(*SIZE, *channels, depth=depth)
    cv2.imwrite("in.png", pixels)
    pixweld("run", "copy.weld", "-i", "in.png", "-o", "middle.tif")
    pixweld("run", "copy.weld", "-i", "middle.tif", "-o", "out.png")
    assert read("out.png").dtype == pixels.dtype
    np.testing.assert_array_equal(read("out.png"), pixels)


@pytest.mark.parametrize(
    "options",
    ["BMP2:", "BMP3:", "-colors 200 -compress RLE BMP3:", "-monochrome BMP3:", "-alpha on BMP:"],
)
def test_bmp(copy, options):
    Image.fromarray(make_noise(*SIZE, 4 if "alpha" in options else 3)).save("in.png")
    subprocess.run(["convert", "in.png", *f"{options}in.bmp".split()], check=True)
    copy("in.bmp", "out.png")
    np.testing.assert_array_equal(*(Image.open(name).convert("RGBA") for name in ("out.png", "in.bmp")))


def test_raw_floats_pass_through_exactly(pixweld):
    pixels = np.random.default_rng(1).uniform(-3, 900, (*SIZE, 4)).astype(np.float32)
    cv2.imwrite("in.tif", pixels, UNCOMPRESSED)
    write_graph("raw.weld", "src = input(raw=true)", "out = output(src, raw=true)")
    pixweld("run", "raw.weld", "-i", "in.tif", "-o", "out.tif")
    np.testing.assert_array_equal(read("out.tif"), pixels)


def test_float_files_are_linear(pixweld):
    cv2.imwrite("in.tif", np.full((4, 4, 3), 0.2158605, np.float32), UNCOMPRESSED)
    pixweld("run", "copy.weld", "-i", "in.tif", "-o", "out.png", "--set", "out.depth=8")
    assert (read("out.png") == 128).all()
    pixweld("run", "copy.weld", "-i", "out.png", "-o", "out.tif", "--set", "out.depth=32")
    np.testing.assert_allclose(read("out.tif"), 0.2158605, atol=1e-5)


def test_premultiplied_floats_become_straight(pixweld):
    cv2.imwrite("plain.tif", np.full((4, 4, 4), (0.1, 0.2, 0.4, 0.5), np.float32), UNCOMPRESSED)
    # A copy of the file's directory, with the ExtraSamples tag saying "premultiplied".
    data = Path("plain.tif").read_bytes()
    (start,) = struct.unpack_from("<I", data, 4)
    (count,) = struct.unpack_from("<H", data, start)
    tags = data[start + 2 : start + 2 + 12 * count] + struct.pack("<HHII", 338, 3, 1, 1)
    directory = struct.pack("<H", count + 1) + tags + bytes(4)
    Path("in.tif").write_bytes(data[:4] + struct.pack("<I", len(data)) + data[8:] + directory)

    pixweld("run", "copy.weld", "-i", "in.tif", "-o", "out.tif")
    np.testing.assert_allclose(read("out.tif")[1, 1], (0.2, 0.4, 0.8, 0.5), atol=1e-4)


def test_alpha_is_kept_or_goes_over_black(pixweld):
    Image.new("RGBA", (16, 16), (200, 100, 40, 128)).save("in.png")
    pixweld("run", "copy.weld", "-i", "in.png", "-o", "out.webp", "--quality", "100")
    assert Image.open("out.webp").getpixel((8, 8)) == (200, 100, 40, 128)

    assert "over black" in pixweld("run", "copy.weld", "-i", "in.png", "-o", "out.jpg").stderr
    np.testing.assert_allclose(Image.open("out.jpg").getpixel((8, 8)), (100, 50, 20), atol=2)


def test_quality_trades_size(pixweld):
    cv2.imwrite("in.png", make_noise(*SIZE, 3))
    for quality in (20, 95):
        pixweld("run", "copy.weld", "-i", "in.png", "-o", f"{quality}.jpg", "--quality", quality)
    assert Path("20.jpg").stat().st_size < Path("95.jpg").stat().st_size / 2


@pytest.mark.parametrize("code", range(1, 9))
def test_photos_come_out_upright(pixweld, code):
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = code
    make_quadrants().save("in.jpg", exif=exif)
    pixweld("run", "copy.weld", "-i", "in.jpg", "-o", "out.png")

    result = Image.open("out.png")
    np.testing.assert_array_equal(result, ImageOps.exif_transpose(Image.open("in.jpg")))
    assert result.getexif().get(ORIENTATION_TAG, 1) == 1


@pytest.mark.parametrize("target", ["out.png", "out.jpg", "out.tif", "out.webp"])
def test_a_profile_stays_with_its_numbers(pixweld, target):
    profile = make_swapped_profile()
    Image.new("RGB", (16, 16), (200, 100, 50)).save("in.png", icc_profile=profile)
    pixweld("run", "copy.weld", "-i", "in.png", "-o", target)
    assert Image.open(target).info["icc_profile"] == profile
    np.testing.assert_allclose(Image.open(target).getpixel((8, 8)), (200, 100, 50), atol=2)


def test_png_keeps_a_profile_whose_white_is_slightly_off(pixweld):
    illuminant_offset = 68
    profile = bytearray(make_swapped_profile())
    profile[illuminant_offset + 3] ^= 1
    Image.new("RGB", (16, 16)).save("in.jpg", icc_profile=bytes(profile))
    pixweld("run", "copy.weld", "-i", "in.jpg", "-o", "out.png")
    assert Image.open("out.png").info["icc_profile"] == profile


def test_a_profile_is_applied_for_video_and_for_other_inputs(pixweld):
    Image.new("RGB", (16, 16), (200, 100, 50)).save("odd.png", icc_profile=make_swapped_profile())
    Image.new("RGB", (16, 16), (200, 100, 50)).save("plain.png")
    pixweld("run", "copy.weld", "-i", "odd.png", "-o", "out.mp4")
    np.testing.assert_allclose(first_frame("out.mp4")[8, 8], (100, 200, 50), atol=3)

    write_graph("second.weld", "a = input()", "b = input()", "out = output(b)")
    for main, other in [("odd.png", "plain.png"), ("plain.png", "odd.png")]:
        pixweld("run", "second.weld", "-i", main, "-i", f"b={other}", "-o", "out.png")
        np.testing.assert_allclose(Image.open("out.png").getpixel((8, 8)), (100, 200, 50), atol=1)


def test_cmyk_is_not_taken_for_alpha(pixweld):
    Image.new("CMYK", (16, 16), (0, 255, 255, 0)).save("in.jpg")
    pixweld("run", "copy.weld", "-i", "in.jpg", "-o", "out.png")
    red, green, blue = Image.open("out.png").getpixel((8, 8))
    assert red > 200 and green < 70 and blue < 70


def test_a_sequence_is_read_in_order_and_its_gap_reported(pixweld):
    for number in (998, 999, 1000, 1002):
        Image.new("L", (8, 8), number - 990).save(f"take2.{number}.png")
    result = pixweld("run", "copy.weld", "-i", "take2.%d.png", "-o", "out%03d.png")
    assert "1001" in result.stderr
    assert [read(f"out{index:03}.png")[0, 0] for index in range(4)] == [8, 9, 10, 12]


def test_a_file_that_exists_is_no_pattern(pixweld):
    Image.new("L", (8, 8), 7).save("a%04d.png")
    Image.new("L", (8, 8), 9).save("a0000.png")
    pixweld("run", "copy.weld", "-i", "a%04d.png", "-o", "out.png")
    assert read("out.png")[0, 0] == 7


def test_netpbm_is_scaled_by_its_own_white(pixweld):
    Path("in.pgm").write_bytes(b"P5 3 1 1023\n" + struct.pack(">3H", 0, 341, 1023))
    pixweld("run", "copy.weld", "-i", "in.pgm", "-o", "out.png")
    assert read("out.png").tolist() == [[0, 21845, 65535]]


def test_tiled_planes_are_read(pixweld):
    pixels = make_noise(*SIZE, 3, depth=16)
    cv2.imwrite("in.png", pixels)
    options = "-interlace plane -define tiff:tile-geometry=32x16 -compress zip".split()
    subprocess.run(["convert", "in.png", *options, "in.tif"], check=True)
    pixweld("run", "copy.weld", "-i", "in.tif", "-o", "out.png")
    np.testing.assert_array_equal(read("out.png"), pixels)


def test_lossless_webp_keeps_hidden_colors(pixweld):
    pixels = make_noise(*SIZE, 4)
    pixels[:9, :, 3] = 0
    cv2.imwrite("in.png", pixels)
    pixweld("run", "copy.weld", "-i", "in.png", "-o", "out.webp", "--quality", "100")
    np.testing.assert_array_equal(read("out.webp"), pixels)


def test_a_profile_is_applied_for_floats(pixweld):
    Image.new("RGB", (16, 16), (255, 0, 0)).save("in.png", icc_profile=make_swapped_profile())
    pixweld("run", "copy.weld", "-i", "in.png", "-o", "out.tif", "--set", "out.depth=32")
    np.testing.assert_allclose(read("out.tif")[8, 8], (0, 1, 0), atol=0.01)


def test_a_wrong_checksum_is_an_error(pixweld):
    cv2.imwrite("in.png", make_noise(*SIZE, 3))
    data = bytearray(Path("in.png").read_bytes())
    data[data.index(b"IEND") - 5] ^= 1
    Path("in.png").write_bytes(data)
    assert "damaged" in pixweld("run", "copy.weld", "-i", "in.png", "-o", "o.png", status=1).stderr


@pytest.mark.parametrize("name", ["in.png", "in.jpg", "in.tif", "in.webp", "in.ppm", "in.gif", "in.bmp"])
def test_a_truncated_picture_is_an_error(pixweld, name):
    Image.fromarray(make_noise(*SIZE, 3)).save(name)
    whole = Path(name).read_bytes()
    Path(name).write_bytes(whole[: len(whole) * 3 // 4])
    before = list_files()

    result = pixweld("run", "copy.weld", "-i", name, "-o", "out.png", status=1)
    assert name in result.stderr and "truncated" in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert list_files() == before
