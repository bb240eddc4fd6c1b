"""Uses the installed Python module as a host program would. test_library.py runs this file."""

import ctypes
import locale
import os
import signal
import subprocess

import cv2
import numpy as np
import pytest

import pixweld
from gi.repository import Pixweld

HEAD = "pixweld 1\nsrc = input()\n"
GAIN = HEAD + 'param k = 1 range(0, 4) "How bright"\nlit = gain(src, amount=k)\nout = output(lit)\n'
CODE = HEAD + 'own = code(src, source="Pixel f(Pixel p) { return p; }")\nout = output(own)\n'
WIDTH, HEIGHT = 37, 22
USAGE = Pixweld.FilterError.USAGE


def read_process_state():
    """What a library must leave alone, as libc sees it."""
    libc = ctypes.CDLL(None)
    entries = ctypes.POINTER(ctypes.c_char_p).in_dll(libc, "environ")
    variables = set()
    while entries[len(variables)]:
        variables.add(entries[len(variables)])
    handlers = {}
    for number in signal.valid_signals() - {signal.SIGFPE}:
        action = (ctypes.c_size_t * 32)()
        libc.sigaction(number, None, action)
        handlers[number] = action[0]
    return variables, handlers, locale.setlocale(locale.LC_ALL)


def noise(*channels, dtype=np.uint8):
    values = np.random.default_rng(1).random((HEIGHT, WIDTH, *channels))
    return (values * (1 if dtype == np.float32 else np.iinfo(dtype).max)).astype(dtype)


def refused(code, words, function, *arguments, **options):
    with pytest.raises(pixweld.Error) as caught:
        function(*arguments, **options)
    assert (caught.value.domain, caught.value.code) == ("pxw-filter-error-quark", code)
    assert words in caught.value.message


@pytest.fixture
def gain():
    return pixweld.Filter(text=GAIN)


def test_the_host_is_left_alone_and_may_write_decimal_commas():
    """Comes first, so that it is the one that loads the drivers."""
    locale.setlocale(locale.LC_ALL, "")
    assert locale.localeconv()["decimal_point"] == ","
    before = read_process_state()
    gain = pixweld.Filter(text=GAIN, device="cpu")
    gain["k"] = 0.5
    picture = noise(3) & 0xFE
    assert np.array_equal(gain(picture), picture // 2)
    assert gain.native.get_device() in pixweld.devices()
    assert read_process_state() == before


@pytest.mark.parametrize(
    "channels, dtype", [((), np.uint8), ((4,), np.uint8), ((3,), np.uint16), ((3,), np.float32)]
)
def test_samples_and_channels_come_back_in_their_order(channels, dtype):
    picture = noise(*channels, dtype=dtype)
    for order in ("rgb", "bgr"):
        result = pixweld.Filter(text=GAIN, order=order)(picture)
        assert result.dtype == dtype and np.array_equal(result, picture)


def test_red_is_where_the_order_says_and_gray_is_luma():
    for dtype, white, step in ((np.uint8, 255, 0.5), (np.uint16, 65535, 1), (np.float32, 1, 1e-6)):
        first = np.full((HEIGHT, WIDTH, 3), (white, 0, 0), dtype)
        for order, weight in (("rgb", 0.2126), ("bgr", 0.0722)):
            gray = pixweld.Filter(text=GAIN, order=order)(first, out=first[..., 0].copy())
            assert gray == pytest.approx(weight * white, abs=step)


def test_any_stride_and_alignment_serves(gain):
    picture = noise(4)
    stride = WIDTH * 4 + 3
    memory = np.full(HEIGHT * stride + 1, 99, np.uint8)
    odd = np.ndarray(picture.shape, np.uint8, memory, offset=1, strides=(stride, 4, 1))
    gain(picture, out=odd)
    assert np.array_equal(odd, picture)
    assert memory[0] == 99 and (memory[1:].reshape(HEIGHT, stride)[:, -3:] == 99).all()
    for view in (odd, picture[::-1], picture[3:9, 5:20], picture[:, ::-2], picture[:1]):
        assert np.array_equal(gain(view), view)
    gain(picture, out=odd[::-1])
    assert np.array_equal(odd, picture[::-1])


def test_a_changed_number_builds_nothing_and_works_in_place(gain):
    picture = noise(3) // 4
    gain(picture)
    builds = gain.native.count_builds()
    for name, amount in (("k", 2), ("k", 3), ("lit.amount", 4)):
        gain[name] = amount
        copy = picture.copy()
        assert gain(copy, out=copy) is copy and np.array_equal(copy, picture * amount)
    assert gain.native.count_builds() == builds


def test_yuv_gives_the_frame_of_the_command(tmp_path, gain):
    sizes = [(HEIGHT, WIDTH)] + 2 * [(HEIGHT // 2, (WIDTH + 1) // 2)]
    planes = [np.random.default_rng(2).integers(40, 200, size, np.uint8) for size in sizes]
    header = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F30:1 C420mpeg2 XCOLORRANGE=FULL\nFRAME\n"
    (tmp_path / "in.y4m").write_bytes(header.encode() + b"".join(map(np.ndarray.tobytes, planes)))
    (tmp_path / "g.weld").write_text(GAIN)
    command = "pixweld run g.weld -i in.y4m -o out.png --set k=1.25"
    subprocess.run(command.split(), cwd=tmp_path, check=True)

    source, target, result = Pixweld.Image(), Pixweld.Image(), noise(3)
    source.width, source.height = target.width, target.height = WIDTH, HEIGHT
    source.layout, target.layout = Pixweld.ImageLayout.YUV420, Pixweld.ImageLayout.BGR
    source.matrix = Pixweld.ImageMatrix.BT601
    source.flags = Pixweld.ImageFlags.FULL_RANGE | Pixweld.ImageFlags.COSITED_X
    target.set_plane(0, result.ctypes.data, 0)
    source.set_plane(0, planes[0].ctypes.data, 0)
    refused(USAGE, "Plane 1 is missing", gain.native.process, source, target)
    for index, plane in enumerate(planes):
        source.set_plane(index, plane.ctypes.data, 0)
    gain["k"] = 1.25
    gain.native.process(source, target)
    assert np.array_equal(result, cv2.imread(str(tmp_path / "out.png")))


def test_inputs_outputs_clock_delay_and_numbers():
    graph = pixweld.Filter(
        text=HEAD + "other = input()\nlate = delay(src, other)\nout = output(late)\n"
        "seconds = measure(time)\nstats = statistics(src)\n"
    )
    first, second, initial = (np.full((HEIGHT, WIDTH, 3), n, np.uint8) for n in (51, 102, 7))
    refused(USAGE, "'other'", graph, first)
    graph.set_input("other", initial)
    initial[:] = 0
    graph.set_output("src", copy := np.empty_like(first))
    refused(USAGE, "not watched", graph.native.get_number, "stats.mean")
    graph.watch("stats.mean")
    refused(USAGE, "no value yet", graph.native.get_number, "stats.mean")

    assert (graph(first) == 7).all()
    refused(USAGE, "gives 37x22 pixels, but its image has 37x5", graph, second, out=copy[:5])
    assert (graph(second) == 51).all() and (copy == 102).all()
    assert graph.numbers == pytest.approx({"seconds": 1 / 30, "stats.mean": 0.4})
    graph.reset()
    graph.set_time(2.5, 2)
    assert (graph(first) == 7).all() and graph.numbers["seconds"] == 2.5


def test_a_kept_input_becomes_raw(gain):
    picture = noise(3, dtype=np.float32)
    image = Pixweld.Image()
    image.layout, image.depth = Pixweld.ImageLayout.RGB, 32
    image.width, image.height, image.transfer = WIDTH, HEIGHT, Pixweld.ImageTransfer.LINEAR
    image.set_plane(0, picture.ctypes.data, 0)
    gain.native.set_input("src", image)
    gain["src.raw"] = True
    assert np.array_equal(gain(out=np.empty_like(picture)), picture)


def test_parameters_of_each_kind_are_listed_and_set():
    graph = pixweld.Filter(
        text=GAIN + 'param mode = "normal"\nparam turn = false\nparam shift = [0, 0, 0]\n'
        "mix = blend(src, lit, mode=mode)\nturned = flip(src, vertical=turn)\n"
        "tint = color_matrix(src, offset=shift)\nsmall = resize(src, width=src.width * k, height=5)\n"
    )
    k = graph.params()["k"]
    assert (k.number, k.low, k.high, k.help) == (1, 0, 4, "How bright")
    assert "screen" in graph.params("mix")["mix.mode"].choices
    graph["k"], graph["mode"], graph["turn"], graph["shift"] = 2, "screen", True, (0.5, 0, 1)
    texts = {"k": "2", "mode": "screen", "turn": "true", "shift": "[0.5, 0, 1]"}

    for name, value, words in (
        ("k", 5, "4"),
        ("k", float("nan"), "NaN"),
        ("k", "2", "takes a number"),
        ("shift", 1, "takes a list"),
        ("mode", "scren", "screen"),
        ("kk", 1, "no param 'kk'"),
        ("lit.amont", 1, "amount"),
    ):
        refused(USAGE, words, graph.__setitem__, name, value)
    assert {name: info.text for name, info in graph.params().items()} == texts

    shape = Pixweld.Image()
    shape.width, shape.height = 30, 20
    assert graph.native.get_output_size("small", shape)[1:] == (60, 5)


def test_code_needs_trust_but_a_target_is_ignored(tmp_path):
    untrusted = Pixweld.FilterError.UNTRUSTED
    refused(untrusted, "'own' runs code", pixweld.Filter, text=CODE)
    assert pixweld.Filter(text=CODE, trust=True).native.list_outputs() == ["out"]

    (tmp_path / "g.weld").write_text(GAIN)
    loaded = pixweld.Filter(tmp_path / "g.weld")
    (tmp_path / "nodes").mkdir()
    (tmp_path / "nodes/gain.cl").write_text("Pixel gain(Pixel p, float amount) { return p; }\n")
    refused(untrusted, "gain.cl", pixweld.Filter, tmp_path / "g.weld")
    refused(untrusted, "gain.cl", loaded.__setitem__, "k", 2)

    target = tmp_path / "written.png"
    pixweld.Filter(text=GAIN.replace("output(lit", f'output(lit, target="{target}"'))(noise(3))
    assert not os.path.exists(target)


def test_bad_input_is_refused_and_the_filter_goes_on(gain):
    errors, picture = Pixweld.FilterError, noise(3)
    refused(errors.FILE, "missing.weld", pixweld.Filter, "missing.weld")
    refused(errors.GRAPH, ":3:5: ", pixweld.Filter, text=HEAD + "a = gian(src)\n")
    refused(errors.GRAPH, "from a later version", pixweld.Filter, text="pixweld 2\n")
    refused(errors.GRAPH, "limit of 64 MiB", pixweld.Filter, "/dev/zero")
    refused(errors.DEVICE, "abacus", gain.native.set_device, "abacus")
    refused(USAGE, "'src'", gain)
    refused(USAGE, "37x0", gain, picture[:0])
    refused(USAGE, "Did you mean 'src'", gain.set_input, "scr", picture)
    refused(USAGE, "gives no picture", gain.set_output, "lit.mask", picture)
    refused(USAGE, "not a number output", gain.watch, "lit")
    refused(USAGE, "no output", Pixweld.Filter().get_output_size, None, None)
    image = Pixweld.Image()
    image.width, image.height = WIDTH, HEIGHT
    image.set_plane(0, picture.ctypes.data, WIDTH)
    refused(USAGE, "a row takes 148", gain.native.process, image, image)
    vast = Pixweld.Image()
    vast.width = vast.height = 60000
    refused(USAGE, "1073 megapixels", gain.native.process, vast, vast)
    image.depth = 12
    refused(USAGE, "depth is 12", gain.native.process, image, image)
    with pytest.raises(TypeError, match="float64"):
        gain(picture / 255)
    with pytest.raises(ValueError, match="shape"):
        gain(picture[..., :2])
    with pytest.raises(ValueError, match="follow each other"):
        gain(picture, out=picture[:, ::-1])
    assert np.array_equal(gain(picture), picture)


def test_null_pointers_are_errors_and_not_crashes():
    library = ctypes.CDLL("libpixweld.so.0")
    for name, n_arguments in (("new_from_file", 2), ("process", 3), ("get_output_size", 5)):
        error = ctypes.c_void_p()
        function = getattr(library, f"pxw_filter_{name}")
        assert function(*[None] * n_arguments, ctypes.byref(error)) == 0 and error
