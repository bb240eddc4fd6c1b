#!/usr/bin/env python3
"""Writes a GResource manifest of the .cl and .weld files below a folder.

Usage: list-resources.py FOLDER PREFIX OUTPUT

With it, adding a node is adding one file. OUTPUT is left alone when nothing changed.
"""

import sys
from pathlib import Path
from xml.sax.saxutils import escape


def main(folder: Path, prefix: str, output: Path) -> None:
    names = sorted(
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.suffix in (".cl", ".weld")
    )
    files = "".join(f"    <file>{escape(name)}</file>\n" for name in names)
    text = f'<gresources>\n  <gresource prefix="{prefix}">\n{files}  </gresource>\n</gresources>\n'
    if not output.exists() or output.read_text(encoding="utf-8") != text:
        output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
