"""Nodes that users write: `code`, node files, trust, and where their faults are reported."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from media_tools import workspace
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)

PICTURE = np.random.default_rng(1).integers(0, 256, (21, 37, 3), dtype=np.uint8)
SWAP = "Pixel swap(Pixel p) { return rgba(p.b, p.g, p.r, p.a); }"
STREAK = """\
/// Streak
/// @param radius 4 range(0, 64) unit(px) "How far highlights spread sideways"
/// @reach radius
Pixel streak(Image image, int radius)
{
  Pixel best = near(image, 0, 0);
  for (int dx = -radius; dx <= radius; dx++)
    if (near(image, dx, 0).g > best.g)
      best = near(image, dx, 0);
  return best;
}
"""


@pytest.fixture(autouse=True)
def users_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data/pixweld/nodes"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def write_chain(*lines):
    """`lines` lead from `a` to `b`, and start on line 3."""
    Image.fromarray(PICTURE).save("in.png")
    Path("g.weld").write_text("\n".join(["pixweld 1", "a = input()", *lines, "out = output(b)\n"]))


def run(pixweld, *options, status=0):
    return pixweld("run", "g.weld", "-i", "in.png", "-o", "out.png", *options, status=status)


def render(pixweld, *options):
    run(pixweld, *options)
    return np.asarray(Image.open("out.png"))[..., :3]


def refusal(pixweld):
    """Our message, without the count of errors that a driver may print before it."""
    said = run(pixweld, "--trust", status=2).stderr
    return re.sub(r"(?m)^\d+ (error|warning).* generated\.\n", "", said)


def explain(pixweld, *options):
    return json.loads(pixweld("explain", "g.weld", "--json", *options).stdout)


@pytest.mark.parametrize("options", [(), ("--no-fuse",)])
def test_every_form_gives_its_pixels(pixweld, options):
    write("nodes/streak.cl", STREAK)
    write("nodes/my.c", "Pixel mirror(Image i, Here h) { return fetch(i, h.width - h.x, h.y); }")
    write_chain(
        "m = mirror(a)",
        "s = streak(m, radius=2)",
        'g = code(source="Pixel ramp(Here h) { return rgba(floorf(h.x) / 255, 0, 0, 1); }")',
        'b = code(s, g, """',
        "  static const float weights[2] = {0, 1};",
        "  Pixel join(Pixel s, Pixel g, float k) { return rgba(g.r * k, s.g, weights[1], 1); }",
        '""", 2)',
    )
    green = np.pad(PICTURE[:, ::-1, 1], ((0, 0), (2, 2)), mode="edge")
    result = render(pixweld, "--trust", *options)
    assert (result[..., 0] == 2 * np.arange(37)).all()
    assert (result[..., 1] == np.max([green[:, i : i + 37] for i in range(5)], axis=0)).all()
    assert (result[..., 2] == 255).all()


def test_own_nodes_fuse_and_are_specialized(pixweld):
    write("nodes/streak.cl", STREAK)
    write_chain(f'c = code(a, source="{SWAP}")', "s = streak(c, 2)", "b = gamma(s, 2)")
    (kernel,) = explain(pixweld, "--source")["kernels"]
    assert {"c", "s", "b"} <= set(kernel["nodes"])
    assert "UNROLL for (int dx" in kernel["source"]
    assert "s_radius" not in kernel["source"]


def test_loops_of_every_kind_are_unrolled(pixweld):
    write(
        "nodes/middle.cl",
        """\
#define SWAP(a, b) do { float t = a; a = b; b = t; } while (0)
/// @reach 1
Pixel middle(Image image, int side)
{
  float v[9], sum = 0;
  int n = 0;
  while (n < side * side) { v[n] = near(image, n % side - 1, n / side - 1).g; n++; }
  for (int i = 0; i < 5; i++)
    for (int j = i + 1; j < 9; j++)
      if (v[j] < v[i]) SWAP(v[i], v[j]);
  ROLLED for (int k = 0; k < 2; k++) sum += v[0] / 2;
  do sum *= 1; while (--n > 0);
  return rgba(v[4], sum, 0, 1);
}
""",
    )
    write_chain("b = middle(a, side=3)")
    source = explain(pixweld, "--source")["kernels"][0]["source"]
    assert "UNROLL while (n <" in source and "b_side" not in source
    assert re.search(r"UNROLL(_FULLY)? for \(int j", source) and "ROLLED for (int k" in source
    green = np.pad(PICTURE[..., 1], 1, mode="edge")
    windows = [green[y : y + 21, x : x + 37] for y in range(3) for x in range(3)]
    result = render(pixweld, "--trust")
    assert (result[..., 0] == np.median(windows, axis=0)).all()
    assert (result[..., 1] == np.min(windows, axis=0)).all()


def test_c_that_opencl_would_refuse_works(pixweld):
    write(
        "nodes/plain.cl",
        """\
Pixel plain(Pixel p, int half)
{
  static const float kernel[2] = {0, 3};
  uint8_t wrapped = (uint32_t)(256 + half);
  float five = sqrt(half * half + 9) + smoothstep(1, 2, p.r) + (abs(half - 5) - 2 < 0 ? 0 : 9);
  five += pow(half - 6, 3) + pow(-3, 2) - pow(half - 4, 0) + pow(half - 4, 1.5);
  float folded = clamp(abs(p.g - 1), 0, 1) + max(-p.g, 0) + min(half, 0);
  return rgba((five + kernel[1]) / 255, folded, wrapped / 255.0, 1);
}
""",
    )
    write_chain("b = plain(a, half=4)")
    result = render(pixweld, "--trust")
    assert (result[..., 0] == 8).all() and (result[..., 2] == 4).all()
    assert (result[..., 1] == 255 - PICTURE[..., 1]).all()


def test_nearer_nodes_shadow_farther_ones(pixweld, users_folder):
    def steps():
        return explain(pixweld, "--source")["kernels"][0]["source"]

    write_chain("b = invert(a)")
    write(users_folder / "invert.cl", "Pixel invert(Pixel users) { return users; }")
    assert "return users;" in steps()
    write("nodes/invert.cl", "Pixel invert(Pixel beside) { return beside; }")
    assert "return beside;" in steps()
    write_chain("group invert(p) {", "q = gamma(p, 2)", "return q", "}", "b = invert(a)")
    assert "gamma_node" in steps() and "return beside;" not in steps()


def test_the_users_folder_needs_no_trust_and_ignores_the_graphs(pixweld, users_folder):
    write(users_folder / "swap.cl", SWAP)
    write(
        users_folder / "invert.weld",
        "pixweld 1\ngroup invert(p) {\ns = swap(p)\ni = invert(s)\nreturn i\n}\n",
    )
    write("nodes/swap.cl", "Pixel swap(Pixel p) { return white(); }")
    write_chain("b = invert(a)")
    assert (render(pixweld) == 255 - PICTURE[..., ::-1]).all()


@pytest.mark.parametrize(
    "name, text",
    [
        ("mine.cl", "\nPixel invert(Pixel p) {\n"),
        ("mine.weld", "pixweld 1\ngroup invert(p q) {\n  return p\n}\n"),
    ],
)
def test_a_broken_file_still_shadows_the_node_that_it_defines(pixweld, name, text):
    write(f"nodes/{name}", text)
    write_chain("b = invert(a)")
    assert pixweld("explain", "g.weld", "--trust", status=2).stderr.startswith(f"nodes/{name}:2:")


def test_nodes_lists_own_files_and_reports_broken_ones(pixweld, users_folder):
    write(users_folder / "streak.cl", STREAK)
    write("nodes/broken.cl", "Pixel broken(Pixel p) {")
    result = pixweld("nodes", "--json")
    nodes = {node["name"]: node for node in json.loads(result.stdout)}
    assert nodes["streak"]["kind"] == "stencil" and nodes["code"]["example"]
    assert result.stderr.startswith("nodes/broken.cl:1:23: ")


@pytest.mark.parametrize("command", [("run", "-o", "null"), ("bench",), ("verify",)])
@pytest.mark.parametrize(
    "lines, culprit",
    [
        ([f'b = code(a, source="{SWAP}")'], "'b'"),
        ([f'param text = "{SWAP}"', "b = code(a, text)"], "'b'"),
        (["b = swap(a)"], "nodes/swap.cl"),
        (["b = look(a)"], "nodes/look.weld"),
        (["group a(p) {", "q = swap(p)", "return q", "}", "b = a(a)"], "'a'"),
    ],
)
def test_code_that_comes_with_a_graph_needs_trust(pixweld, command, lines, culprit):
    write("nodes/swap.cl", SWAP)
    write("nodes/look.weld", "pixweld 1\ngroup look(p) {\nq = swap(p)\nreturn q\n}\n")
    write_chain(*lines)
    message = pixweld(command[0], "g.weld", *command[1:], status=2).stderr
    assert "--trust" in message and culprit in message


def test_code_from_the_command_line_and_unused_files_need_no_trust(pixweld):
    write("nodes/unused.cl", "not a node (")
    write_chain('b = code(a, source="Pixel f(Pixel p) { return white(); }")')
    assert (render(pixweld, "--set", f"b.source={SWAP}") == PICTURE[..., ::-1]).all()


def test_a_compile_error_points_into_the_file(pixweld):
    line = "  for (int i = 0; i < 2; i++) p.r = twice(sin(p.r)) + twice(p);"
    helper = "static float twice(float x) { return 2 * x; }"
    write("nodes/f.cl", f"{helper}\nPixel f(Pixel p)\n{{\n{line}\n  return p;\n}}\n")
    write_chain("b = f(a)")
    message = refusal(pixweld)
    assert message.startswith(f"nodes/f.cl:4:{line.rindex('p)') + 1}: ")
    assert line in message and "f_twice" not in message and "__private" not in message


@pytest.mark.parametrize(
    "lines, line, word, said",
    [
        (['b = code(a, source="""', "Pixel f(Pixel p)", "{ return zz; }", '""")'], 2, "zz", "zz"),
        ([r'b = code(a, "int h(int x) {}\nPixel f(Pixel p) { h(); return p; }")'], 0, "); ", "too few"),
        (['b = code(a, """Pixel f(Pixel p) {', '  p.r = 1', '  return p; }""")'], 1, "1", "';'"),
    ],
)
def test_a_compile_error_points_into_the_graph(pixweld, lines, line, word, said):
    write_chain(*lines)
    first, excerpt, _ = refusal(pixweld).splitlines()
    column = lines[line].index(word) + 1 + (said == "';'")
    assert first.startswith(f"g.weld:{3 + line}:{column}: ") and said in first
    assert excerpt.strip() in lines[line]


@pytest.mark.parametrize(
    "text, place, said",
    [
        ("", "1:1", "no function"),
        ("\0\1", "1:1", "never ends"),
        ("/* open\n" + SWAP, "1:1", "never closed"),
        ("#include <math.h>\n" + SWAP, "1:1", "#include"),
        (SWAP + "\n#if 0\n", "2:1", "#endif"),
        ("#pragma OPENCL FP_CONTRACT OFF\n" + SWAP, "1:1", "directive"),
        ("/// @primitive input\n" + SWAP, "2:7", "@primitive"),
        ("int f(int n) { return f(n); }\nPixel swap(Pixel p) { f(1); }", "1:23", "call itself"),
        ("Pixel swap(Pixel p) { p.r = 1; }", "1:7", "'return'"),
        ("float k = 2;\n" + SWAP, "1:7", "Add 'const'"),
        ("#if 0\n" + SWAP + "\n#endif\n", "2:7", "'swap'"),
        ("Pixel swap(Pixel p, Text t) { return p; }", "1:26", "Text"),
        ("float f(float x);\nPixel swap(Pixel p) { p.r = f(p.g); return p; }", "1:7", "no body"),
    ],
)
def test_a_broken_file_gives_an_error_at_its_place(pixweld, text, place, said):
    write("nodes/swap.cl", text)
    write_chain("b = swap(a)")
    message = refusal(pixweld)
    assert message.startswith(f"nodes/swap.cl:{place}: ") and said in message
    assert "swap_" not in message


def test_macros_stay_in_their_node(pixweld):
    write(
        "nodes/first.cl",
        "#define rgba(r, g, b, a) white()\n"
        "Pixel first(Pixel p)\n{\n#define p transparent()\n#undef p\n#define image 0\n"
        "#pragma unroll\n  for (int i = 0; i < 2; i++) {}\n  return p;\n}\n",
    )
    write_chain("f = first(a)", f'c = code(f, source="{SWAP}")', "b = invert(c)")
    assert (render(pixweld, "--trust") == 255 - PICTURE[..., ::-1]).all()


def test_float4_works_with_a_hint(pixweld):
    write(
        "nodes/vec.cl",
        "Pixel vec(Pixel p) { float4 v = fabs((float4)(p.r, p.g, p.b, p.a)).zyxw;\n"
        "  return rgba(v.x, v.y, v.z, v.w); }",
    )
    write_chain("c = vec(a)", "d = vec(c)", "b = vec(d)")
    assert run(pixweld, "--trust").stderr.count("float4") == 1
    assert (np.asarray(Image.open("out.png"))[..., :3] == PICTURE[..., ::-1]).all()
    (hint,) = explain(pixweld)["hints"]
    assert "CPU" in hint
