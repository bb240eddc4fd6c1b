"""The benchmark's picture check, at a tiny size. Nothing here depends on a time."""

import json

import numpy as np
import pytest
from benchmark import cli, graphs, measure, node_cases, node_frames, pictures, timing


@pytest.fixture
def bench(build_dir, capsys, monkeypatch):
    """Runs the harness beside OpenCV, and returns its exit status, output and messages."""
    monkeypatch.setattr(measure, "TURN_SECONDS", 0)

    def run(*arguments):
        program = ["--pixweld", str(build_dir / "app/cli/pixweld"), "--device", "cpu"]
        quick = ["--peers", "opencv", "--size", "160x100", "--rounds", "1"]
        return cli.main([*program, *quick, *arguments]), *capsys.readouterr()

    return run


def test_opencv_gives_the_same_pictures(bench):
    status, output, messages = bench("--graphs", ",".join(graphs.STILLS), "--json")
    assert status == 0, messages
    rows = json.loads(output)["graphs"]
    assert [row["graph"] for row in rows] == list(graphs.STILLS)
    for row in rows:
        trials = row["peers"]["opencv"]["trials"]
        assert trials and all(trial["difference"]["agrees"] for trial in trials)


def test_a_wrong_picture_fails_the_run(bench, monkeypatch):
    monkeypatch.setattr(graphs, "UNSHARP_AMOUNT", 1.4)
    status, output, messages = bench("--graphs", "unsharp")
    assert status == 1
    assert "| wrong picture |" in output
    assert "unsharp: OpenCV ('RGBX') gives another picture" in messages


@pytest.mark.parametrize(
    "tolerance, agrees",
    [((3,), True), ((2,), False), ((2, 0.01), True), ((2, 0.009), False)],
)
def test_one_sample_in_a_hundred_is_three_levels_off(tolerance, agrees):
    expected = np.zeros(100, np.uint8)
    actual = expected.copy()
    actual[7] = 3
    assert pictures.compare(expected, actual, pictures.Tolerance(*tolerance)).agrees == agrees


def test_both_sides_of_each_single_node_case_work(build_dir, tmp_path):
    cases = node_cases.list_cases(node_frames.Frames(48, 32))
    for case in cases:
        case.opencv()
    graph = tmp_path / "nodes.weld"
    graph.write_text(node_cases.write_graph(cases))
    explain = build_dir / "app/cli/pixweld", "explain", graph, "--format", "rgbaf", "--json"
    kernels = json.loads(timing.run_program(*explain))["kernels"]
    planned = {node for kernel in kernels for node in kernel["nodes"]}
    assert not [case.call for number, case in enumerate(cases) if f"node{number}" not in planned]
