"""Runs nodes through `pixweld run` and compares their pixels with a reference.

Images are float64 arrays of height x width x RGBA, with straight alpha. A node's test is:

    def test_gain(check, image):
        check({"gain(image, amount=2)": on_rgb(image, lambda c: 2 * c)}, image=image)

The `check` fixture repeats it for each plan and loop shape, and `image` with and without alpha.
Each new kernel takes about a second to build, and a new number takes none.
"""

import cv2
import numpy as np

STEP_8 = 1 / 255
STEP_16 = 1 / 65535
TO_BGRA = [2, 1, 0, 3]


def noise(width, height, alpha, seed=0, low=0.0, high=1.0):
    """Random float32 values, of which a tenth lie exactly on each end of their range."""
    generator = np.random.default_rng([seed, width, height])
    image = np.clip(generator.uniform(-0.125, 1.125, (height, width, 4)), 0, 1)
    image[..., :3] = low + (high - low) * image[..., :3]
    if not alpha:
        image[..., 3] = 1
    return image.astype(np.float32).astype(np.float64)


def with_alpha(rgb, alpha):
    return np.dstack([np.broadcast_to(rgb, alpha.shape + (3,)), alpha])


def on_rgb(image, function):
    """Applies `function` to straight RGB and keeps alpha."""
    return with_alpha(function(image[..., :3]), image[..., 3])


def luma(rgb):
    return (rgb[..., :3] @ [0.2126, 0.7152, 0.0722])[..., None]


def on_premultiplied(image, function):
    """Applies `function` to all four premultiplied channels, then divides."""
    result = function(on_rgb(image, lambda c: c * image[..., 3:]))
    alpha = result[..., 3:]
    return on_rgb(result, lambda c: np.divide(c, alpha, out=np.zeros_like(c), where=alpha != 0))


def separable(image, down, across):
    """Applies one matrix to the columns and another to the rows."""
    return np.moveaxis(down @ np.moveaxis(image, 2, 0) @ across.T, 0, 2)


def write_tiff(path, image):
    """An opaque image is written with no alpha, so that the compiler knows it to be opaque."""
    channels = 3 if np.all(image[..., 3] == 1) else 4
    stored = image[..., TO_BGRA[:channels]].astype(np.float32)
    # OpenCV's default for float RGB is a lossy encoding.
    assert cv2.imwrite(str(path), stored, [cv2.IMWRITE_TIFF_COMPRESSION, 1])


def read_tiff(path):
    stored = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    assert stored is not None and stored.dtype == np.float32, f"{path} is not a float TIFF"
    stored = np.atleast_3d(stored).astype(np.float64)
    if stored.shape[2] == 4:
        return stored[..., TO_BGRA]
    return with_alpha(stored[..., ::-1], np.ones(stored.shape[:2]))


def straight_error(actual, expected):
    """Counts every channel of every pixel, and is relative for values beyond 1."""
    return np.abs(actual - expected) / np.maximum(1, np.abs(expected))


def visible_error(actual, expected):
    """The same, but a pixel with no alpha may have any color."""
    return on_rgb(straight_error(actual, expected), lambda c: c * (expected[..., 3:] > 0))


def weighted_error(actual, expected):
    """Weighs color by alpha. For filters, where dividing by a faint alpha magnifies any error."""
    weight = np.clip(expected[..., 3:], 0, 1)
    return on_rgb(straight_error(actual, expected), lambda c: c * weight)


def make_call(node, arguments):
    """A call of an entry of `pixweld nodes --json`, on the pictures `image` and `other`."""
    wires = [port["name"] for port in node["inputs"] if not port["optional"]]
    wired = [f"{wire}={'other' if index else 'image'}" for index, wire in enumerate(wires)]
    return f"{node['name']}({', '.join(wired + ([arguments] if arguments else []))})"


class Runner:
    """Runs graphs in `folder`, always with the same options and environment."""

    def __init__(self, pixweld, folder, options=(), env=None):
        self.pixweld = pixweld
        self.folder = folder
        self.options = options
        self.env = env

    def render(self, calls, **images):
        """The result of each of `calls`, all from one run. They can name the `images`.

        A call may follow further statements that it needs, each on a line of its own.
        """
        lines = ["pixweld 1"]
        arguments = []
        for name, image in images.items():
            write_tiff(self.folder / f"{name}.tif", image)
            lines.append(f"{name} = input(raw=true)")
            arguments += ["-i", f"{name}={name}.tif"]
        for index, call in enumerate(calls):
            *before, last = call.splitlines()
            lines += [*before, f"result{index} = {last}"]
            lines.append(f"out{index} = output(result{index}, depth=32, raw=true)")
            arguments += ["-o", f"out{index}=out{index}.tif"]

        (self.folder / "test.weld").write_text("\n".join(lines) + "\n")
        self.pixweld("run", "test.weld", *arguments, *self.options, env=self.env, cwd=self.folder)
        return [read_tiff(self.folder / f"out{index}.tif") for index in range(len(calls))]

    def check(self, cases, bound=STEP_16, error=straight_error, **images):
        """Asserts that each call in `cases` gives the image that it maps to, within `bound`."""
        faults = []
        for (call, expected), actual in zip(cases.items(), self.render(cases, **images)):
            if actual.shape != expected.shape:
                faults.append(f"{call}: the shape is {actual.shape}, not {expected.shape}")
                continue
            errors = np.nan_to_num(error(actual, expected), nan=np.inf)
            y, x, _ = np.unravel_index(errors.argmax(), errors.shape)
            if errors.max() > bound:
                faults.append(
                    f"{call}: off by {errors.max():.3g} (bound {bound:.3g}) at ({x}, {y}): "
                    f"{actual[y, x]}, not {expected[y, x]}"
                )
        assert not faults, "\n".join(faults)
