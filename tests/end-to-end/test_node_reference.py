"""docs/nodes.md, and the script that generates it."""

import json
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/nodes.md"


@pytest.fixture(scope="module")
def generated(build_dir):
    command = [ROOT / "build-aux/node-reference", build_dir / "app/cli/pixweld"]
    return subprocess.check_output(command, encoding="utf-8")


def test_every_node_is_described(pixweld, generated, tmp_path):
    names = [node["name"] for node in json.loads(pixweld("nodes", "--json", cwd=tmp_path).stdout)]
    assert sorted(re.findall(r"^### (.*)", generated, re.MULTILINE)) == sorted(names)
    assert "`clahe(image, limit=2, columns=8, rows=8)`" in generated
    assert "| `rows` | whole number, 1 to 64 | Tiles down |" in generated
    assert "Further outputs: `x` (number), `y` (number), `area` (number)" in generated


def test_the_page_is_current(generated):
    is_current = PAGE.read_text(encoding="utf-8") == generated
    assert is_current, "Run: build-aux/node-reference _build/app/cli/pixweld > docs/nodes.md"
