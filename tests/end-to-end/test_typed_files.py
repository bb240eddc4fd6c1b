"""Graphs, nodes and LUTs as people type them and as their editors save them."""

import re

import numpy as np
import pytest
from PIL import Image

GRAPH = '''pixweld 1
param strength = 0.5 range(0, 1) "How much"

## Dim
## @param by range(0, 0.75)
group dim(image, by=0.5) {
  less = gain(image, amount=by)
  return less
}

src = input()
a = dim(src, by=strength * 2)
b = lift(a)
c = code(b, source="""
  /// @param by 0.5
  Pixel green(Pixel p, float by) { return rgba(p.r, p.g * by, p.b, p.a); }
""")
d = lut(c, file="Swap.CUBE")
out = output(d)
'''
NODE = """/// Lift
/// Adds to red.
/// @param by 0.25 range(0, 1)
///   "How much"
Pixel lift(Pixel p, float by)
{
  // Only red.
  return rgba(p.r + by, p.g, p.b, p.a);
}
"""
CUBE = "TITLE \"Swap\"\nLUT_3D_SIZE 2\n" + "".join(
    f"{b}.0 {g}.0 {r}.0\n" for b in (0, 1) for g in (0, 1) for r in (0, 1)
)
POINT = r"decimal comma.*use a point"
COLOR = (40, 80, 200)
EXPECTED = (150, 30, 94)

SAVED_AS = {
    "clean": str.encode,
    "byte-order-mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: re.sub(r" +(?![^\n\"]*\"$)", "\t", text, flags=re.M).encode(),
    "blank-lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "non-breaking-spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
    "utf-16-le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
}


@pytest.fixture
def render(pixweld, tmp_path):
    """Saves the three files with `save`, and returns the color that they make of COLOR."""
    Image.new("RGB", (4, 4), COLOR).save(tmp_path / "in.png")
    (tmp_path / "nodes").mkdir()

    def run(save=str.encode, cube=CUBE, **options):
        for name, text in {"look.weld": GRAPH, "nodes/lift.cl": NODE, "Swap.CUBE": cube}.items():
            (tmp_path / name).write_bytes(save(text))
        pixweld("run", "look.weld", "--trust", "-i", "in.png", "-o", "out.png", cwd=tmp_path, **options)
        return tuple(np.asarray(Image.open(tmp_path / "out.png"))[0, 0, :3])

    return run


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_means_the_same_however_it_is_saved(render, form):
    assert render(SAVED_AS[form]) == EXPECTED


@pytest.mark.parametrize("cube", [CUBE.lower(), CUBE.replace(".", ",")], ids=["case", "commas"])
def test_a_lut_may_have_another_case_or_decimal_commas(render, cube):
    assert render(cube=cube) == EXPECTED


def test_a_german_locale_changes_no_pixel_and_no_kernel(render, pixweld, german, tmp_path):
    assert render(env=german) == EXPECTED

    def kernel_numbers(env):
        command = "explain", "look.weld", "--trust", "--source", "--set", "strength=0.125"
        source = pixweld(*command, cwd=tmp_path, env=env).stdout
        return re.findall(r"\d+[.,]\d+", source)

    plain = kernel_numbers({"LC_ALL": "C"})
    assert plain and kernel_numbers(german) == plain


@pytest.mark.parametrize(
    "line, cure",
    [
        ("a = blend(src, src, mode=“screen”)", 'curly quote.*"text"'),
        ("a = Gain(src)", "'gain'.*case"),
        ("a = gain(Src)", "'src'.*case"),
        ("a = gain(src, Amount=2)", "'amount'.*case"),
        ('a = blend(src, src, mode="Screen")', "'screen'.*case"),
        ("a = flip(src, vertical=True)", "'true'.*case"),
        ("a = gain(src, amount=SIN(time))", "'sin'.*case"),
        ("a = gain(src, amount=src.Width)", "'width'.*case"),
        ("Param x = 1\na = gain(src, amount=x)", "'param'.*case"),
        ("a = gain(src) Bypass", "'bypass'.*case"),
        ("a = gain(src, amount=1,5)", POINT),
        ("a = gain(src, 1,5)", POINT),
        ("param x = 0,5\na = gain(src, amount=x)", POINT),
        ("a = gain(src, amount=2 * (0,5))", POINT),
        ("a = solid(color=[0,5, 0,5, 0,5])", POINT),
        ("a = brightness_contrast(src, 0,1, 1,2)", POINT),
    ],
)
def test_a_typing_habit_gets_its_cause_and_cure(pixweld, tmp_path, line, cure):
    graph = tmp_path / "look.weld"
    graph.write_text(f"pixweld 1\nsrc = input()\n{line}\nout = output(a)\n")
    message = pixweld("explain", graph, status=2).stderr
    assert re.search(rf"look\.weld:3:\d+: .*{cure}", message), message
