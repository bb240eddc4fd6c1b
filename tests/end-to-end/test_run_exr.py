"""`pixweld run` on OpenEXR, against files that OpenImageIO writes and reads."""

import re
from pathlib import Path

import numpy as np
import pytest
from media_tools import oiiotool, workspace, write_graph
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)

COMPRESSIONS = "none rle zips zip piz pxr24 b44 b44a dwaa dwab".split()


def read_exr(name):
    """The data window's samples as stored."""
    rows = re.findall(r"Pixel \((\d+), (\d+)\): (.*)", oiiotool(f"--dumpdata {name}"))
    samples = np.array([row[2].split() for row in rows], float)
    return samples.reshape(int(rows[-1][1]) + 1, int(rows[-1][0]) + 1, -1)


def test_every_compression_and_layout_is_read(pixweld):
    kinds = [
        f"-d {samples} --compression {compression} {layout}"
        for samples, layout in [("half", "--scanline"), ("float", "--scanline"),
                                ("float", "--tile 32 16")]
        for compression in COMPRESSIONS
    ]
    ramp = "fill:topleft=0,0,1,1:topright=9,0,0,1:bottomleft=0,2,0,.5:bottomright=1,1,1,.25"
    outputs = " ".join(f"{kind} -o in{index}.exr" for index, kind in enumerate(kinds))
    oiiotool(f"--pattern {ramp} 67x35 4 {outputs}")
    write_graph("raw.weld", "src = input(raw=true)", "out = output(src, raw=true)")
    pixweld("run", "raw.weld", "-i", "in%d.exr", "-o", "out%d.exr", "--set", "out.depth=32")

    # Floats in DWA are read as halves.
    pairs = [
        f"--fail {0.004 if 'dwa' in kind else 0} in{index}.exr out{index}.exr --diff"
        for index, kind in enumerate(kinds)
    ]
    assert len(re.findall("PASS|WARNING", oiiotool(" ".join(pairs)))) == len(kinds)


@pytest.mark.parametrize("samples", ["half", "float"])
def test_light_and_depth_pass_through(pixweld, samples):
    oiiotool(f"--pattern constant:color=-0.1,0.123456,300,0.5 67x35 4 -d {samples} -o in.exr")
    pixweld("run", "copy.weld", "-i", "in.exr", "-o", "out.exr")
    assert f"{samples} openexr" in oiiotool("--info out.exr")
    np.testing.assert_allclose(read_exr("out.exr"), read_exr("in.exr"), rtol=2e-5)


def test_the_display_window_is_the_picture(pixweld):
    color = "constant:color=0.10793,0,0.5,0.5"
    oiiotool(f"--pattern {color} 16x16+8-4 4 --fullsize 64x32+0+0 -d half -o in.exr")
    pixweld("run", "copy.weld", "-i", "in.exr", "-o", "out.png", "--set", "out.depth=8")
    expected = np.zeros((32, 64, 4))
    expected[:12, 8:24] = (128, 0, 255, 128)
    np.testing.assert_array_equal(Image.open("out.png"), expected)


def test_layers_and_single_channels_are_found(pixweld):
    names = "A.Normal.R,A.Normal.G,B.Combined.R,B.Combined.G,B.Combined.B"
    oiiotool(f"--pattern constant:color=9,9,1,0,0.21586 8x8 5 --chnames {names} -d half -o a.exr")
    pixweld("run", "copy.weld", "-i", "a.exr", "-o", "out.png", "--set", "out.depth=8")
    assert Image.open("out.png").getpixel((4, 4)) == (255, 0, 128)

    oiiotool("--pattern constant:color=7 8x8 1 --chnames Z -d float -o depth.exr")
    pixweld("run", "copy.weld", "-i", "depth.exr", "-o", "out.exr")
    np.testing.assert_allclose(read_exr("out.exr"), np.full((8, 8, 1), 7), rtol=2e-5)


def test_chromaticities_are_heeded_and_kept(pixweld):
    swapped = "--attrib:type=float[8] chromaticities .3,.6,.64,.33,.15,.06,.3127,.329"
    oiiotool(f"--pattern constant:color=1,0,0.21586 8x8 3 {swapped} -d half -o in.exr")
    pixweld("run", "copy.weld", "-i", "in.exr", "-o", "out.exr")
    np.testing.assert_array_equal(read_exr("out.exr"), read_exr("in.exr"))
    pixweld("run", "copy.weld", "-i", "out.exr", "-o", "out.png", "--set", "out.depth=8")
    assert Image.open("out.png").getpixel((4, 4)) == (0, 255, 128)


def test_nan_and_infinity_become_finite(pixweld):
    oiiotool("--pattern constant:color=nan,inf,-inf 8x8 3 -d half -o in.exr")
    pixweld("run", "copy.weld", "-i", "in.exr", "-o", "out.exr")
    assert read_exr("out.exr")[4, 4].tolist() == [0, 65504, -65504]


@pytest.mark.parametrize("samples", ["half", "float"])
def test_a_truncated_file_is_an_error(pixweld, samples):
    oiiotool(f"--pattern noise 67x35 3 -d {samples} -o in.exr")
    Path("in.exr").write_bytes(Path("in.exr").read_bytes()[:-200])
    result = pixweld("run", "copy.weld", "-i", "in.exr", "-o", "out.png", status=1)
    assert "truncated" in result.stderr and len(result.stderr.splitlines()) == 1
