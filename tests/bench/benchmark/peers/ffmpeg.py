"""ffmpeg, as a whole process, with the filters that the video graph's comment gives."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from .. import graphs
from ..pictures import Tolerance, first_frame
from ..timing import clock_ms, run_program
from . import Form

if not shutil.which("ffmpeg"):
    raise ImportError("there is no ffmpeg on the path")

VERSION = run_program("ffmpeg", "-version").decode().split()[2]
# gblur is a recursive filter with a sharper peak than a Gaussian's, which shows at hard edges.
TOLERANCES = {graphs.VIDEO: Tolerance(5, outliers=0.005)}


def forms(graph: str, source: Path) -> Iterator[Form]:
    [filters] = re.findall(r"-vf (\S+)", graphs.path(graph).read_text())
    command = ("ffmpeg", "-v", "error", "-i", source, "-vf", filters)
    yield Form(
        "filters",
        lambda: clock_ms(lambda: run_program(*command, "-f", "null", "-")),
        lambda: first_frame(run_program(*command, "-frames:v", 1, "-f", "yuv4mpegpipe", "-")),
    )
