"""Graphs that strain the compiler: very long ones, and clashing names."""

import numpy as np
from harness import STEP_16, luma, noise, on_rgb, visible_error, with_alpha


def test_hundreds_of_point_nodes_with_diamonds_and_a_smaller_input(check):
    image, small = noise(131, 67, False), noise(50, 80, False, seed=1)
    top, cover = np.zeros((67, 131, 3)), np.zeros((67, 131, 1))
    top[:, :50], cover[:, :50] = small[:67, :, :3], 0.02

    generator = np.random.default_rng(3)
    lines, colors = ["n0 = gain(image)"], [image[..., :3]]
    for i in range(1, 300):
        c, v, far = colors[-1], round(generator.uniform(0.98, 1.02), 4), max(0, i - 9)
        call, result = [
            (f"gain(n{i - 1}, amount={v})", c * v),
            (f"saturation(n{i - 1}, amount={v})", luma(c) + (c - luma(c)) * v),
            (f"clamp(n{i - 1}, low=0.05, high={v})", np.clip(c, 0.05, v)),
            (f"blend(n{i - 1}, n{far}, opacity=0.3)", 0.7 * c + 0.3 * colors[far]),
            (f'blend(n{i - 1}, small, mode="add", opacity=0.02)', c + cover * top),
        ][generator.integers(5)]
        lines.append(f"n{i} = {call}")
        colors.append(result)

    expected = on_rgb(with_alpha(colors[-1], image[..., 3]), lambda c: 1 - c)
    check({"\n".join([*lines, "invert(n299)"]): expected}, 2 * STEP_16, image=image, small=small)


def test_parameters_named_like_the_kernels_own_variables(check_once):
    """A gather of another size gives `shape` size arguments, beside its own width and height."""
    image = noise(40, 30, False)
    expected = np.zeros((20, 25, 4))
    expected[12:18, 15:25] = 1
    calls = 's = shape(kind="rectangle", width=10, height=6)\ncrop(s, 0, 0, 25, 20)'
    check_once({calls: expected}, error=visible_error, image=image)
