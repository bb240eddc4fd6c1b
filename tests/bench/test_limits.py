"""Each limit of docs/limits.md is named in a refusal, which takes little memory."""

import json
import os
import resource
import struct
import subprocess
import zlib
from pathlib import Path

import pytest
from large_graphs import SHAPES, graph

MEMORY_CAP = 1 << 30
TOO_LARGE = "The limit is 1048576 pixels a side and 1073 megapixels"


@pytest.fixture
def capped(pixweld, plain_program, sanitized, tmp_path, monkeypatch):
    """Runs pixweld in an empty folder, where `text` becomes g.weld, with a cap on its memory."""
    monkeypatch.chdir(tmp_path)
    few_stacks = {"POCL_MAX_PTHREAD_COUNT": 2, "VIPS_CONCURRENCY": 2, "OPENBLAS_NUM_THREADS": 1}

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))

    def run(*arguments, text=None, **options):
        if text:
            Path("g.weld").write_text(text)
        if sanitized:  # a sanitizer maps terabytes, so its build gets a run without the cap
            pixweld(*arguments, **options)
        return pixweld(*arguments, program=plain_program, preexec_fn=cap, env=few_stacks, **options)

    return run


def nested_groups(depth, calls, leaf="gain(image)", name="a"):
    lines = [f"group g0(image) {{\n a = {leaf}\n return a\n}}"]
    for level in range(1, depth):
        body = [
            f" {name}{i} = g{level - 1}({f'{name}{i - 1}' if i else 'image'})" for i in range(calls)
        ]
        lines += [f"group g{level}(image) {{", *body, f" return {name}{calls - 1}", "}"]
    return graph([*lines, f"last = g{depth - 1}(n0)"], "last")


def one(call, *lines):
    return graph([*lines, f"last = {call}"], "last")


def repeats(times):
    inner = f'group inner(image) {{\n a = repeat(image, node="gain", times={times})\n return a\n}}'
    return one(f'repeat(n0, node="inner", times={times})', "param count = 10000", inner)


def sharing(text, call):
    node = "Pixel f(Pixel p) { return p; }"
    return one(call, f'param text = "{node}{text}"', *(f"a{i} = {call}" for i in range(6000)))


EXCESSES = {
    "statements": (
        lambda: "pixweld 1\n" + "a = b()\n" * 300_000,
        "statements than the limit of 200000",
    ),
    "members": (
        lambda: "pixweld 1\ngroup g() {\n" + "x\n" * 2_000_000,
        "statements than the limit of 200000",
    ),
    "tokens": (lambda: "pixweld 1\nparam a = [" + "1," * 8_000_000 + "]", "limit of 5000000"),
    "brackets": (lambda: one(f"gain(n0, {'(' * 100_000}1{')' * 100_000})"), "more than 256 levels"),
    "operators": (lambda: one(f"gain(n0, {'1+' * 100_000}1)"), "more than 256 levels"),
    "nesting": (lambda: nested_groups(1000, 1), "more than 64 deep"),
    "doubling": (lambda: nested_groups(60, 2), "more than 500000 nodes"),
    "repeats": (lambda: repeats(10000), "more than 500000 nodes"),
    "computed-repeats": (lambda: repeats("count"), "more than 500000 nodes"),
    "long-names": (lambda: nested_groups(16, 2, name="a" * 20_000), "limit of 128 MiB"),
    "times": (lambda: one('repeat(n0, node="gain", times=10001)'), "10000"),
    "delay": (lambda: one("delay(n0, frames=1001)"), "1000"),
    "resize": (lambda: one("resize(n0, 65536, 65536)"), TOO_LARGE),
    "code": (lambda: one(f'code(n0, source="{" " * 300_000}")'), "256 KiB"),
    "shared-code": (lambda: sharing(" " * 200_000, "code(n0, text)"), "limit of 16 MiB"),
    "shared-choice": (lambda: sharing("x" * 200_000, "blend(n0, n0, mode=text)"), "no choice"),
    "arguments": (lambda: one(f'repeat({"n0, " * 100_000}"gain", 2)'), "limit of 1000."),
}


@pytest.mark.parametrize("name", EXCESSES)
def test_graph_beyond_a_limit(capped, name):
    make, words = EXCESSES[name]
    assert words in capped("explain", "g.weld", text=make(), status=2).stderr


def make_sparse(path):
    with open(path, "wb") as file:
        file.truncate(8 << 30)


def test_endless_and_huge_files(capped):
    os.mkfifo("pipe")
    os.mkdir("nodes")
    make_sparse("huge")
    make_sparse("nodes/huge.cl")
    for path in ("/dev/zero", "huge"):
        assert "limit of 64 MiB" in capped("explain", path, status=2).stderr
    assert "No data" in capped("explain", "pipe", status=1).stderr
    assert "256 KiB" in capped("explain", "g.weld", text=one("huge(n0)"), status=2).stderr
    os.remove("nodes/huge.cl")

    Path("wide.cube").write_text("LUT_3D_SIZE 2000\n")
    Path("long.cube").write_text("LUT_1D_SIZE 2000000000\n")
    luts = {
        "/dev/zero": "not a file",
        "pipe": "not a file",
        "huge": "limit of 512 MiB",
        "wide.cube": "256",
        "long.cube": "65536",
    }
    for path, words in luts.items():
        assert words in capped("explain", "g.weld", text=one(f'lut(n0, "{path}")'), status=1).stderr


def test_graph_from_a_pipe_is_read(capped):
    assert "last" in capped("explain", "/dev/stdin", input=one("invert(n0)")).stdout


def png_chunks(*chunks):
    packed = (
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


def png_header(width, height):
    return b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)


def png(width, height):
    return png_chunks(
        png_header(width, height), (b"IDAT", zlib.compress(bytes(99))), (b"IEND", b"")
    )


def apng(width, height):
    first, second = (
        (b"fcTL", struct.pack(">IIIIIHHBB", i, 1, 1, 0, 0, 1, 1, 0, 0)) for i in (0, 1)
    )
    pixel = zlib.compress(bytes(2))
    frames = [first, (b"IDAT", pixel), second, (b"fdAT", struct.pack(">I", 2) + pixel)]
    return png_chunks(
        png_header(width, height), (b"acTL", struct.pack(">II", 2, 0)), *frames, (b"IEND", b"")
    )


def tiff(width, height):
    tags = {256: width, 257: height, 258: 8, 259: 8, 262: 1, 273: 8, 277: 1, 278: height, 279: 1}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


def exr(width, height):
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    attributes = [
        (b"channels\0chlist", b"Y\0" + struct.pack("<4i", 1, 0, 1, 1) + b"\0"),
        (b"compression\0compression", b"\3"),
        (b"dataWindow\0box2i", window),
        (b"displayWindow\0box2i", window),
        (b"lineOrder\0lineOrder", b"\0"),
        (b"pixelAspectRatio\0float", struct.pack("<f", 1)),
        (b"screenWindowCenter\0v2f", bytes(8)),
        (b"screenWindowWidth\0float", struct.pack("<f", 1)),
    ]
    header = b"".join(
        name + b"\0" + struct.pack("<I", len(data)) + data for name, data in attributes
    )
    return b"v/1\1\2\0\0\0" + header + bytes(64)


def gif(width, height):
    size = struct.pack("<HH", width, height)
    return b"GIF89a" + size + b"\x80\0\0" + bytes(6) + b",\0\0\0\0" + size + b"\0\2\2\x44\1\0;"


def webp(width, height):
    def chunk(kind, data):
        return kind + struct.pack("<I", len(data)) + data

    canvas = b"\2\0\0\0" + (width - 1).to_bytes(3, "little") + (height - 1).to_bytes(3, "little")
    frame = chunk(
        b"ANMF", bytes(16) + chunk(b"VP8L", b"\x2f\0\0\0\x10\x07\x10\x11\x11\x88\x88\xfe\x07\0")
    )
    return chunk(b"RIFF", b"WEBP" + chunk(b"VP8X", canvas) + chunk(b"ANIM", bytes(6)) + frame * 2)


def bmp(width, height):
    return b"BM" + struct.pack("<3I", 0, 0, 54) + struct.pack("<IiiHH24x", 40, width, -height, 1, 24)


def y4m(width, height):
    return f"YUV4MPEG2 W{width} H{height} F25:1\nFRAME\n".encode()


@pytest.mark.parametrize("make", [png, apng, tiff, exr, gif, webp, bmp, y4m])
def test_header_that_claims_too_much(capped, make):
    name = f"claim.{make.__name__}"
    Path(name).write_bytes(make(60000, 60000))
    result = capped("run", "g.weld", "-i", name, "-o", "null", text=graph([], "n0"), status=1)
    assert name in result.stderr and TOO_LARGE in result.stderr


def test_standard_input_that_claims_too_much(capped):
    arguments = "run", "g.weld", "-i", "-", "-o", "null"
    result = capped(*arguments, text=graph([], "n0"), input=y4m(60000, 60000).decode(), status=1)
    assert TOO_LARGE in result.stderr


@pytest.mark.parametrize(
    "name, codec, order",
    [
        ("h264.mp4", "libx264", ">HH"),
        ("raw.avi", "rawvideo", "<II"),
        ("frames-only.avi", "mjpeg", ">HH"),  # the container's own numbers are little-endian
    ],
)
def test_video_that_claims_too_much(capped, name, codec, order):
    pattern = "-f", "lavfi", "-i", "color=s=322x322", "-frames:v", "1"
    subprocess.run(["ffmpeg", "-v", "error", "-nostdin", *pattern, "-c:v", codec, name], check=True)
    true, claimed = (struct.pack(order, side, side) for side in (322, 33000))
    Path(name).write_bytes(Path(name).read_bytes().replace(true, claimed))
    result = capped("run", "g.weld", "-i", name, "-o", "null", text=graph([], "n0"), status=1)
    assert name in result.stderr and TOO_LARGE in result.stderr


def test_sizes_at_the_limit(capped):
    capped("explain", "g.weld", "--size", "32768x32768", text=one("unsharp(n0)"))
    capped("explain", "g.weld", "--size", "1048576x1024", text=one("sobel(n0)"))
    assert TOO_LARGE in capped("explain", "g.weld", "--size", "32769x32768", status=2).stderr
    assert "1048576" in capped("explain", "g.weld", "--size", "1048577x1", status=2).stderr


@pytest.mark.parametrize("shape", ["backward", "fan", "groups"])
def test_ten_thousand_nodes_are_explained(capped, shape):
    result = capped("explain", "g.weld", "--json", text=SHAPES[shape](10_000))
    named = {node for kernel in json.loads(result.stdout)["kernels"] for node in kernel["nodes"]}
    assert {f"n{i}" for i in range(1, 5001)} <= named


def test_ten_thousand_nodes_run(pixweld, tmp_path):
    """Each adds 1/65536, which floats do exactly."""
    steps = [f"n{i} = brightness_contrast(n{i - 1}, 1 / 65536)" for i in range(1, 10_001)]
    (tmp_path / "g.weld").write_text(
        graph([*steps, "s = statistics(n10000)", "level = measure(s.mean)"], "n0")
    )
    (tmp_path / "black.pgm").write_bytes(b"P5 4 4 255\n" + bytes(16))
    table = pixweld(
        "run", "g.weld", "-i", "black.pgm", "-o", "null", "--measure", "-", cwd=tmp_path
    )
    assert float(table.stdout.split(",")[-1]) == pytest.approx(10_000 / 65536, rel=1e-5)
