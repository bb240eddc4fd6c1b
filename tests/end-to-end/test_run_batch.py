"""`pixweld run --batch`: naming, bad files, resuming, and the progress bar."""

import contextlib
import csv
import json
import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from media_tools import (
    PATIENCE_SECONDS,
    Y4M_FRAME,
    Y4M_HEADER,
    list_files,
    make_counter,
    measure_peak_memory,
    read_counter,
    running,
    wait_until,
    workspace,
    write_graph,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)


def save(path, level, size=(16, 8)):
    Path(path).parent.mkdir(exist_ok=True)
    Image.new("RGB", size, (level, level, level)).save(path, "PNG")


def level(path):
    return int(np.asarray(Image.open(path).convert("RGB"))[0, 0, 0])


def has_open(process, name):
    with contextlib.suppress(OSError):
        return any(path.samefile(name) for path in Path(f"/proc/{process.pid}/fd").iterdir())
    return False


def test_files_folders_and_lists_share_one_build(pixweld, no_programs):
    names = ["in/a.png", "in/b.v2.PNG", "in/unnamed", "c.png", "lists/d.png", "e f.png"]
    for i, name in enumerate(names):
        save(name, 10 * i, size=(9 + 31 * i, 70 - 9 * i))
    save("in/.hidden.png", 0)
    Path("in/a.xmp").write_text("<x/>")
    Path("lists/list").write_bytes(b"\xef\xbb\xbfd.png\r\n\r\ne f.png\r\n")

    result = pixweld(
        *"run copy.weld --batch in c.png @lists/list -o out/deep/{name}.png --json".split(),
        env=no_programs,
    )
    report = json.loads(result.stdout)
    assert [report[key] for key in ("files", "written", "frames", "failures")] == [6, 6, 6, []]
    assert report["programs_built"] == 1
    assert result.stderr == "pixweld: 'in/a.xmp' is not a picture or a video, and is left out.\n"
    assert len(os.listdir("out/deep")) == len(names)
    for name in names:
        written = Image.open(f"out/deep/{Path(name).stem}.png")
        np.testing.assert_array_equal(written, Image.open(name))


def test_bad_files_are_listed_and_resume_does_only_them(pixweld):
    for name in "aceg":
        save(f"in/{name}.png", ord(name))
    Path("in/b.png").write_text("no picture")
    Path("in/d.png").write_bytes(Path("in/a.png").read_bytes()[:50])
    command = "run copy.weld --batch in gone.png -o out/{name}/x.png --json".split()

    result = pixweld(*command, status=1)
    failures = json.loads(result.stdout)["failures"]
    assert [failure["file"] for failure in failures] == ["in/b.png", "in/d.png", "gone.png"]
    assert all(failure["error"] in result.stderr for failure in failures)
    assert result.stderr.endswith("Failed: 3\n  in/b.png\n  in/d.png\n  gone.png\n")
    assert {name: level(f"out/{name}/x.png") for name in os.listdir("out")} == {
        name: ord(name) for name in "aceg"
    }

    for name in ("in/a.png", "in/b.png", "in/c.png", "in/d.png", "gone.png"):
        save(name, 7)
    Path("out/c/x.png").write_bytes(b"")
    report = json.loads(pixweld(*command, "--resume").stdout)
    assert (report["written"], report["skipped"]) == (4, 3)
    assert [level(f"out/{name}/x.png") for name in "abcd"] == [ord("a"), 7, 7, 7]
    assert json.loads(pixweld(*command).stdout)["written"] == 7
    assert level("out/a/x.png") == 7


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        ("--batch in in/a.png -o {name}.tif", 2, "would both be written to 'a.tif'"),
        ("--batch in a.jpg -o out/{name}.png", 2, "'in/a.png' and 'a.jpg' would both"),
        ("--batch in -o link/{name}.png", 2, "also an input"),
        ("--batch a.jpg in/b.png -o in/b.{ext}", 2, "Put {name}"),
        ("--batch a.jpg in/b.png -o {name}.png", 2, "'a.png' is also an input"),
        ("--batch in -o out/", 2, "Put {name}"),
        ("--batch in -o {name}.xyz", 2, "no known format"),
        ("--batch in -o gst:{name}", 2, "writes files"),
        ("--batch in -i a.jpg -o {name}.tif", 2, "-i NODE=FILE"),
        ("--batch -o {name}.tif", 2, "needs files"),
        ("--batch --resume in -o {name}.mp4 --codec h246", 2, "no codec 'h246'"),
        ("--batch in", 2, "No output has a target"),
        ("--batch @gone -o {name}.tif", 1, "gone"),
        ("--batch empty -o {name}.tif", 1, "no picture or video"),
        ("-i a.jpg -o out.png --resume", 2, "only with --batch"),
        ("a.jpg -o out.png", 2, "Unexpected argument 'a.jpg'"),
    ],
)
def test_a_wrong_batch_is_refused_before_anything_is_written(pixweld, arguments, status, words):
    for name in ("in/a.png", "in/b.png", "a.jpg"):
        save(name, 1)
    os.symlink("in", "link")
    os.link("in/b.png", "a.png")
    os.mkdir("empty")
    before = list_files()

    result = pixweld("run", "copy.weld", *arguments.split(), status=status)
    assert words in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert list_files() == before


def test_any_name_is_kept(pixweld):
    names = ["a b", "été 日本", "100%20 #1?", 'it\'s "ok"!', "-x", "a%04d", "b%%d", "shot[1]"]
    names += ["caf\udce9", "gst:fakesink", "camera:0", "{ext}", "out=x", "@x", "two\nlines"]
    for i, name in enumerate(names):
        save(f"in/{name}.png", i)
    Path("list").write_bytes(b"".join(os.fsencode(f"in/{name}.png\0") for name in names))

    pixweld("run", "copy.weld", "--batch", "@list", "-o", "{name}.{ext}")
    pixweld("run", "copy.weld", "-o", "{name}-%d.png", "--batch", "--", *(f"{n}.png" for n in names))
    assert [level(f"{name}.png") for name in names] == list(range(len(names)))
    assert [level(f"{name}-0.png") for name in names] == list(range(len(names)))


def test_videos_start_afresh_and_share_a_table(pixweld):
    write_graph(
        "late.weld",
        "src = input()",
        "first = input()",
        "late = delay(src, initial=first)",
        "out = output(late)",
        "same = output(src)",
        "index = measure(frame)",
    )
    make_counter("a,1.y4m", 4)
    make_counter("c.mp4", 3)
    Path("b.y4m").write_bytes(Y4M_HEADER + Y4M_FRAME * 5 + Y4M_FRAME[:99])
    save("black.png", 0, size=(64, 48))
    command = "run late.weld --batch a,1.y4m b.y4m c.mp4 -i first=black.png".split()
    command += "-o out=late/{name}.y4m -o same=same/{name}.{ext} --measure".split()

    pixweld(*command, "all.csv", status=1)
    assert read_counter("late/a,1.y4m") == [0, 0, 1, 2]
    assert read_counter("late/c.y4m") == [0, 0, 1]
    assert read_counter("same/c.mp4") == [0, 1, 2]
    assert not list(Path().glob("*/b.*"))
    rows = [(row["file"], row["index"]) for row in csv.DictReader(Path("all.csv").open())]
    assert rows[:4] == [("a,1.y4m", index) for index in "0123"]
    assert rows[-3:] == [("c.mp4", index) for index in "012"]

    assert "{name}.csv" in pixweld(*command, "all.csv", "--resume", status=2).stderr
    pixweld(*command, "each/{name}.csv", "--resume", status=1)
    assert sorted(os.listdir("each")) == ["a,1.csv", "c.csv"]
    assert Path("each/c.csv").read_text().startswith("frame,time,index\n0,")


def test_the_next_file_is_opened_early_and_an_interrupted_batch_resumes(pixweld, build_dir):
    Path("a.y4m").write_bytes(Y4M_HEADER + Y4M_FRAME)
    os.mkfifo("b.y4m")
    os.mkfifo("c.y4m")
    arguments = "copy.weld --batch a.y4m b.y4m c.y4m -o out/{name}.y4m"

    with running(build_dir, arguments) as process:
        wait_until(lambda: has_open(process, "c.y4m"))  # while b.y4m is silent
        wait_until(Path("out/a.y4m").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE_SECONDS) == 130
    assert os.listdir("out") == ["a.y4m"]

    for name in ("b.y4m", "c.y4m"):
        os.remove(name)
        os.link("a.y4m", name)
    report = json.loads(pixweld("run", *arguments.split(), "--resume", "--json").stdout)
    assert (report["written"], report["skipped"]) == (2, 1)


@pytest.mark.parametrize(
    "arguments, counts",
    [
        ("--batch a.png b.png -o null", r"[12] of 2 files, [\d.]+ files/(s|min)"),
        ("-i a.png --frames 0:4 -o null", r"1 of 4 frames, [\d.]+ frames/s"),
    ],
)
def test_the_progress_bar_shows_only_on_a_terminal(pixweld, build_dir, arguments, counts):
    save("a.png", 1)
    save("b.png", 2)
    arguments = ["run", "copy.weld", *arguments.split()]
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen([build_dir / "app/cli/pixweld", *arguments], stderr=terminal):
        os.close(terminal)
        with open(screen, "rb", buffering=0) as stream, contextlib.suppress(OSError):
            while chunk := stream.read(4096):
                shown += chunk

    assert re.search(rf"\[#+-*\] +\d+%  {counts}, [\d:]+ left", shown.decode())
    assert not re.search("[\r\033%]", pixweld(*arguments, text=False).stderr.decode())


def test_memory_does_not_grow_with_the_files(plain_program):
    for i in range(300):
        save(f"in/{i}.png", i % 256, size=(200 + i % 7, 200))

    def measure(count):
        files = [f"in/{i}.png" for i in range(count)]
        return measure_peak_memory(plain_program, "copy.weld", "--batch", *files, "-o", "{name}.png")

    measure(1)  # builds the kernel
    assert measure(300) < 1.1 * measure(50)


def test_thumbnails_of_any_size_share_their_kernels(pixweld, no_programs):
    write_graph("fit.weld", "a = input()", "b = fit(a, 32, 32)", "out = output(b)")
    for i, size in enumerate([(50, 40), (90, 130), (700, 200)]):
        save(f"in/{i}.png", 40 * i, size=size)

    def count_builds(*files):
        command = "run", "fit.weld", "--batch", *files, "-o", "out/{name}.png", "--json"
        return json.loads(pixweld(*command, env=no_programs).stdout)["programs_built"]

    assert count_builds("in/0.png") > 0
    assert count_builds("in") == 0
    assert [Image.open(f"out/{i}.png").size for i in range(3)] == [(32, 26), (22, 32), (32, 9)]


def test_no_truncated_picture_passes_among_many(pixweld):
    """Threads that decode side by side must neither lose an error nor mix up the causes."""
    save("whole.png", 97)
    Image.open("whole.png").save("whole.jpg")
    Path("in").mkdir()
    for i in range(200):
        for kind in ("png", "jpg"):
            Path(f"in/{i}-{kind}.{kind}").write_bytes(Path(f"whole.{kind}").read_bytes()[:50])
    result = pixweld(*"run copy.weld --batch in -o out/{name}.png --json".split(), status=1)
    report = json.loads(result.stdout)
    assert report["written"] == 0
    causes = {re.sub(r"'in/\d+", "", failure["error"]) for failure in report["failures"]}
    assert len(causes) == 2 and not any("no details" in cause for cause in causes)
