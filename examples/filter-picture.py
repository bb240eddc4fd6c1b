#!/usr/bin/env python3
"""Applies a graph to a picture with OpenCV and NumPy, and prints what the graph measures.

python3 filter-picture.py look.weld in.png out.png strength=3
"""

import sys

import cv2

import pixweld


def main(graph, source, target, *settings):
    picture = cv2.imread(source, cv2.IMREAD_UNCHANGED)
    if picture is None:
        sys.exit(f"Cannot read '{source}'.")

    look = pixweld.Filter(graph, order="bgr")
    for setting in settings:
        name, _, value = setting.partition("=")
        look[name] = float(value)
    if not cv2.haveImageWriter(target) or not cv2.imwrite(target, look(picture)):
        sys.exit(f"Cannot write '{target}'.")

    for name, value in look.numbers.items():
        print(f"{name} = {value:.9g}")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit("Usage: filter-picture.py GRAPH IN OUT [PARAM=NUMBER]...")
    try:
        main(*sys.argv[1:])
    except pixweld.Error as error:
        sys.exit(error.message)
    except ValueError as error:
        sys.exit(str(error))
