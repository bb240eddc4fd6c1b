"""The command line: help, exit statuses, explain, bench, nodes and devices."""

import json
import os
import subprocess

import pytest

POINTS = """pixweld 1
param strength = 1.5 range(0, 5)
src = input()
lit = gain(src, amount=strength)
neg = invert(lit)
out = output(neg)
"""
SMALL = ("--size", "97x33")


@pytest.fixture
def write_graph(tmp_path):
    def write(text=POINTS):
        path = tmp_path / "look.weld"
        path.write_text(text)
        return path

    return write


@pytest.fixture
def graph(write_graph):
    return write_graph()


@pytest.fixture
def ask(pixweld):
    """Runs a command with --json and returns the document. Nothing may reach standard error."""

    def run(*arguments, **options):
        result = pixweld(*arguments, "--json", **options)
        assert result.stderr == ""
        return json.loads(result.stdout)

    return run


@pytest.fixture
def no_driver(tmp_path):
    folder = tmp_path / "vendors"
    folder.mkdir()
    return {"OCL_ICD_VENDORS": folder}


def test_help_and_version(pixweld):
    assert pixweld("--version").stdout.startswith("pixweld 0.")
    usage = pixweld("--help").stdout
    assert pixweld(status=2).stderr == usage
    for command in ("explain", "bench", "nodes", "devices"):
        assert f"  {command} " in usage
        options = pixweld(command, "--help").stdout
        assert f"pixweld {command} [OPTION" in options and "--json" in options
    assert pixweld("help", "bench").stdout == pixweld("bench", "--help").stdout


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["explian"], "'explain'"),
        (["GRAPH"], "'run'"),
        (["explain"], "Name a graph file"),
        (["explain", "GRAPH", "extra"], "'extra'"),
        (["explain", "GRAPH", "--fast"], "pixweld explain --help"),
        (["explain", "GRAPH", "--size", "1920"], "1920x1080"),
        (["explain", "GRAPH", "--size", "0x10"], "'0x10'"),
        (["explain", "GRAPH", "--size", "99999999999x1"], "from 1 to"),
        (["explain", "GRAPH", "--set", "strenght=2"], "'strength'"),
        (["bench", "GRAPH", "--set", "strength=9"], "strength"),
        (["bench", "GRAPH", "--format", "yuyv"], "nv12"),
        (["nodes", "gian"], "'gain'"),
        (["devices", "extra"], "'extra'"),
    ],
)
def test_wrong_command(pixweld, graph, arguments, words):
    result = pixweld(*(graph if word == "GRAPH" else word for word in arguments), status=2)
    assert words in result.stderr
    assert result.stdout == ""


def test_wrong_graph_is_placed(pixweld, write_graph):
    graph = write_graph(POINTS.replace("invert(", "invret("))
    message = pixweld("explain", graph, status=2).stderr
    assert message.startswith(f"{graph}:5:7: ")
    assert "'invert'" in message


def test_graph_without_output(pixweld, write_graph):
    graph = write_graph("pixweld 1\nsrc = input()\n")
    assert "no output" in pixweld("bench", graph, status=2).stderr


def test_missing_graph_is_named_in_any_locale(pixweld, tmp_path):
    result = pixweld("explain", tmp_path / "größe.weld", status=1, env={"LC_ALL": "C"})
    assert "größe.weld" in result.stderr


def test_full_standard_output_is_an_error(build_dir):
    with open("/dev/full", "w") as full:
        command = [build_dir / "app/cli/pixweld", "nodes", "--json"]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 1
    assert "standard output" in result.stderr


def test_the_editor_without_a_display_names_the_command(build_dir, tmp_path):
    env = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    env["XDG_RUNTIME_DIR"] = str(tmp_path)  # where Wayland would look for its default socket
    command = [build_dir / "ui/pixweld-editor"]
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert result.returncode == 1 and "pixweld run GRAPH" in result.stderr


def test_no_driver(pixweld, graph, no_driver):
    for arguments in (["devices"], ["devices", "--json"], ["explain", graph], ["bench", graph]):
        result = pixweld(*arguments, status=1, env=no_driver)
        assert "pocl-opencl-icd" in result.stderr
        assert result.stdout == ""
    assert "gain" in pixweld("nodes", env=no_driver).stdout


def test_devices(pixweld, ask, graph):
    devices = ask("devices")
    assert [device["index"] for device in devices] == list(range(len(devices)))
    (default,) = [device for device in devices if device["default"]]
    if any(device["type"] == "gpu" for device in devices):
        assert default["type"] == "gpu"
    assert f"{default['name']} (default)" in pixweld("devices").stdout

    for choice in (default["index"], default["type"], default["name"]):
        assert ask("explain", graph, "--device", choice)["device"] == default["name"]
    assert default["name"] in pixweld("explain", graph, "--device", "abacus", status=1).stderr


def test_nodes(pixweld, ask):
    nodes = {node["name"]: node for node in ask("nodes")}
    listing = pixweld("nodes").stdout
    assert all(f"  {name} " in listing for name in nodes)
    assert "resample_down" not in nodes
    assert nodes["gain"]["kind"] == "point"

    blend = nodes["blend"]
    assert ask("nodes", "blend") == [blend]
    assert [(port["name"], port["optional"]) for port in blend["inputs"]] == [
        ("base", False),
        ("top", False),
        ("mask", True),
    ]
    mode, opacity = blend["params"]
    assert (mode["default"], opacity["default"]) == ("normal", 1)
    assert "color-dodge" in mode["choices"]
    assert 'blend(base, top, mask, mode="normal", opacity=1)' in pixweld("nodes", "blend").stdout


def test_explain(pixweld, ask, graph):
    (kernel,) = ask("explain", graph)["kernels"]
    assert kernel["nodes"] == ["src", "lit", "neg", "out"]
    assert "source" not in kernel
    assert len(ask("explain", graph, "--no-fuse")["kernels"]) > 1

    detailed = ask("explain", graph, "--source", "--dump")
    text = pixweld("explain", graph, "--source", "--dump").stdout
    assert "1 kernel for 1920x1080 rgbx8" in text
    for part in (kernel["reason"], detailed["kernels"][0]["source"], detailed["passes"]):
        assert part and part in text


def test_explain_opens_no_target(ask, write_graph, tmp_path):
    ask("explain", write_graph(POINTS.replace("output(neg)", 'output(neg, target="a.png")')))
    assert [path.name for path in tmp_path.iterdir()] == ["look.weld"]


@pytest.mark.parametrize("shape, layout", [("cpu", "rgbaf"), ("cpu", "i420"), ("gpu", "nv12")])
def test_bench(ask, graph, shape, layout):
    times = ask("bench", graph, *SMALL, "--format", layout, env={"PIXWELD_LOOP_SHAPE": shape})
    assert (times["width"], times["height"], times["format"]) == (97, 33, layout)
    assert times["kernels"] == len(times["per_kernel"]) == 1
    assert times["per_kernel"][0]["ms"] == pytest.approx(times["frame_ms"])
    assert min(times["frame_ms"], times["copy_ms"], times["with_transfers_ms"]) > 0


def test_only_the_first_run_builds(pixweld, ask, graph, no_programs):
    def count_builds(*arguments):
        return ask("bench", graph, *SMALL, *arguments, env=no_programs)["programs_built"]

    assert count_builds() > 0
    assert count_builds() == 0
    assert count_builds("--set", "strength=0.25") == 0
    graph.write_text(POINTS.replace("1.5", "3").replace("lit", "brighter"))
    assert count_builds() == 0
    assert "times a copy" in pixweld("bench", graph, *SMALL, env=no_programs).stdout


def test_cache_folder_that_cannot_be_made(ask, graph, tmp_path):
    (tmp_path / "file").touch()
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    folders = {"XDG_CACHE_HOME": tmp_path / "file" / "cache", "TMPDIR": temporary}
    assert ask("bench", graph, *SMALL, env=folders)["programs_built"] > 0
    assert list(temporary.iterdir()) == []
