"""`pixweld verify`: it passes sound graphs, and finds faults that are planted in their kernels."""

import json

import pytest
from PIL import Image

WARP = """pixweld 1
src    = input()
neg    = invert(src)
turned = transform(neg, angle=3 + time, scale=1.5)
lit    = gain(turned, amount=0.9)
out    = output(lit)
"""
# Every pixel is within a few float steps of the level, and folding changes the rounding.
KNIFE_EDGE = """pixweld 1
src   = input()
flat  = brightness_contrast(src, contrast=0.00001)
more  = gain(flat, amount=3)
lines = threshold(more, level=1.5)
soft  = gaussian_blur(lines, sigma=1)
out   = output(soft)
"""
SMALL = ("--size", "97x33")
ON_CPU = ("--device", "cpu")
TWO_DEVICES = {"POCL_DEVICES": "pthread basic"}


@pytest.fixture
def verify(pixweld, tmp_path):
    def run(*arguments, text=WARP, **options):
        path = tmp_path / "look.weld"
        path.write_text(text)
        return pixweld("verify", path, *arguments, **options)

    return run


@pytest.fixture
def plant(preload, no_programs):
    """The environment in which `transform` paints magenta wherever a C condition holds."""

    def environment(where, *, beside="invert_node", device=""):
        return no_programs | preload(
            "edit-kernels",
            EDIT_KERNELS_ON=device,
            EDIT_KERNELS_WITH=beside,
            EDIT_KERNELS_FROM="float cx =",
            EDIT_KERNELS_TO=f"if ({where}) return rgba(1, 0, 1, 1); float cx =",
        )

    return environment


@pytest.fixture
def two_devices(pixweld):
    devices = json.loads(pixweld("devices", "--json", env=TWO_DEVICES).stdout)
    if not any(device["name"].startswith("basic") for device in devices):
        pytest.skip("PoCL's basic device is not there")
    return TWO_DEVICES


def test_sound_graph(verify):
    text = verify(*SMALL, *ON_CPU).stdout
    assert "Fused against unfused on " in text and "The largest difference is " in text

    report = json.loads(verify(*SMALL, *ON_CPU, "--json").stdout)
    assert report["ok"] and report["node"] is None and report["frames"] == 3
    assert report["largest_difference"] < 1.1 / 255
    (check,) = report["checks"]
    assert check["against"] == "unfused" and check["mismatch"] is None


def test_rounding_that_a_threshold_magnifies_is_allowed(verify):
    report = json.loads(verify(*SMALL, *ON_CPU, "--json", text=KNIFE_EDGE).stdout)
    assert report["ok"] and report["largest_difference"] > 0.1
    assert report["checks"][0]["magnified_pixels"] > 0


def test_faults_in_a_fused_kernel_are_placed(verify, plant, tmp_path):
    # The height chooses the fault, so that all cases share their kernels.
    tile = "here.x > 64 && here.y > 16 && here.y < 24"
    pixel = "here.x == 5.5f && here.y == 7.5f"
    last_row = "here.y > here.height - 1"
    fault = plant(f"here.height == 34 ? {tile} : here.height == 35 ? {pixel} : {last_row}")

    def find(*arguments, **options):
        result = verify(*arguments, *ON_CPU, "--json", env=fault, status=1, **options)
        report = json.loads(result.stdout)
        mismatch = report["checks"][0]["mismatch"]
        assert not report["ok"] and report["node"] == mismatch["node"] == "turned"
        assert mismatch["difference"] > 0.1
        return mismatch["pixels"], [mismatch[side] for side in ("left", "top", "right", "bottom")]

    assert find("--size", "97x33") == (97, [0, 32, 96, 32])
    assert find("--size", "97x34") == (33 * 8, [64, 16, 96, 23])
    assert find("--size", "97x35") == (1, [5, 7, 5, 7])
    text = verify("--size", "97x35", *ON_CPU, env=fault, status=1).stdout
    assert "'turned'" in text and "at (5, 7)" in text

    source = tmp_path / "small.png"
    Image.new("RGB", (30, 20), (90, 90, 90)).save(source)
    its_last_row = 30, [0, 19, 29, 19]
    assert find("-i", source) == find("-i", f"src={source}") == its_last_row
    assert find(text=WARP.replace("input()", 'input(source="small.png")')) == its_last_row


def test_fault_in_one_device_is_found(verify, plant, two_devices):
    fault = plant("here.y < 1", beside="transform_node", device="basic")
    report = json.loads(verify(*SMALL, "--json", env={**two_devices, **fault}, status=1).stdout)
    alone = [check for check in report["checks"] if check["against"] == "unfused"]
    assert len(alone) >= 2 and not any(check["mismatch"] for check in alone)
    for check in report["checks"][len(alone) :]:
        assert "basic" not in check["device"] + check["against"] or check["mismatch"]
    assert report["node"] == "turned"


def test_video_source(verify):
    assert "They agree" in verify("-i", "test", "--size", "98x34", *ON_CPU).stdout


def test_refusals(verify, tmp_path):
    assert "missing.png" in verify("-i", tmp_path / "missing.png", status=1).stderr
    assert "'neg' is not one" in verify("-i", "neg=test", status=2).stderr
    assert "--no-fuse" in verify("--no-fuse", status=2).stderr
    pipeline = WARP.replace("input()", 'input(source="gst:videotestsrc")')
    assert "--trust" in verify(text=pipeline, status=2).stderr
