"""Turns measurements into Markdown or JSON."""

import dataclasses
import json
import os
import platform
import re
from pathlib import Path
from typing import Any

from .measure import PeerResult, Row
from .peers import PEERS

TITLES = {peer.name: peer.title for peer in PEERS}
NOTHING = "–"


@dataclasses.dataclass
class Report:
    device: dict[str, Any]  # as in 'pixweld devices --json'
    host: str
    pixweld: str
    peers: dict[str, str]  # the version of each that ran
    missing: dict[str, str]  # why each of the others did not
    graphs: list[Row]


def describe_host() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    processor = model[1] if model else platform.processor()
    return f"{processor}, {os.cpu_count()} threads, {platform.system()} {platform.machine()}"


def mismatches(report: Report) -> list[str]:
    return [
        f"{row.graph}: {TITLES[name]} ('{trial.form}') gives another picture than Pixweld. "
        f"{trial.difference.outliers:.3%} of the samples are off, by up to "
        f"{trial.difference.largest} levels; the tolerance is {result.tolerance}."
        for row in report.graphs
        for name, result in row.peers.items()
        for trial in result.trials
        if not trial.difference.agrees
    ]


def as_json(report: Report) -> str:
    return json.dumps(dataclasses.asdict(report), indent=2)


def as_markdown(report: Report) -> str:
    device = report.device
    versions = [f"{TITLES[name]} {version}" for name, version in report.peers.items()]
    lines = [
        f"- Device: {device['name']} ({device['platform']}, driver {device['driver']})",
        f"- Host: {report.host}",
        f"- Versions: {'; '.join([f'Pixweld {report.pixweld}', *versions])}",
        *(f"- Not run: {TITLES[name]} ({cause})" for name, cause in report.missing.items()),
        "",
        *_table(report.graphs, list(report.peers)),
        "",
        "Milliseconds a frame. In parentheses, the peer's time over Pixweld's.",
        *(_video_note(row) for row in report.graphs if row.frames),
    ]
    return "\n".join(lines)


def _table(rows: list[Row], peers: list[str]) -> list[str]:
    heading = ["graph", "size", "kernels", "Pixweld", "× copy", *(TITLES[name] for name in peers)]
    body = [
        [
            row.graph,
            str(row.size),
            str(row.kernels),
            _figure(row.ms),
            f"{row.ms / row.copy_ms:.2f}" if row.copy_ms else NOTHING,
            *(_peer_cell(row.peers.get(name)) for name in peers),
        ]
        for row in rows
    ]
    rule = ["---"] * 2 + ["--:"] * (len(heading) - 2)
    return [f"| {' | '.join(cells)} |" for cells in (heading, rule, *body)]


def _figure(value: float) -> str:
    return f"{value:.0f}" if value >= 99.95 else f"{value:#.3g}"


def _peer_cell(result: PeerResult | None) -> str:
    if result is None:
        return NOTHING
    return f"{_figure(result.ms)} ({_figure(result.ratio)}×)" if result.agrees else "wrong picture"


def _video_note(row: Row) -> str:
    return (
        f"The video row is a whole process over {row.frames} frames: {1000 / row.ms:.0f} a second, "
        f"with a start-up of {row.startup_ms:.0f} ms included."
    )
