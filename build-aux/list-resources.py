#!/usr/bin/env python3
"""Writes a GResource manifest of the .cl and .weld files below a folder.

Usage: list-resources.py FOLDER PREFIX OUTPUT DEPFILE

With it, adding a node is adding one file. DEPFILE names the folders, so that the build runs this
again when a file comes or goes.
"""

import sys
from pathlib import Path
from xml.sax.saxutils import escape


def main(folder: Path, prefix: str, output: Path, depfile: Path) -> None:
    names = sorted(
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.suffix in (".cl", ".weld")
    )
    files = "".join(f"    <file>{escape(name)}</file>\n" for name in names)
    text = f'<gresources>\n  <gresource prefix="{prefix}">\n{files}  </gresource>\n</gresources>\n'
    output.write_text(text, encoding="utf-8")

    folders = [folder, *(path for path in folder.rglob("*") if path.is_dir())]
    quoted = (path.as_posix().replace(" ", "\\ ") for path in folders)
    depfile.write_text(f"{output.as_posix()}: {' '.join(quoted)}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4]))
