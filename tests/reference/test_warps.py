"""Warps, with positions from OpenCV or a formula and pixels from a direct bilinear sum."""

import cv2
import numpy as np
from harness import STEP_16, noise, on_premultiplied, weighted_error
from test_geometry import bilinear

WIDTH, HEIGHT = 61, 35
IMAGE = noise(WIDTH, HEIGHT, alpha=True)
FRAME = [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]
# A position is several float32 operations deep, and neighbors in noise differ by up to 1.
BOUND = 8 * STEP_16


def centers(width=WIDTH, height=HEIGHT):
    return np.dstack(np.meshgrid(np.arange(width), np.arange(height))) + 0.5


def warp(points):
    return on_premultiplied(IMAGE, lambda p: bilinear(p, points[..., 0], points[..., 1]))


def check_warps(check, cases, **images):
    check(cases, bound=BOUND, error=weighted_error, image=IMAGE, **images)


def project(points, before, after):
    matrix = cv2.getPerspectiveTransform(np.float32(before), np.float32(after))
    return cv2.perspectiveTransform(points, matrix)


def test_corner_pin(check_once):
    quad = [(9, 4), (50, -3), (58.5, 33), (2, 25)]
    corners = ", ".join(str(value) for point in quad for value in point)
    page = [(0, 0), (40, 0), (40, 50), (0, 50)]
    cases = {
        "corner_pin(image)": IMAGE,
        f"corner_pin(image, {corners})": warp(project(centers(), quad, FRAME)),
        f"corner_pin(image, {corners}, true, 40, 50)": warp(project(centers(40, 50), page, quad)),
        "corner_pin(image, 5, 5, 5, 5, 5, 5, 5, 5)": np.zeros_like(IMAGE),
    }
    check_warps(check_once, cases)


CAMERA = np.array([[70, 0, 28.5], [0, 66, 18.25], [0, 0, 1]])
LENSES = [(-0.3, 0.1, 0.01, -0.02, 0.03, 0, 0, 0), (0.9, -0.2, 0, 0.005, 0.1, 0.3, 0.1, -0.05)]


def lens_call(name, lens, zoom):
    return f"{name}(image, {', '.join(map(str, lens))}, 70, 66, 28.5, 18.25, {zoom})"


def zoomed(zoom):
    return CAMERA @ np.diag([zoom, zoom, 1])


def test_lens_undistort(check_once):
    cases = {"lens_undistort(image)": IMAGE}
    for lens, zoom in zip(LENSES, (1, 0.8)):
        points, _ = cv2.initUndistortRectifyMap(
            CAMERA, np.array(lens), None, zoomed(zoom), (WIDTH, HEIGHT), cv2.CV_32FC2
        )
        cases[lens_call("lens_undistort", lens, zoom)] = warp(points.astype(float) + 0.5)
    check_warps(check_once, cases)


def test_lens_distort(check_once):
    seen = (centers() - 0.5).reshape(-1, 1, 2)
    rounds = (cv2.TERM_CRITERIA_COUNT, 200, 0)
    undistort = getattr(cv2, "undistortPointsIter", cv2.undistortPoints)  # one function in OpenCV 5
    cases = {"lens_distort(image)": IMAGE}
    for lens, zoom in zip(LENSES, (1, 0.8)):
        points = undistort(seen, CAMERA, np.array(lens), R=None, P=zoomed(zoom), criteria=rounds)
        cases[lens_call("lens_distort", lens, zoom)] = warp(points.reshape(HEIGHT, WIDTH, 2) + 0.5)
    check_warps(check_once, cases)


def test_lens_distort_shows_nothing_beyond_its_fold(check_once):
    """r - 3 r^3 is at most 2/9, and equals larger values only on the wrong side of the center."""
    radius = np.linalg.norm(centers() - (WIDTH / 2, HEIGHT / 2), axis=2, keepdims=True) / WIDTH
    white = np.ones_like(IMAGE)
    check_once(
        {"lens_distort(image, k1=-3, zoom=0.5)": white * (radius < 2 / 9)},
        error=lambda actual, expected: abs(actual - expected) * (abs(radius - 2 / 9) > 0.002),
        image=white,
    )


def test_displace(check_once):
    field = noise(WIDTH, HEIGHT, alpha=True, seed=1)
    offsets, weight = field[..., :2], field[..., 3:]
    cases = {
        "displace(image, map)": warp(centers() + 20 * (offsets - 0.5) * weight),
        "displace(image, map, 3, -7, 0)": warp(centers() + (3, -7) * offsets * weight),
    }
    check_warps(check_once, cases, map=field)


def test_remap(check_once):
    field = noise(40, 50, alpha=True, seed=1, low=-0.1, high=1.1)
    fade = np.dstack([np.ones((50, 40, 3)), field[..., 3]])
    cases = {
        "remap(image, map)": warp(field[..., :2] * (WIDTH, HEIGHT)) * fade,
        'far = gain(map, 32)\nremap(image, far, "pixels")': warp(field[..., :2] * 32) * fade,
        "same = coordinates()\nremap(image, same)": IMAGE,
    }
    check_warps(check_once, cases, map=field)


def unrolled(width, height, center, radius, angle):
    across, down = np.moveaxis(centers(width, height) / (width, height), 2, 0)
    points = center - 1j * radius * down * np.exp(1j * (2 * np.pi * across + np.radians(angle)))
    return warp(np.dstack([points.real, points.imag]))


def rolled(width, height, center, radius, angle):
    offsets = centers(width, height) @ [1, 1j] - center
    across = (np.angle(1j * offsets, deg=True) - angle) % 360 / 360 * WIDTH
    down = abs(offsets) / radius * HEIGHT
    return warp(np.dstack([np.clip(across, 0.5, WIDTH - 0.5), np.maximum(down, 0.5)]))


def test_polar(check_once):
    cases = {
        "polar(image)": unrolled(WIDTH, HEIGHT, 30.5 + 17.5j, 17.5, 0),
        "polar(image, false, 48, 40, 3, -2, 25, 70)": unrolled(48, 40, 33.5 + 15.5j, 25, 70),
        "polar(image, true, 48, 40)": rolled(48, 40, 24 + 20j, 20, 0),
        "polar(image, true, 48, 40, 3, -2, 25, -70)": rolled(48, 40, 27 + 18j, 25, -70),
    }
    check_warps(check_once, cases)
