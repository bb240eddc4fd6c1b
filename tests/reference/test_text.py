"""The text node, against pango-view's drawing of the same words with the numbers written out."""

import json
import subprocess

import cv2
import numpy as np
import pytest
from harness import STEP_8, with_alpha

WIDTH, HEIGHT, MARGIN = 301, 97, 40
BLACK = with_alpha(0.0, np.ones((HEIGHT, WIDTH)))
FONT = "DejaVu Sans"


@pytest.fixture
def drawn(tmp_path):
    """What the node should give. `anchor` is the share of the spare room left of and above it."""

    def draw(words, font=FONT, size=20, x=0, y=0, align="left", anchor=(0, 0), color=(1, 1, 1, 1)):
        (tmp_path / "words.txt").write_text(words, encoding="utf-8")
        options = "-q --hinting=none --antialias=gray --output=words.png".split()
        options += [f"--font={font} {size}px", f"--margin={MARGIN}", f"--align={align}"]
        options += ["--foreground=white", "--background=black", "words.txt"]
        subprocess.run(["env", "LC_ALL=C.UTF-8", "pango-view", *options], cwd=tmp_path, check=True)
        ink = cv2.imread(str(tmp_path / "words.png"))[..., 0] / 255
        room = np.array([WIDTH, HEIGHT]) - ink.shape[::-1] + 2 * MARGIN
        left, top = np.floor(room * anchor) + (x, y) - MARGIN
        ink = cv2.warpAffine(ink, np.float64([[1, 0, left], [0, 1, top]]), (WIDTH, HEIGHT))
        return with_alpha((ink[..., None] > 0) * color[:3], ink * color[3])

    return draw


def text(words, arguments="size=20", font=FONT):
    return f'text({json.dumps(words, ensure_ascii=False)}, font="{font}", {arguments})'


def check_each(check, cases, before=""):
    """A run for each, so that they share one small kernel."""
    for call, expected in cases.items():
        check({before + call: expected}, bound=1.5 * STEP_8, image=BLACK)


def test_words(check_once, drawn):
    plain = ["Office AVATAR", "<b>a &amp; b</b> {x}", "سلام שלום Ελλάς e\u0301", "a\n\nb\tc", ""]
    cases = {text(words): drawn(words) for words in plain}
    cases[text("{{}}")] = drawn("{}")
    serif, color = "DejaVu Serif Bold", (1, 0.5, 0.25, 0.75)
    cases[text("jQuay", f"size=70, x=-9, y=30.2, color={list(color)}", serif)] = drawn(
        "jQuay", serif, 70, -9, 30, color=color
    )
    check_each(check_once, cases)


def test_numbers(check_once, drawn):
    numbers = {
        "value=3.14159": "3.14",
        "value=-99.996": "-100.00",
        "value=-0.004": "0.00",
        "value=0.015625, decimals=6": "0.015625",
        "value=16777215, decimals=0": "16777215",
        "value=frame + 7, decimals=0, digits=3": "007",
        "value=-1e30": "-∞",
    }
    cases = {text("is {}%", f"size=20, {given}"): drawn(f"is {n}%") for given, n in numbers.items()}
    cases[text("אב {} גד", "size=20, value=12")] = drawn("אב 12.00 גד")
    check_each(check_once, cases)


def test_lines_line_up_around_their_numbers(check_once, drawn):
    values = "size=20, decimals=0, value=1, value2=-20, value3=3000, value4=4"
    call = text("{}{}\nplain\nsum {} of {}\nz", f'{values}, align="right", anchor="bottom-right", x=5')
    expected = drawn("1-20\nplain\nsum 3000 of 4\nz", x=-5, align="right", anchor=(1, 1))
    check_each(check_once, {call: expected})


def test_measurements_and_empty_ones(check_once, drawn):
    before = "stats = statistics(image)\nspot = centroid(image)\n"
    call = text("{} at {}", "size=20, value=stats.mean + 0.25, value2=spot.x")
    check_each(check_once, {call: drawn("0.25 at –")}, before)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (f'"{"a" * 10001}"', "in 'label', the text has 10001 characters"),
        (f'"{"W" * 9000}", size=1000', "in 'label', the text would be more than 32767 pixels"),
        ('"' + "WWWWWWWW\\n" * 8 + '", size=1000', "or 16 million in all"),
        ('"{}{}{}{}{}"', "in 'label', the text has more than 4 numbers"),
        ("size=20 + time", "in 'label', 'size' cannot depend on 'time'"),
    ],
    ids=["long", "wide", "large", "numbers", "timed"],
)
def test_limits(pixweld, tmp_path, arguments, message):
    graph = tmp_path / "label.weld"
    graph.write_text(f"pixweld 1\nlabel = text({arguments})\nout = output(label)\n")
    assert message in pixweld("explain", graph, status=2).stderr
