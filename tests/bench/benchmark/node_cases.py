"""Each node that OpenCV has the operation of, beside OpenCV's calls for the same job."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from .node_frames import Frames

WEIGHTS = np.arange(25, dtype=np.float32).reshape(5, 5) / 256
MATRIX = np.array([[0.8, 0.1, 0.1], [0.2, 0.7, 0.1], [0, 0.3, 0.7]])
PARAMS = {"weights": WEIGHTS.ravel().tolist(), "matrix": MATRIX.ravel().tolist()}


@dataclass
class Case:
    call: str  # of the inputs a and b, and PARAMS
    opencv: Callable[[], object]
    in_bytes: bool = False  # OpenCV has the operation for 8 bits only
    ending: str = "output(node)"

    @property
    def node(self) -> str:
        return self.call.partition("(")[0]


def write_graph(cases: list[Case]) -> str:
    """The node of case N is named nodeN."""
    lines = ["pixweld 1", *(f"param {name} = {value}" for name, value in PARAMS.items())]
    for name, use in ("a", "(a"), ("b", "(a, b"):
        if any(use in case.call for case in cases):
            lines.append(f"{name} = input()")
    for number, case in enumerate(cases):
        node = f"node{number}"
        lines += [f"{node} = {case.call}", f"end{number} = {case.ending.replace('node', node)}"]
    return "\n".join(lines) + "\n"


def square(radius: int) -> np.ndarray:
    return np.ones((2 * radius + 1,) * 2, np.uint8)


def diagonal_line(length: int) -> np.ndarray:
    """The weights of bilinear samples, a pixel apart, along a line at 45 degrees."""
    places = (np.arange(length) - (length - 1) / 2) / np.sqrt(2)
    reach = np.ceil(places[-1])
    shares = np.maximum(1 - abs(np.arange(-reach, reach + 1) - places[:, None]), 0)
    return np.float32(shares.T @ shares / length)


def color(f: Frames) -> list[Case]:
    def convert(code: int) -> Callable[[], object]:
        return lambda: cv2.cvtColor(f.rgb, code, f.out_rgb)

    def affine(matrix: np.ndarray, offset: float = 0) -> Callable[[], object]:
        whole = np.eye(4, 5)
        whole[:3, :3], whole[:3, 4] = matrix, offset
        return lambda: cv2.transform(f.a, whole, f.out)

    def clamp() -> object:
        cv2.threshold(f.a, 0.8, 0, cv2.THRESH_TRUNC, f.out)
        return cv2.max(f.out, (0.2,) * 4, f.out)

    def threshold() -> object:
        luma = f.luma()
        return f.from_gray(cv2.threshold(luma, 0.5, 1, cv2.THRESH_BINARY, luma)[1])

    def gradient_map() -> object:
        return f.to_floats(cv2.applyColorMap(f.to_bytes(f.luma()), cv2.COLORMAP_HOT))

    one, planes = np.eye(3), cv2.split(f.a)
    curve = np.sqrt(np.linspace(0, 1, 256, dtype=np.float32))
    reinhard = cv2.createTonemapReinhard()
    return [
        Case("brightness_contrast(a, 0.1, 1.2)", affine(1.2 * one, 0.1)),
        Case("clamp(a, 0.2, 0.8)", clamp),
        Case("color_matrix(a, matrix)", affine(MATRIX)),
        Case(
            "combine_channels(a, b, a)",
            lambda: cv2.merge([f.luma(), f.luma(f.b, "b"), f.buffer("luma"), planes[3]], f.out),
        ),
        Case(
            "curves(a, [0, 0, 0.25, 0.5, 1, 1])",
            lambda: cv2.LUT(f.to_bytes(f.a), curve, f.out),
            True,
        ),
        Case("exposure(a, 1)", affine(2 * one)),
        Case("from_hsv(a)", convert(cv2.COLOR_HSV2RGB)),
        Case("from_lab(a)", convert(cv2.COLOR_Lab2RGB)),
        Case("from_ycbcr(a)", convert(cv2.COLOR_YCrCb2RGB)),
        Case("gain(a, 1.5)", affine(1.5 * one)),
        Case("gamma(a, 2.2)", lambda: cv2.pow(f.rgb, 1 / 2.2, f.out_rgb)),
        Case("gradient_map(a)", gradient_map, True),
        Case("grayscale(a)", lambda: f.from_gray(f.luma())),
        Case("hue(a, 120)", affine(np.roll(one, 1, axis=0))),
        Case("invert(a)", affine(-one, 1)),
        Case("map_range(a, 0, 1, 0.2, 0.8)", affine(0.6 * one, 0.2)),
        Case('math(a, b, "multiply")', lambda: cv2.multiply(f.a, f.b, f.out)),
        Case("saturation(a, 1.5)", affine(1.5 * one - 0.5 * np.array([0.2126, 0.7152, 0.0722]))),
        Case(
            'shuffle_channels(a, "b", "g", "r")',
            lambda: cv2.cvtColor(f.a, cv2.COLOR_RGBA2BGRA, f.out),
        ),
        Case(
            "split_channels(a)",
            lambda: f.from_gray(cv2.extractChannel(f.a, 1, f.buffer("green"))),
            ending="output(node.g)",
        ),
        Case("threshold(a)", threshold),
        Case("to_hsv(a)", convert(cv2.COLOR_RGB2HSV)),
        Case("to_lab(a)", convert(cv2.COLOR_RGB2Lab)),
        Case("to_ycbcr(a)", convert(cv2.COLOR_RGB2YCrCb)),
        Case("tone_map(a)", lambda: reinhard.process(f.rgb, f.out_rgb)),
    ]


def compositing(f: Frames) -> list[Case]:
    def convert(code: int) -> Callable[[], object]:
        return lambda: f.in_bytes(f.a, lambda image: cv2.cvtColor(image, code, image))

    def color_range() -> object:
        mask = cv2.inRange(f.a, (0.7, 0, 0, 0), (1, 0.3, 0.3, 1), f.buffer("mask", 1, np.uint8))
        return f.from_gray(f.to_floats(mask))

    def set_alpha() -> object:
        return cv2.mixChannels([f.a, f.luma(f.b)], [f.out], [0, 0, 1, 1, 2, 2, 4, 3])

    above = f.b[..., 3].copy()
    below = f.a[..., 3] * (1 - above)
    over = f.b[..., :3].copy()
    return [
        Case("blend(a, b)", lambda: cv2.blendLinear(f.rgb, over, below, above, f.out_rgb)),
        Case("color_range(a)", color_range),
        Case("mix(a, b)", lambda: cv2.addWeighted(f.a, 0.5, f.b, 0.5, 0, f.out)),
        Case("premultiply(a)", convert(cv2.COLOR_RGBA2mRGBA), True),
        Case("set_alpha(a, b)", set_alpha),
        Case("unpremultiply(a)", convert(cv2.COLOR_mRGBA2RGBA), True),
    ]


def filters(f: Frames) -> list[Case]:
    def morphology(operation: int, radius: int) -> Callable[[], object]:
        return lambda: cv2.morphologyEx(f.a, operation, square(radius), f.out)

    def adaptive(gray: np.ndarray) -> np.ndarray:
        return cv2.adaptiveThreshold(
            gray, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 31, 8
        )

    def canny(gray: np.ndarray) -> np.ndarray:
        return cv2.Canny(cv2.GaussianBlur(gray, (9, 9), 1.4), 40, 100, None, 3, True)

    def demosaic() -> object:
        return f.in_bytes(f.luma(), lambda raw: cv2.demosaicing(raw, cv2.COLOR_BayerBG2RGB_EA))

    def distances() -> object:
        mask = cv2.compare(f.luma(), 0.5, cv2.CMP_GT, f.buffer("mask", 1, np.uint8))
        exact = cv2.DIST_L2, cv2.DIST_MASK_PRECISE
        return f.from_gray(cv2.distanceTransform(mask, *exact, f.buffer("distances")))

    def denoise(image: np.ndarray) -> np.ndarray:
        return cv2.fastNlMeansDenoising(image, None, 15, 3, 11)

    def sobel() -> object:
        down = cv2.Sobel(f.a, -1, 0, 1, f.buffer("down", 4))
        return cv2.magnitude(cv2.Sobel(f.a, -1, 1, 0, f.out), down, f.out)

    def unsharp() -> object:
        return cv2.addWeighted(f.a, 2, cv2.GaussianBlur(f.a, (13, 13), 2, f.out), -1, 0, f.out)

    line = diagonal_line(15)
    return [
        Case("adaptive_threshold(a)", lambda: f.mask_from_luma(adaptive), True),
        Case("bilateral(a, sigma=2)", lambda: cv2.bilateralFilter(f.rgb, -1, 0.2, 2, f.out_rgb)),
        Case("box_blur(a, radius=2)", lambda: cv2.blur(f.a, (5, 5), f.out)),
        Case("box_blur(a, radius=50)", lambda: cv2.blur(f.a, (101, 101), f.out)),
        Case("canny(a)", lambda: f.mask_from_luma(canny), True),
        Case("close(a, radius=2)", morphology(cv2.MORPH_CLOSE, 2)),
        Case("convolve(a, weights, width=5)", lambda: cv2.filter2D(f.a, -1, WEIGHTS, f.out)),
        Case("demosaic(a)", demosaic, True),
        Case("dilate(a, radius=2)", morphology(cv2.MORPH_DILATE, 2)),
        Case("directional_blur(a, 15, 45)", lambda: cv2.filter2D(f.a, -1, line, f.out)),
        Case("distance_transform(a)", distances),
        Case("erode(a, radius=2)", morphology(cv2.MORPH_ERODE, 2)),
        Case("erode(a, radius=50)", morphology(cv2.MORPH_ERODE, 50)),
        Case("gaussian_blur(a, sigma=2)", lambda: cv2.GaussianBlur(f.a, (13, 13), 2, f.out)),
        Case("gaussian_blur(a, sigma=32)", lambda: cv2.GaussianBlur(f.a, (193, 193), 32, f.out)),
        Case("harris(a)", lambda: f.from_gray(cv2.cornerHarris(f.luma(), 3, 3, 0.04))),
        Case("laplacian(a)", lambda: cv2.Laplacian(f.a, -1, f.out)),
        Case("median(a, radius=1)", lambda: cv2.medianBlur(f.a, 3, f.out)),
        Case("median(a, radius=2)", lambda: cv2.medianBlur(f.a, 5, f.out)),
        Case(
            "median(a, radius=10)", lambda: f.in_bytes(f.a, lambda a: cv2.medianBlur(a, 21)), True
        ),
        Case("non_local_means(a)", lambda: f.in_bytes(f.rgb, denoise), True),
        Case("open(a, radius=2)", morphology(cv2.MORPH_OPEN, 2)),
        Case("sobel(a)", sobel),
        Case("unsharp(a)", unsharp),
    ]


def frequencies(f: Frames) -> list[Case]:
    def low_pass() -> object:
        planes = [f.buffer(name) for name in "rgba"]
        for plane in cv2.split(f.a, planes):
            cv2.mulSpectrums(cv2.dft(plane, plane), response, 0, plane)
            cv2.idft(plane, plane, cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT)
        return cv2.merge(planes, f.out)

    def spectrum() -> object:
        waves = cv2.dft(f.luma(), f.buffer("waves", 2), cv2.DFT_COMPLEX_OUTPUT)
        real, imaginary = cv2.split(waves, [f.buffer("real"), f.buffer("imaginary")])
        return f.from_gray(cv2.log(cv2.magnitude(real, imaginary, real), real))

    frequency = np.hypot(np.fft.fftfreq(f.height)[:, None], np.fft.rfftfreq(f.width))
    gains = 1 / (1 + (frequency / 0.05) ** 4)
    response = cv2.dft(np.float32(np.fft.irfft2(gains, (f.height, f.width))))
    return [Case("frequency_filter(a)", low_pass), Case("spectrum(a)", spectrum)]


def contributed(f: Frames) -> list[Case]:
    """Of the modules that only some builds of OpenCV have."""
    if not hasattr(cv2, "ximgproc"):
        return []
    return [
        Case("guided(a, a)", lambda: cv2.ximgproc.guidedFilter(f.rgb, f.rgb, 8, 0.01, f.out_rgb))
    ]


def generators(f: Frames) -> list[Case]:
    def fill() -> np.ndarray:
        return cv2.rectangle(f.out, (0, 0), f.size, (0.5, 0.5, 0.5, 1), cv2.FILLED)

    def grain() -> object:
        return cv2.add(f.a, f.from_gray(cv2.randn(f.buffer("noise"), 0, 0.04)), f.out)

    center = f.width // 2, f.height // 2
    return [
        Case("grain(a)", grain),
        Case("noise(size=1, octaves=1)", lambda: f.from_gray(cv2.randu(f.buffer("noise"), 0, 1))),
        Case("shape()", lambda: cv2.circle(fill(), center, 100, (1, 1, 1, 1), cv2.FILLED)),
        Case("solid()", fill),
        Case("text()", lambda: cv2.putText(fill(), "Text", (0, 48), 0, 2, (1, 1, 1, 1), 4)),
    ]


def geometry(f: Frames) -> list[Case]:
    def resize(width: int, height: int, interpolation: int) -> Callable[[], object]:
        result = np.zeros((height, width, 4), np.float32)
        return lambda: cv2.resize(f.a, (width, height), result, interpolation=interpolation)

    def remap(places: np.ndarray) -> object:
        return cv2.remap(f.a, places, None, cv2.INTER_LINEAR, f.out)

    def places(scale_x: float, scale_y: float, offset: float) -> np.ndarray:
        from_b = np.array([[scale_x, 0, 0, 0, offset], [0, scale_y, 0, 0, offset]])
        return cv2.transform(f.b, from_b, f.buffer("places", 2))

    def pixelate() -> object:
        blocks = cv2.resize(f.a, None, None, 1 / 16, 1 / 16, cv2.INTER_AREA)
        return cv2.resize(blocks, f.size, f.out, interpolation=cv2.INTER_NEAREST)

    width, height = f.size
    center = width / 2, height / 2
    camera = np.array([[width, 0, center[0]], [0, width, center[1]], [0, 0, 1]])
    lens = np.array([0.1, 0, 0, 0])
    bent = cv2.initInverseRectificationMap(camera, lens, np.eye(3), camera, f.size, cv2.CV_32FC2)[0]
    straight = cv2.initUndistortRectifyMap(camera, lens, None, camera, f.size, cv2.CV_32FC2)[0]
    turn = cv2.getRotationMatrix2D(center, 7, 1.3)
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    lean = cv2.getPerspectiveTransform(corners, np.float32([[20, 10], *corners[1:]]))
    cut, padded = f.a[16:, 16:].copy(), np.zeros((height + 32, width + 32, 4), np.float32)
    pair, turned = np.hstack([f.a, f.b]), f.out.reshape(width, height, 4)
    polar = cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    return [
        Case("corner_pin(a, 20, 10)", lambda: cv2.warpPerspective(f.a, lean, f.size, f.out)),
        Case("crop(a, 16, 16)", lambda: cv2.copyTo(f.a[16:, 16:], None, cut)),
        Case(
            "displace(a, b)",
            lambda: remap(cv2.add(places(40, 40, -20), f.grid, f.buffer("sum", 2))),
        ),
        Case("fit(a, 1280, 720)", resize(1280, 720, cv2.INTER_LANCZOS4)),
        Case("flip(a)", lambda: cv2.flip(f.a, 1, f.out)),
        Case("lens_distort(a, 0.1)", lambda: remap(bent)),
        Case("lens_undistort(a, 0.1)", lambda: remap(straight)),
        Case(
            "pad(a)", lambda: cv2.copyMakeBorder(f.a, 16, 16, 16, 16, cv2.BORDER_CONSTANT, padded)
        ),
        Case("pixelate(a)", pixelate),
        Case("polar(a)", lambda: cv2.warpPolar(f.a, f.size, center, height / 2, polar, f.out)),
        Case("remap(a, b)", lambda: remap(places(width, height, -0.5))),
        Case("resize(a, 2880, 1620)", resize(2880, 1620, cv2.INTER_LANCZOS4)),
        Case('resize(a, 1280, 720, "bilinear")', resize(1280, 720, cv2.INTER_AREA)),
        Case("rotate(a)", lambda: cv2.rotate(f.a, cv2.ROTATE_90_CLOCKWISE, turned)),
        Case("side_by_side(a, b)", lambda: cv2.hconcat([f.a, f.b], pair)),
        Case("transform(a, 7, 1.3)", lambda: cv2.warpAffine(f.a, turn, f.size, f.out)),
    ]


def measuring(f: Frames) -> list[Case]:
    def histogram() -> object:
        channels = [(f.a, 0), (f.a, 1), (f.a, 2), (f.luma(), 0)]
        return [cv2.calcHist([image], [c], None, [256], [0, 1]) for image, c in channels]

    def otsu(gray: np.ndarray) -> np.ndarray:
        return cv2.threshold(gray, 0, 255, cv2.THRESH_OTSU, gray)[1]

    def statistics() -> object:
        luma = f.luma()
        return cv2.minMaxLoc(luma), cv2.meanStdDev(luma)

    clahe = cv2.createCLAHE(2)
    return [
        Case("auto_levels(a)", lambda: cv2.normalize(f.rgb, f.out_rgb, 0, 1, cv2.NORM_MINMAX)),
        Case("centroid(a)", lambda: cv2.moments(f.luma()), ending="measure(node.x)"),
        Case("clahe(a)", lambda: f.with_new_luma(clahe.apply), True),
        Case("compare(a, b)", lambda: cv2.PSNR(f.a, f.b, 1), ending="measure(node.psnr)"),
        Case("equalize(a)", lambda: f.with_new_luma(cv2.equalizeHist), True),
        Case("histogram(a)", histogram, ending="output(node.counts)"),
        Case("otsu_threshold(a)", lambda: f.mask_from_luma(otsu), True),
        Case("statistics(a)", statistics, ending="measure(node.deviation)"),
    ]


def over_time(f: Frames) -> list[Case]:
    def flow() -> object:
        now = f.to_bytes(f.luma())
        return cv2.calcOpticalFlowFarneback(
            before, now, f.buffer("flow", 2), 0.5, 3, 9, 1, 5, 1.1, 0
        )

    before = f.to_bytes(f.luma()).copy()
    background = cv2.createBackgroundSubtractorMOG2(detectShadows=False)
    background.setNMixtures(1)
    return [
        Case(
            "background_subtraction(a)", lambda: f.from_gray(f.to_floats(background.apply(f.rgb)))
        ),
        Case("frame_difference(a)", lambda: cv2.absdiff(f.a, f.b, f.out)),
        Case("optical_flow(a)", flow, True),
        Case("running_average(a)", lambda: cv2.accumulateWeighted(f.a, f.buffer("mean", 4), 0.1)),
    ]


def list_cases(frames: Frames) -> list[Case]:
    kinds = color, compositing, filters, frequencies, contributed
    kinds += generators, geometry, measuring, over_time
    return [case for kind in kinds for case in kind(frames)]
