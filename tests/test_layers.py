"""The layers depend one way only, and each keeps to the libraries that it may use."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
LAYERS = re.findall(r"^subdir\('(\w+)'\)", (ROOT / "app/meson.build").read_text(), re.MULTILINE)
STANDARD_C = r"(errno|float|limits|math|std\w+|string)\.h"
TOOLKIT = r"gtk|gdk/|gsk|adwaita"
MEDIA = r"gst/|vips/|gdk-pixbuf/"
# Not unistd.h or fcntl.h, which mingw-w64 has too.
SYSTEM = r"dlfcn\.h|sched\.h|pthread\.h|sys/|windows\.h|io\.h|gio/g(unix|win32)"


def find_faults(path, text):
    """What the file at `path`, from the root, includes and must not."""
    layer = path.parts[1] if path.parts[0] == "app" else None
    own = re.findall(r'^#\s*include "([^"]+)"', text, re.MULTILINE)
    others = re.findall(r"^#\s*include <([^>]+)>", text, re.MULTILINE)
    faults = [name for name in own if name.startswith("..")]
    banned = [] if re.search(r"-(unix|linux|windows)$", path.stem) else [SYSTEM]
    if layer:
        rank = LAYERS.index(layer)
        usable = ["executor"] if layer == "executor" else LAYERS[: rank + 1]
        faults += [name for name in own if "/" in name and name.split("/")[0] not in usable]
        banned.append(TOOLKIT)
        if rank < LAYERS.index("media"):
            banned.append(MEDIA)
        if layer in ("graph", "catalog", "compiler"):
            banned.append("CL/")
        if layer == "executor":
            banned.append(rf"(?!CL/|{STANDARD_C})")
    elif path.parts[1] == "model":
        banned.append(TOOLKIT)
        faults += [name for name in own if name.split("/")[0] not in [*LAYERS, "model", "config.h"]]
    faults += [name for name in others if any(re.match(rule, name) for rule in banned)]
    return sorted(set(faults))


def test_every_folder_of_app_is_a_layer():
    assert sorted(LAYERS) == sorted(path.name for path in (ROOT / "app").iterdir() if path.is_dir())


def test_sources_keep_to_their_layers():
    # The templates are another program: the one that export writes.
    paths = [path.relative_to(ROOT) for top in ("app", "ui") for path in (ROOT / top).rglob("*.[ch]")]
    paths = [path for path in paths if "template" not in path.parts]
    assert len(paths) > 500
    faults = {str(path): find_faults(path, (ROOT / path).read_text()) for path in paths}
    assert {path: names for path, names in faults.items() if names} == {}


@pytest.mark.parametrize(
    "path, line",
    [
        ("app/graph/a.c", '#include "catalog/graph.h"'),
        ("app/player/a.c", '#include "viewer/playback.h"'),
        ("app/player/a.c", '#include "../../ui/window.h"'),
        ("app/player/a.c", "#include <gtk/gtk.h>"),
        ("app/engine/a.c", "#include <gst/gst.h>"),
        ("app/compiler/a.c", "#include <CL/cl.h>"),
        ("app/executor/a.c", '#include "graph/error.h"'),
        ("app/executor/a.c", "#include <glib.h>"),
        ("app/media/a.c", "#include <sys/mman.h>"),
        ("ui/model/a.c", '#include "canvas/canvas.h"'),
    ],
)
def test_a_wrong_include_is_found(path, line):
    assert find_faults(Path(path), line) == [line.split()[1][1:-1]]
