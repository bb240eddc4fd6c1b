"""`pixweld run --measure`, and graphs that only measure."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from media_tools import (
    Y4M_FRAME,
    Y4M_HEADER,
    make_counter,
    read_counter,
    read_files,
    wait_until,
    workspace,
    write_graph,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)

METER = ("src = input()", "stats = statistics(src)", "level = measure(stats.mean)")


def parse(text):
    return [line.split(",") for line in text.splitlines()]


def test_a_graph_that_only_measures(pixweld):
    make_counter("in.y4m", 6)
    write_graph("g.weld", *METER, "count = measure(frame / 10)")
    result = pixweld("run", "g.weld", "-i", "in.y4m", "--frames", "2:5", "--measure", "-")
    header, *rows = parse(result.stdout)
    assert header == ["frame", "time", "level", "count"]
    expected = [[n, n / 25, 5 * n / 219, n / 10] for n in (2, 3, 4)]
    np.testing.assert_allclose(np.array(rows, float), expected, atol=1e-5)
    assert [row[3] for row in rows] == ["0.2", "0.3", "0.4"]


def test_outputs_are_written_beside_the_table(pixweld):
    make_counter("in.y4m", 4)
    write_graph("g.weld", *METER, "a = output(src)", "b = output(src)")
    pixweld("run", "g.weld", "-i", "in.y4m", "-o", "a.y4m", "-o", "b.y4m", "--measure", "m.csv")
    assert read_counter("a.y4m") == read_counter("b.y4m") == [0, 1, 2, 3]
    _, *rows = parse(Path("m.csv").read_text())
    assert [round(float(row[2]) * 219 / 5) for row in rows] == [0, 1, 2, 3]


def test_an_empty_mask_has_no_centroid(pixweld):
    mask = Image.new("L", (40, 20))
    mask.save("m0.png")
    mask.paste(255, (10, 4, 16, 7))
    mask.save("m1.png")
    measures = [f"{name} = measure(c.{name})" for name in ("x", "y", "area")]
    write_graph("g.weld", "src = input()", "c = centroid(src)", *measures)
    result = pixweld("run", "g.weld", "-i", "m%d.png", "--rate", "2", "--measure", "-")
    assert result.stdout == "frame,time,x,y,area\n0,0.000000,,,0\n1,0.500000,13,5.5,18\n"


def test_an_input_that_only_a_measure_reads(pixweld):
    Image.new("RGB", (8, 8), (100, 50, 20)).save("in.png")
    measures = [f"{name} = measure(c.{name})" for name in ("mse", "psnr", "ssim")]
    lines = ["src = input()", "good = input()", "c = compare(src, good)", "out = output(src)"]
    write_graph("g.weld", *lines, *measures)
    command = ["run", "g.weld", "-i", "in.png", "-o", "null"]
    pixweld(*command)
    assert "'good' has no source" in pixweld(*command, "--measure", "-", status=2).stderr
    result = pixweld(*command, "-i", "good=in.png", "--measure", "-")
    assert parse(result.stdout)[1][2:] == ["0", "inf", "1"]


def test_each_row_is_flushed_while_the_input_waits(build_dir):
    write_graph("g.weld", *METER)
    command = [build_dir / "app/cli/pixweld", "run", "g.weld", "-i", "-", "--measure", "m.csv"]
    table = Path("m.csv")
    with subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(Y4M_HEADER)
        for lines in (2, 3):
            process.stdin.write(Y4M_FRAME)
            wait_until(lambda: table.exists() and table.read_text().count("\n") == lines)
        process.stdin.write(Y4M_FRAME[:100])
    assert [row[0] for row in parse(table.read_text())] == ["frame", "0", "1"]


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        ("meter.weld -i in.png", 2, "--measure FILE.csv"),
        ("copy.weld -i in.png -o null --measure old.csv", 2, "no measure node"),
        ("meter.weld -i in.png --measure - --json", 2, "both need standard output"),
        ("both.weld -i in.png --measure - -o -", 2, "same target"),
        ("both.weld -i in.png --measure ./a.png -o a.png", 2, "same target"),
        ("meter.weld -i in.png --measure in.png", 2, "also an input"),
        ("meter.weld -i in.png --measure meter.weld", 2, "also an input"),
        ("meter.weld -i in.png --measure=", 2, "empty name"),
        ("meter.weld -i test --measure old.csv", 2, "never ends"),
        ("meter.weld -i in.png --measure old.csv --device no-such", 1, "no-such"),
        ("meter.weld -i in.png --measure no/m.csv", 1, "Cannot write 'no/m.csv'"),
        ("inside.weld --measure old.csv", 2, "cannot stand inside a group"),
    ],
)
def test_a_refused_run_changes_no_file(pixweld, arguments, status, message):
    Image.new("RGB", (8, 8)).save("in.png")
    Path("old.csv").write_text("kept")
    write_graph("meter.weld", *METER)
    write_graph("both.weld", *METER, "out = output(src)")
    write_graph("inside.weld", "group g(image) {", "m = measure(1)", "return image", "}")
    before = read_files()
    assert message in pixweld("run", *arguments.split(), status=status).stderr
    assert read_files() == before


def test_explain_bench_and_verify_take_a_graph_that_only_measures(pixweld):
    options = [write_graph("g.weld", *METER), "--size", "64x48", "--format", "i420", "--json"]
    kernels = json.loads(pixweld("explain", *options).stdout)["kernels"]
    assert "level" in kernels[-1]["nodes"]
    assert json.loads(pixweld("bench", *options).stdout)["kernels"] == len(kernels)
    pixweld("verify", *options)
