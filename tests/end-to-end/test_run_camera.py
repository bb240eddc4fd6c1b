"""`pixweld run` from and to cameras that a private PipeWire server offers."""

import json
from pathlib import Path

import numpy as np
import pytest
from live_tools import (
    GREEN_BAR,
    NAME,
    PICTURE,
    ask_server,
    camera,
    pipewire,
    runtime_folder,
    start,
)
from media_tools import GREEN, wait_until, workspace, write_graph
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__, runtime_folder.__name__, start.__name__)
with_pipewire = pytest.mark.usefixtures(pipewire.__name__)


def count_pictures():
    return len(list(Path().glob("*.png")))


@with_pipewire
@pytest.mark.parametrize(
    "pipeline",
    [PICTURE.format("YUY2"), PICTURE.format("RGB") + " ! jpegenc"],
    ids=["raw", "mjpeg"],
)
def test_frames_come_from_a_pipewire_camera(pixweld, pipeline):
    with camera(pipeline):
        pixweld("run", "copy.weld", "-i", "camera:pixweld-test", "-o", "%d.png", "--frames", "0:5")
    assert count_pictures() == 5
    assert Image.open("4.png").size == (320, 240)
    np.testing.assert_allclose(Image.open("4.png").getpixel(GREEN_BAR), GREEN, atol=4)


@with_pipewire
def test_cameras_are_listed_by_name(pixweld):
    with camera(PICTURE.format("YUY2")):
        assert NAME in pixweld("devices").stdout
        listed = json.loads(pixweld("devices", "--cameras", "--json").stdout)
        assert {"name": NAME, "source": f"camera:{NAME}"} in listed
        assert NAME not in pixweld("devices", "--json").stdout
        result = pixweld("run", "copy.weld", "-i", "camera:absent", "-o", "null", status=1)
    assert NAME in result.stderr


@with_pipewire
def test_an_unplugged_camera_says_so_and_comes_back(start):
    with camera(PICTURE.format("YUY2")):
        run = start("copy.weld", "-i", "camera:pixweld-test", "-o", "%d.png")
        run.wait_until(count_pictures)
    run.wait_for_message("has stopped")
    wait_until(lambda: NAME not in ask_server("Node"))
    before = count_pictures()
    other = PICTURE.format("YUY2").replace("320", "160")
    with camera(other, "Pixweld-Test-Other"), camera(PICTURE.format("YUY2")):
        run.wait_for_message("is back")
        run.wait_until(lambda: count_pictures() > before + 5)
        assert run.interrupt() == 0
    last = Image.open(f"{count_pictures() - 1}.png")
    assert last.width == 320
    np.testing.assert_allclose(last.getpixel(GREEN_BAR), GREEN, atol=4)


@with_pipewire
def test_a_graph_is_offered_as_a_camera(pixweld, start):
    name = 'My "Look" ! 1'
    write_graph("bars.weld", 'src = input("test", width=320, height=240)', "out = output(src)")
    run = start("bars.weld", "-o", f"camera:{name}")
    run.wait_until(lambda: name in pixweld("devices", "--cameras").stdout)
    for picture in ("first.png", "second.png"):  # it outlives a program that used it
        pixweld("run", "copy.weld", "-i", f"camera:{name}", "-o", picture)
        np.testing.assert_allclose(Image.open(picture).getpixel(GREEN_BAR), GREEN, atol=4)
    assert run.interrupt() == 130


def test_offering_a_camera_needs_trust_and_a_server(pixweld):
    write_graph("offer.weld", 'src = input("test")', 'out = output(src, target="camera:Look")')
    assert "--trust" in pixweld("run", "offer.weld", status=2).stderr
    assert "PipeWire is not running" in pixweld("run", "offer.weld", "--trust", status=1).stderr
