"""The lut node, against tetrahedral interpolation in double precision."""

import numpy as np
import pytest
from harness import Runner, noise, on_rgb, read_tiff, write_tiff

SWAP = "0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n"


def locate(c, size, low, high):
    at = np.clip((c - low) / np.subtract(high, low), 0, 1) * (size - 1)
    point = np.minimum(at.astype(int), size - 2)
    return point, at - point


def through_cube(c, rows, size, low=0, high=1):
    point, past = locate(c, size, low, high)
    strides = size ** np.arange(3)
    row = point @ strides
    result = rows[row]
    for axis in np.moveaxis(np.argsort(-past), -1, 0):
        rise = rows[row + strides[axis]] - rows[row]
        result = result + rise * np.take_along_axis(past, axis[..., None], -1)
        row = row + strides[axis]
    return result


def through_file(c, path):
    lines = [line.split() for line in path.read_text().splitlines()]
    lines = [words for words in lines if words and words[0][0] != "#" and words[0] != "TITLE"]
    keys = {words[0]: np.array(words[1:], float) for words in lines if words[0][0].isalpha()}
    rows = np.array([words for words in lines if not words[0][0].isalpha()], float)
    domain = keys.get("DOMAIN_MIN", 0), keys.get("DOMAIN_MAX", 1)
    curve, side = (int(keys.get(f"LUT_{n}D_SIZE", [0])[0]) for n in (1, 3))
    if curve:
        point, past = locate(c, curve, *keys.get("LUT_1D_INPUT_RANGE", domain))
        c = rows[point, range(3)] * (1 - past) + rows[point + 1, range(3)] * past
    if side:
        c = through_cube(c, rows[curve:], side, *keys.get("LUT_3D_INPUT_RANGE", domain))
    return c


def test_known_values(check_once, tmp_path):
    files = {
        f"LUT_3D_SIZE 2\n{SWAP}": (0.8, 0.4, 0.2),
        f"LUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 2 2 2\n{SWAP}": (0.4, 0.2, 0.1),
        f"LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n{SWAP}": (0.4, 0.2, 0.1),
        "LUT_1D_SIZE 2\n-1e-1 -.1 -0.1\n1.1 1.1 11E-1": (0.14, 0.38, 0.86),
    }
    image = np.full((3, 5, 4), [0.2, 0.4, 0.8, 0.5])
    cases = {"lut(image)": image}
    for index, (text, color) in enumerate(files.items()):
        (tmp_path / f"{index}.cube").write_text(text)
        cases[f'lut(image, "{index}.cube")'] = np.full_like(image, [*color, 0.5])
    check_once(cases, image=image)


@pytest.mark.parametrize("side", [5, 144])
def test_random_cube(check_once, tmp_path, side):
    digits = np.random.default_rng(side).integers(0, 10, (side**3, 3), np.uint8)
    text = np.tile(np.frombuffer(b".0 .0 .0\n", np.uint8), (side**3, 1))
    text[:, 1::3] += digits
    (tmp_path / "a.cube").write_bytes(b"LUT_3D_SIZE %d\n" % side + text.tobytes())
    image = noise(131, 67, alpha=True, low=-0.2, high=1.2)
    expected = on_rgb(image, lambda c: through_cube(c, digits / 10, side))
    check_once({'lut(image, "a.cube")': expected}, image=image)


def test_files_of_other_programs(check_once, corpus):
    paths = sorted(corpus.glob("lut-*/*.cube"))
    assert paths
    image = noise(131, 67, alpha=True, low=-0.5, high=2.5)
    for path in paths:
        expected = on_rgb(image, lambda c: through_file(c, path))
        check_once({f'lut(image, "{path.resolve()}")': expected}, image=image)


def test_where_files_are_found(pixweld, tmp_path):
    """Beside the graph, also through a group; but in the current folder when --set names them."""
    (tmp_path / "looks").mkdir()
    (tmp_path / "looks/a.cube").write_text(f"LUT_3D_SIZE 2\n{SWAP}")
    (tmp_path / "a.cube").write_text("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")
    (tmp_path / "looks/a.weld").write_text(
        'pixweld 1\nparam look = "a.cube"\n'
        'group grade(image, path="") {\n  graded = lut(image, path)\n  return graded\n}\n'
        "src = input(raw=true)\ndone = grade(src, look)\nout = output(done, depth=32, raw=true)\n"
    )
    image = noise(9, 5, alpha=True)
    write_tiff(tmp_path / "in.tif", image)
    for options, formula in [
        ([], lambda c: c[..., ::-1]),
        (["--set", "look=a.cube"], lambda c: 1 - c),
        (["--set", "done.path=a.cube", "--no-fuse"], lambda c: 1 - c),
    ]:
        pixweld("run", "looks/a.weld", "-i", "in.tif", "-o", "out.tif", *options, cwd=tmp_path)
        assert np.allclose(read_tiff(tmp_path / "out.tif"), on_rgb(image, formula), atol=1e-6)


def test_node_files_name_files_beside_themselves(pixweld, tmp_path):
    """The same name stands for one file in the graph, and for another in its nodes folder."""
    nodes = tmp_path / "nodes"
    nodes.mkdir()
    (tmp_path / "a.cube").write_text("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")
    (nodes / "a.cube").write_text(f"LUT_3D_SIZE 2\n{SWAP}")
    group = "pixweld 1\ngroup {} {{\n  done = {}\n  return done\n}}\n"
    (nodes / "look.weld").write_text(group.format('look(image, f="a.cube")', "lut(image, f)"))
    (nodes / "outer.weld").write_text(group.format("outer(image)", "look(image)"))
    (nodes / "lost.weld").write_text(group.format("lost(image)", 'lut(image, "no.cube")'))
    image = noise(9, 5, alpha=True)
    cases = {
        "outer(image)": on_rgb(image, lambda c: c[..., ::-1]),
        'look(image, "a.cube")': on_rgb(image, lambda c: 1 - c),
    }
    Runner(pixweld, tmp_path, ["--trust"]).check(cases, image=image)

    (tmp_path / "b.weld").write_text("pixweld 1\nsrc = input()\nb = lost(src)\nout = output(b)\n")
    result = pixweld("explain", "b.weld", "--trust", status=1, cwd=tmp_path)
    assert "b.weld:3:" in result.stderr and "nodes/no.cube: No such file" in result.stderr


@pytest.mark.parametrize(
    "name, message",
    [("no.cube", "no.cube: No such file"), (".", "not a file"), ("short.cube", "short.cube:9:")],
)
def test_bad_file(pixweld, tmp_path, name, message):
    (tmp_path / "short.cube").write_text(f"LUT_3D_SIZE 3\n{SWAP}")
    graph = 'pixweld 1\nsrc = input()\nlook = lut(src, "{}")\nout = output(look)\n'
    for written, options in [(name, []), ("", ["--set", f"look.file={name}"])]:
        (tmp_path / "a.weld").write_text(graph.format(written))
        result = pixweld("explain", "a.weld", *options, status=1, cwd=tmp_path)
        assert "a.weld:3:" in result.stderr and message in result.stderr
