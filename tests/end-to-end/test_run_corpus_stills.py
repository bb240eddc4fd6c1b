"""`pixweld run` on the corpus's pictures, against their reference values and other decoders."""

import gzip
import io
import json
from pathlib import Path

import cv2
import numpy as np
import pytest
from media_tools import workspace
from PIL import Image, ImageCms, ImageOps

pytestmark = pytest.mark.usefixtures(workspace.__name__)


@pytest.fixture
def convert(pixweld):
    """Passes files through to PNG in one run, and returns the results' paths."""

    def run(paths, *options):
        paths = list(paths)
        assert paths
        links = [Path(f"{path.parent.name}-{path.name}.in") for path in paths]
        for link, path in zip(links, paths):
            link.symlink_to(path)
        pixweld("run", "copy.weld", *options, "-o", "{name}.png", "--batch", *links)
        return [link.with_suffix(".png") for link in links]

    return run


def read_rgba(path):
    """At the file's own depth."""
    pixels = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    if pixels.ndim == 2:
        return cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGBA)
    return cv2.cvtColor(pixels, cv2.COLOR_BGR2RGBA if pixels.shape[2] == 3 else cv2.COLOR_BGRA2RGBA)


def look(path):
    """Upright and in sRGB, as a viewer shows it."""
    image = Image.open(path)
    profile = image.info.get("icc_profile")
    image = ImageOps.exif_transpose(image).convert("RGB")
    if profile:
        image = ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"))
    return np.array(image, float)


def test_pngsuite_passes_through_exactly(convert, corpus):
    expected = json.loads(gzip.decompress((corpus / "pngsuite/expected-rgba.json.gz").read_bytes()))
    sources = sorted(corpus.glob("pngsuite/*.png"))
    assert len(sources) == 161
    for source, result in zip(sources, convert(sources)):
        assert read_rgba(result).ravel().tolist() == expected[source.name], source.name
        gray_bit = [path.read_bytes()[25] & 2 for path in (source, result)]
        assert gray_bit[0] == gray_bit[1], source.name


def test_photos_look_the_same(convert, corpus):
    patterns = ["android-media/*.jpg", "derived/c*-[dp]*.jpg", "exif-orientation/*6.jpg",
                "icc-wide-gamut/rgb*.png", "jpeg-*/*.jpg", "jpeg-*/*.ppm", "photos-skimage/[chr]*.??g",
                "mixed-image-rs/[cfls]*", "mixed-pillow/hopper[._]*"]
    sources = [path for pattern in patterns for path in sorted(corpus.glob(pattern))
               if "Lab" not in path.name]
    for source, result in zip(sources, convert(sources)):
        assert np.abs(look(result) - look(source)).mean() < 0.5, source.name


def test_other_color_models_come_near_their_originals(convert, corpus):
    pairs = [("mixed-pillow/hopper.Lab.tif", "mixed-pillow/hopper.tif", 4),
             ("derived/chelsea-cmyk.jpg", "photos-skimage/chelsea.png", 20)]
    for result, (_, original, limit) in zip(convert(corpus / pair[0] for pair in pairs), pairs):
        assert np.abs(look(result) - look(corpus / original)).mean() < limit, original


def test_deep_tiffs_agree(convert, corpus):
    names = ["tiff_16bit_RGB.tiff", "tiff_tiled_planar_16bit_RGB.tiff", "16bit.MM.cropped.tif"]
    sources = [corpus / "mixed-pillow" / name for name in names]
    for result, original in zip(convert(sources), [sources[0], sources[0], sources[2]]):
        np.testing.assert_array_equal(read_rgba(result), read_rgba(original))


def test_openexr_encodings_and_windows_agree(convert, corpus):
    names = "Rec709 Rec709_YC XYZ t01 t02 t07 t08 t09".split()
    results = convert((corpus / f"exr/{name}.exr" for name in names), "--set", "out.depth=8")
    photo, chroma, xyz, plain, offset, padded, moved, apart = (
        read_rgba(path).astype(float) for path in results
    )
    assert np.abs(chroma - photo).mean() < 2
    assert np.abs(xyz - photo).mean() < 0.5
    np.testing.assert_array_equal(offset[:-1, :-1], plain[1:, 1:])
    np.testing.assert_array_equal(padded[40:340, 40:440], plain)
    np.testing.assert_array_equal(moved[40:340, 30:430], plain)
    assert padded.shape == (371, 481, 4) and not padded[:40].any()
    assert apart.shape == (300, 200, 4) and not apart.any()
