"""The benchmark's command line."""

import argparse
import re
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType

from . import graphs, pictures, report
from .measure import Bench, Row
from .peers import PEERS
from .pictures import Size
from .pixweld import Pixweld
from .timing import BenchError

STILL_SIZE = Size(3840, 2160)
VIDEO_SIZE = Size(1920, 1080)
SMALLEST_SIDE = 64  # the peers' schedules need room for their vectors
CPU_FRAMES, GPU_FRAMES = 100, 1000


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _size(text: str) -> Size:
    match = re.fullmatch(r"(\d+)x(\d+)", text)
    if not match or any(int(side) < SMALLEST_SIDE or int(side) % 2 for side in match.groups()):
        raise argparse.ArgumentTypeError(f"'{text}' is not WxH, even and {SMALLEST_SIDE} or more")
    return Size(int(match[1]), int(match[2]))


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _some_of(known: Sequence[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = [name for name in text.split(",") if name]
        for name in names:
            if name not in known:
                raise argparse.ArgumentTypeError(f"'{name}' is none of {', '.join(known)}")
        return names

    return parse


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    all_graphs, all_peers = [*graphs.STILLS, graphs.VIDEO], [peer.name for peer in PEERS]
    parser = argparse.ArgumentParser(
        description="Times Pixweld beside its peers, and checks that all give the same picture.",
        epilog="build-aux/bench also takes --install, which gets the CPU peers from Debian.",
    )
    add = parser.add_argument
    add("--pixweld", default="pixweld", metavar="PATH", help="the program to measure")
    add("--device", help="as in pixweld; its type decides which peers run")
    add("--graphs", type=_some_of(all_graphs), default=all_graphs, help=",".join(all_graphs))
    add("--peers", type=_some_of(all_peers), help=",".join(all_peers))
    add("--size", type=_size, metavar="WxH", help=f"{STILL_SIZE}, and {VIDEO_SIZE} for video")
    add("--frames", type=_count, help=f"of video: {CPU_FRAMES} on a CPU, {GPU_FRAMES} on a GPU")
    add("--rounds", type=_count, default=3, help="how many turns each side gets (3)")
    add("--json", action="store_true", help="print JSON, which also has every form tried")
    return parser.parse_args(arguments)


def _load_peers(
    names: list[str] | None, device_type: str
) -> tuple[dict[str, ModuleType], dict[str, str]]:
    """The modules of the peers that can run, and for each of the others the cause."""
    loaded, missing = {}, {}
    for peer in PEERS:
        if peer.device_type == device_type if names is None else peer.name in names:
            try:
                loaded[peer.name] = peer.load()
            except ImportError as error:
                missing[peer.name] = str(error)
                _say(f"{peer.title} is missing: {error}. {peer.remedy}")
    return loaded, missing


def _measure(bench: Bench, graph: str, options: argparse.Namespace, device_type: str) -> Row:
    _say(f"Measuring {graph}")
    if graph != graphs.VIDEO:
        return bench.measure_still(graph, pictures.make_picture(options.size or STILL_SIZE))
    frames = options.frames or (CPU_FRAMES if device_type == "cpu" else GPU_FRAMES)
    return bench.measure_video(options.size or VIDEO_SIZE, frames)


def _run(options: argparse.Namespace) -> report.Report:
    pixweld = Pixweld(options.pixweld, options.device)
    device_type = pixweld.device["type"]
    peers, missing = _load_peers(options.peers, device_type)
    with tempfile.TemporaryDirectory(prefix="pixweld-bench-") as folder:
        bench = Bench(pixweld, peers, options.rounds, Path(folder))
        rows = [_measure(bench, graph, options, device_type) for graph in options.graphs]
    versions = {name: peer.VERSION for name, peer in peers.items()}
    host = report.describe_host()
    return report.Report(pixweld.device, host, pixweld.version, versions, missing, rows)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(arguments)
    try:
        results = _run(options)
    except (BenchError, OSError) as error:
        _say(str(error))
        return 1
    print(report.as_json(results) if options.json else report.as_markdown(results))
    mismatches = report.mismatches(results)
    for mismatch in mismatches:
        _say(mismatch)
    return 1 if mismatches else 0
