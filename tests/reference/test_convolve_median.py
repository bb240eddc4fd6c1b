"""Convolve and median, against sums and sorts of every window."""

import numpy as np
import pytest
from harness import Runner, luma, noise, on_rgb, with_alpha
from numpy.lib.stride_tricks import sliding_window_view


def windows(rgb, rows, columns):
    margins = [(rows // 2,) * 2, (columns // 2,) * 2, (0, 0)]
    return sliding_window_view(np.pad(rgb, margins, "edge"), (rows, columns), (0, 1))


def median(image, radius):
    def middle(rgb):
        rows = windows(rgb, 2 * radius + 1, 2 * radius + 1)
        return np.array([np.median(row, axis=(-2, -1)) for row in rows])

    return on_rgb(image, middle)


def test_convolve(check_once):
    image = noise(131, 67, True)
    cases = {}
    for rows, columns in [(1, 1), (3, 3), (1, 7), (5, 1), (5, 9)]:
        kernel = np.random.default_rng(rows).uniform(-1, 1, (rows, columns)).round(3)
        call = f"convolve(image, kernel={kernel.ravel().tolist()}, width={columns})"
        cases[call] = on_rgb(image, lambda c: (windows(c, rows, columns) * kernel).sum((-2, -1)))
    check_once(cases, image=image)


@pytest.mark.parametrize("options", [[], ["--no-fuse"]])
@pytest.mark.parametrize(
    "arguments, message",
    [
        ("kernel=[1, 2], width=2", "'width' must be odd"),
        ("kernel=[1, 2, 3, 4]", "the length of 'kernel' must be a multiple of 'width'"),
        ("kernel=[1, 2, 3, 4, 5, 6]", "'kernel' must have an odd number of rows"),
        ("width=3 + frame", "'width' must be odd, so it cannot depend on 'time'"),
    ],
)
def test_convolve_refuses_a_kernel_with_no_center(pixweld, tmp_path, arguments, message, options):
    graph = tmp_path / "bad.weld"
    graph.write_text(f"pixweld 1\na = input()\nb = convolve(a, {arguments})\nc = output(b)\n")
    errors = pixweld("explain", graph, *options, status=2).stderr
    assert "bad.weld:3:" in errors and f"in 'b', {message}" in errors


def test_median_is_exact_by_both_methods(check_once):
    image = noise(131, 67, True, low=-1, high=2)
    cases = {f"median(image, radius={r})": median(image, r) for r in (0, 1, 2, 3, 15)}
    check_once(cases, bound=0, image=image)


@pytest.mark.parametrize("shape", ["cpu", "gpu"])
def test_wide_median_of_ties_and_extremes_keeps_nan_within_reach(pixweld, tmp_path, shape):
    image = noise(131, 67, True, low=-1, high=2)
    image[:, :60, :3] = image[:, :60, :3].round()
    image[5:9, 90:99, 0], image[50:, 100:, 1] = 60000, -60000
    expected = median(image, 9)
    # Files give no NaN, so the graph makes one.
    spoil = "Pixel f(Pixel p, Here h) { if (h.x == 70.5f && h.y == 30.5f) p.r = NAN; return p; }"
    call = f'spoiled = code(image, "{spoil}")\nmedian(spoiled, 9)'
    runner = Runner(pixweld, tmp_path, ["--trust"], {"PIXWELD_LOOP_SHAPE": shape})
    (actual,) = runner.render([call], image=image)
    actual[21:40, 61:80] = expected[21:40, 61:80]
    assert np.array_equal(actual, expected)


def test_median_of_a_window_wider_than_the_picture(check_once):
    image = noise(23, 9, True)
    check_once({"median(image, radius=70)": median(image, 70)}, bound=0, image=image)


def test_median_whose_radius_grows_from_small_on_gray(check_once):
    image = noise(70, 41, False)
    gray = with_alpha(luma(image), image[..., 3])
    cases = {f"g{r} = grayscale(image)\nmedian(g{r}, {r} + frame)": median(gray, r) for r in (0, 1)}
    check_once(cases, image=image)
