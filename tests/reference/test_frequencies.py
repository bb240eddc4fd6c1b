"""The frequency filter and the spectrum against numpy.fft."""

import numpy as np
import pytest
from harness import Runner, luma, noise, on_premultiplied, on_rgb, weighted_error, with_alpha

# VkFFT compiles kernels for each size. This is that of the examples, and 37 is prime.
WIDTH, HEIGHT = 65, 37


def border(size):
    least = size + max(32, size / 8)
    sizes = (factor << shift for shift in range(1, 20) for factor in range(9, 17))
    more = min(padded for padded in sizes if padded >= least) - size
    return more // 2, more - more // 2


def filtered(channels, gain, rows=False):
    """`gain` takes the frequencies across and down."""
    height, width, _ = channels.shape
    (top, bottom), (left, right) = (0, 0) if rows else border(height), border(width)
    padded = np.pad(channels, [(top, bottom), (left, right), (0, 0)], "symmetric")
    down, across = np.fft.fftfreq(padded.shape[0]), np.fft.rfftfreq(padded.shape[1])
    gains = gain(*np.meshgrid(across, down * (not rows)))[..., None]
    axes = (1,) if rows else (0, 1)
    result = np.fft.irfftn(np.fft.rfftn(padded, axes=axes) * gains, axes=axes)
    return result[top : top + height, left : left + width]


def low(cutoff, order=2):
    return lambda u, v: 1 / (1 + (np.hypot(u, v) / cutoff) ** (2 * order))


def high(cutoff, order=2):
    return lambda u, v: 1 - low(cutoff, order)(u, v)


def painted(response):
    """Bilinear, with frequency 0 in the middle pixel."""
    gains = luma(response)[..., 0] * response[..., 3]
    height, width = gains.shape

    def gain(u, v):
        rows = [np.interp(width // 2 + u[0] * width, range(width), row) for row in gains]
        at = height // 2 + v[:, 0] * height
        return np.transpose([np.interp(at, range(height), column) for column in np.transpose(rows)])

    def of_wave(u, v):
        return (gain(u, v) + gain(-u, -v)) / 2

    return lambda u, v: np.where(u == 0.5, of_wave(u, np.abs(v)), of_wave(u, v))


def amplitudes(image, axes=(0, 1)):
    waves = np.fft.fftn(luma(image) * image[..., 3:], axes=axes, norm="forward")
    return np.abs(np.fft.fftshift(waves, axes))


def gray(values):
    return with_alpha(values, np.ones(values.shape[:2]))


def test_filter_modes(unfused):
    image, response = noise(WIDTH, HEIGHT, alpha=True), noise(12, 9, alpha=True)

    def colors(gain, rows=False):
        return on_rgb(image, lambda c: filtered(c, gain, rows))

    cases = {
        "cutoff=0.08": on_premultiplied(image, lambda p: filtered(p, low(0.08))),
        'mode="high", cutoff=0.1, order=32': colors(high(0.1, 32)),
        'mode="band", upper=0.3': colors(lambda u, v: high(0.05)(u, v) * low(0.3)(u, v)),
        'response, mode="response"': colors(painted(response)),
        'mode="response"': image,
        'mode="high", over="rows"': colors(high(0.05), rows=True),
    }
    cases = {f"frequency_filter(image, {call})": result for call, result in cases.items()}
    unfused.check(cases, error=weighted_error, image=image, response=response)


def test_fused_filter_takes_nan_as_zero(pixweld, tmp_path):
    image = noise(WIDTH, HEIGHT, alpha=False)
    expected = on_rgb(image, lambda c: filtered(np.where(c == 1, 0, c), low(0.05), rows=True))
    spoil = (
        "/// @keeps opaque\\nfloat f(float c) { return c == 1 ? NAN : c; } "
        "Pixel spoil(Pixel p) { return rgba(f(p.r), f(p.g), f(p.b), p.a); }"
    )
    call = f'spoiled = code(image, source="{spoil}")\nfrequency_filter(spoiled, over="rows")'
    Runner(pixweld, tmp_path, ["--trust"]).check({call: expected}, image=image)


def test_spectrum(unfused):
    image = noise(WIDTH, HEIGHT, alpha=True)
    dot, column = image[3:4, 2:3], image[:4, :1]
    cases = {
        'spectrum(image, scale="linear")': gray(amplitudes(image)),
        'spectrum(image, scale="linear", over="rows")': gray(amplitudes(image, axes=(1,))),
        "spectrum(image, decibels=50)": gray(np.maximum(1 + 0.4 * np.log10(amplitudes(image)), 0)),
        'spectrum(dot, scale="linear")': gray(amplitudes(dot)),
        'spectrum(column, scale="linear")': gray(amplitudes(column)),
    }
    unfused.check(cases, image=image, dot=dot, column=column)


@pytest.mark.parametrize(
    "call, message",
    [
        ("real_fft(image)", "'result' needs an even width of at least 4, but is 65x37"),
        (
            'code(image, source="/// @host Other thing\\nPixel f(Pixel image) { return image; }")',
            "'result' asks for the routine 'thing' of 'Other'",
        ),
    ],
    ids=["odd-width", "unknown-routine"],
)
def test_host_pass_refuses(pixweld, tmp_path, call, message):
    graph = tmp_path / "test.weld"
    graph.write_text(f"pixweld 1\nimage = checker()\nresult = {call}\nout = output(result)\n")
    options = ["--size", f"{WIDTH}x{HEIGHT}", "--no-fuse", "--trust"]
    assert message in pixweld("run", graph, "-o", tmp_path / "out.png", *options, status=1).stderr
