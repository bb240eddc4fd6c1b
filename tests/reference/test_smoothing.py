"""Blurs and edge-preserving filters, against OpenCV and their published formulas."""

import itertools

import cv2
import numpy as np
from harness import STEP_8, noise, on_premultiplied, on_rgb, weighted_error, with_alpha

EDGE = cv2.BORDER_REPLICATE


def shifted(image, dx, dy):
    rows, columns = np.arange(image.shape[0]) + dy, np.arange(image.shape[1]) + dx
    return image.take(rows, 0, mode="clip").take(columns, 1, mode="clip")


def box(values, radius):
    return np.atleast_3d(cv2.blur(values, (2 * radius + 1,) * 2, borderType=EDGE))


def bilateral(image, sigma, tolerance):
    side = 2 * int(np.ceil(2 * sigma)) + 1
    return on_rgb(
        image,
        lambda c: cv2.bilateralFilter(np.float32(c), side, tolerance, sigma, borderType=EDGE),
    )


def test_open_and_close(check_once):
    image = noise(131, 67, True)
    square = np.ones((5, 5), np.uint8)
    cases = {
        f"{node}(image, radius=2)": on_rgb(image, lambda c: cv2.morphologyEx(c, how, square))
        for node, how in (("open", cv2.MORPH_OPEN), ("close", cv2.MORPH_CLOSE))
    }
    check_once(cases, bound=0, image=image)


def test_bloom(check_once):
    image = noise(131, 67, True)
    bright = np.maximum(image[..., :3] - 0.6, 0) * image[..., 3:]
    halo = cv2.GaussianBlur(bright, (41, 41), 3, borderType=EDGE)
    cases = {"bloom(image, 0.6, 3, 1.5)": on_rgb(image, lambda c: c + 1.5 * halo)}
    check_once(cases, bound=STEP_8 / 4, image=image)


def test_directional_blur(check_once):
    def along(values, length, angle):
        count = int(np.ceil(length))
        total = 0
        for distance in ((np.arange(count) + 0.5) / count - 0.5) * length:
            x, y = distance * np.cos(np.radians(angle)), distance * np.sin(np.radians(angle))
            for dx in (int(np.floor(x)), int(np.floor(x)) + 1):
                for dy in (int(np.floor(y)), int(np.floor(y)) + 1):
                    total += shifted(values, dx, dy) * (1 - abs(x - dx)) * (1 - abs(y - dy))
        return total / count

    image = noise(131, 67, True)
    cases = {
        "directional_blur(image, 0)": image,
        "directional_blur(image, 7, 90)": on_premultiplied(
            image, lambda c: cv2.blur(c, (1, 7), borderType=EDGE)
        ),
        "directional_blur(image, 24.5, 30)": on_premultiplied(image, lambda c: along(c, 24.5, 30)),
    }
    check_once(cases, error=weighted_error, image=image)


def test_guided(check_once):
    image, guide = noise(131, 67, True), noise(131, 67, True, seed=1)

    def guided(leader, radius, epsilon):
        def mean(values, weight):
            return box(values * weight, radius) / box(weight, radius)

        p, i, alpha = image[..., :3], leader[..., :3], image[..., 3:]
        mean_p, mean_i = mean(p, alpha), mean(i, alpha)
        a = (mean(i * p, alpha) - mean_i * mean_p) / (mean(i * i, alpha) - mean_i**2 + epsilon)
        cover = box(alpha, radius)
        return with_alpha(mean(a, cover) * i + mean(mean_p - a * mean_i, cover), image[..., 3])

    cases = {
        "guided(image, radius=2, tolerance=0.2)": guided(image, 2, 0.04),
        "guided(image, guide, radius=20)": guided(guide, 20, 0.01),
    }
    check_once(cases, image=image, guide=guide)


def test_bilateral_matches_opencv(check_once):
    image = noise(131, 67, False)
    cases = {f"bilateral(image, {sigma}, 0.5)": bilateral(image, sigma, 0.5) for sigma in (1, 4)}
    check_once({**cases, "bilateral(image, 0)": image}, bound=1e-4, image=image)


def test_wide_bilateral_stays_near_the_full_sum(check_once):
    # A step with noise of up to 10 levels, of which less than a fifth may remain.
    image = noise(131, 67, False, low=-10 * STEP_8, high=10 * STEP_8)
    image[..., :3] += np.where(np.arange(131) < 60, 0.2, 0.8)[:, None]
    cases = {"bilateral(image, 10, 0.3)": bilateral(image, 10, 0.3)}
    check_once(cases, bound=2 * STEP_8, image=image)


def test_non_local_means(check_once):
    image = noise(131, 67, True)
    padded = np.pad(image, [(25, 25), (25, 25), (0, 0)], "edge")

    def denoised(radius, patch):
        sums = weights = 0
        offsets = range(-radius, radius + 1)
        if radius > 10:
            offsets = [i + int((radius - 10) * i**3 / 1000) for i in range(-10, 11)]
        for dy, dx in itertools.product(offsets, offsets):
            other = shifted(padded, dx, dy)
            apart = box(((other - padded)[..., :3] ** 2).mean(2), patch)
            weight = np.exp(-apart / 0.4**2) * other[..., 3:]
            sums, weights = sums + weight * other[..., :3], weights + weight
        mean = np.divide(sums, weights, out=padded[..., :3].copy(), where=weights > 0)
        return with_alpha(mean[25:-25, 25:-25], image[..., 3])

    cases = {f"non_local_means(image, 0.4, {r}, {p})": denoised(r, p) for r, p in [(25, 0), (3, 2)]}
    check_once(cases, image=image)
