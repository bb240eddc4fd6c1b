"""`pixweld run` carries EXIF, XMP and IPTC over, as ExifTool sees them."""

import json
import subprocess
from pathlib import Path

import pytest
from media_tools import make_quadrants, workspace
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)

KEPT = {
    "EXIF:Model": "Box 3",
    "EXIF:DateTimeOriginal": "2020:01:02 03:04:05",
    "EXIF:ExposureTime": 0.004,
    "EXIF:GPSLatitude": 48.5,
    "XMP:Title": "Été",
    "IPTC:City": "Ulm",
}
STALE = {"EXIF:Orientation": 6, "XMP:Orientation": 6}
STALE |= {f"{group}:ExifImageWidth": 64 for group in ("EXIF", "XMP")}
STALE |= {f"{group}:ExifImageHeight": 32 for group in ("EXIF", "XMP")}


def write_tags(name, tags, *extra):
    settings = [f"-{tag}={value}" for tag, value in tags.items()]
    subprocess.check_call(["exiftool", "-q", "-n", "-overwrite_original", *settings, *extra, name])


def read_tags(name):
    return json.loads(subprocess.check_output(["exiftool", "-j", "-n", "-G", name]))[0]


def make_photo(name):
    make_quadrants().save(name)
    make_quadrants().resize((16, 8)).save("thumbnail.jpg")
    thumbnail = ["-ThumbnailImage<=thumbnail.jpg"] if name.endswith(".jpg") else []
    write_tags(name, KEPT | STALE, *thumbnail)


@pytest.mark.parametrize(
    "source, target",
    [("jpg", "jpg"), ("jpg", "tif"), ("jpg", "webp"), ("tif", "png"), ("png", "jpg")],
)
def test_tags_are_kept_and_corrected(pixweld, source, target):
    make_photo(f"in.{source}")
    pixweld("run", "copy.weld", "-i", f"in.{source}", "-o", f"out.{target}")

    tags = read_tags(f"out.{target}")
    kept = {tag: value for tag, value in KEPT.items() if (target, tag[:4]) != ("webp", "IPTC")}
    assert {tag: tags.get(tag) for tag in kept} == kept
    assert Image.open(f"out.{target}").size == (32, 64)
    for group in ("EXIF", "XMP"):
        assert tags.get(f"{group}:Orientation", 1) == 1
        assert (tags[f"{group}:ExifImageWidth"], tags[f"{group}:ExifImageHeight"]) == (32, 64)
    assert not {"EXIF:ThumbnailImage", "ExifTool:Warning"} & set(tags)
    assert Path("thumbnail.jpg").read_bytes() not in Path(f"out.{target}").read_bytes()


@pytest.mark.parametrize("target", ["out.jpg", "out.png", "out.webp"])
def test_strip_leaves_none(pixweld, target):
    make_photo("in.jpg")
    pixweld("run", "copy.weld", "-i", "in.jpg", "-o", target, "--strip")
    assert not [tag for tag in read_tags(target) if tag.startswith(("EXIF", "XMP", "IPTC"))]
    assert Image.open(target).size == (32, 64)


def test_each_frame_of_a_sequence_keeps_its_own(pixweld):
    model_tag = 0x0110
    for number in range(2):
        exif = Image.Exif()
        exif[model_tag] = f"Box {number}"
        make_quadrants().save(f"in{number}.webp", exif=exif)
    pixweld("run", "copy.weld", "-i", "in%d.webp", "-o", "out%d.jpg")
    assert [Image.open(f"out{n}.jpg").getexif()[model_tag] for n in range(2)] == ["Box 0", "Box 1"]
