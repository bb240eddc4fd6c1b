"""The waveform and the vectorscope."""

import numpy as np
from harness import luma, noise, with_alpha


def make_picture():
    """Few colors, none near the edge of a cell, some out of range and some hidden."""
    random = np.random.default_rng(2)
    palette = np.array([[0.2, 0.6, 0.87], [1.3, -0.2, 0.0], [0.4, 0.4, 0.4], [0.93, 0.8, 0.07]])
    alpha = np.where(noise(131, 67, True)[..., 3] < 0.2, 0.0, 0.7)
    return with_alpha(palette[random.integers(0, len(palette), (67, 131))], alpha)


def nearest_step(values, steps):
    return np.floor(np.clip(values, 0, 1) * (steps - 1) + 0.5).astype(int)


def trace(image, rows, columns, shape, brightness=1):
    counts = np.zeros(shape)
    np.add.at(counts, (shape[0] - 1 - rows, columns), image[..., 3] > 0)
    amount = brightness * counts * counts.size / rows.size
    return amount / (1 + amount)


def opaque(planes):
    return with_alpha(np.stack(planes, -1), np.ones(planes[0].shape))


def waveform(image, planes, width, height, brightness=1):
    used = min(width, image.shape[1])
    columns = np.indices(image.shape[:2])[1] * used // image.shape[1]
    traces = [
        trace(image, nearest_step(plane, height), columns, (height, used), brightness)
        for plane in planes
    ]
    return opaque(traces)[:, np.arange(width) * used // width]


def vectorscope(image, size):
    held = np.clip(image, 0, 1)
    y = luma(held)[..., 0]
    cb, cr = (held[..., 2] - y) / 1.8556, (held[..., 0] - y) / 1.5748
    rows, columns = nearest_step(cr + 0.5, size), nearest_step(cb + 0.5, size)
    return opaque([trace(image, rows, columns, (size, size))] * 3)


def test_scopes(check_once):
    image = make_picture()
    colors = np.moveaxis(image[..., :3], -1, 0)
    cases = {
        "waveform(image)": waveform(image, colors, 256, 128),
        'waveform(image, of="luma", width=20, height=16, brightness=0.1)': waveform(
            image, [luma(image)[..., 0]] * 3, 20, 16, 0.1
        ),
        "vectorscope(image)": vectorscope(image, 129),
    }
    check_once(cases, image=image)
