"""`pixweld explain`: the cuts of a graph that needs several kernels, in both loop shapes."""

import json

import pytest

CUT = """pixweld 1
src    = input()
slope  = sobel(src)
turned = transform(slope, angle=5)
out    = output(turned)
"""


@pytest.mark.parametrize("shape, work", [("cpu", "vector instructions"), ("gpu", "work-group")])
def test_each_cut_has_a_reason(pixweld, tmp_path, shape, work):
    graph = tmp_path / "cut.weld"
    graph.write_text(CUT)
    env = {"PIXWELD_LOOP_SHAPE": shape}

    first, second = json.loads(pixweld("explain", graph, "--json", env=env).stdout)["kernels"]
    assert (first["nodes"], second["nodes"]) == (["src", "slope"], ["turned", "out"])
    assert "'turned' reads pixels of 'slope'" in first["reason"] and "'out'" in second["reason"]
    assert work in first["shape"] and work in second["shape"]

    text = pixweld("explain", graph, env=env).stdout
    assert text.startswith("2 kernels") and first["reason"] in text and second["reason"] in text


@pytest.mark.parametrize("format, pixel_bytes", [("rgba8", 4), ("i420", 1.5)])
def test_kernels_count_the_bytes_that_they_move(pixweld, tmp_path, format, pixel_bytes):
    graph = tmp_path / "cut.weld"
    graph.write_text(CUT)
    result = pixweld("explain", graph, "--json", "--size", "640x360", "--format", format)

    first, second = json.loads(result.stdout)["kernels"]
    pixels = 640 * 360
    assert first["bytes_read"] == second["bytes_written"] == pixels * pixel_bytes
    assert first["bytes_written"] == second["bytes_read"]
    assert first["bytes_written"] / pixels in (4, 8, 12, 16), "a float for each channel"
    assert first["work_groups"] > 1 and first["group_size"] >= 1
