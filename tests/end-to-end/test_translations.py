"""The template for translators, and the programs in German. A missing translation is no failure."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
MARKED = re.compile(r'\b(N?C?_|\w*gettext2?)\(\s*(\w+,\s*)?"|translatable="yes"')


@pytest.fixture
def in_german(german):
    return {**german, "LANGUAGE": "de"}


def test_every_file_with_translatable_text_is_listed():
    sources = [path for top in ("app", "ui") for path in (ROOT / top).rglob("*.*")]
    marked = {
        path.relative_to(ROOT).as_posix()
        for path in sources
        if path.suffix in (".c", ".h", ".ui") and MARKED.search(path.read_text("utf-8"))
    }
    assert {"app/cli/main.c", "ui/window.ui"} <= marked
    assert marked - set((ROOT / "po/POTFILES").read_text().split()) == set()


def test_the_template_holds_every_kind_of_text(build_dir):
    env = {**os.environ, "PIXWELD_BUILD_DIR": str(build_dir)}
    template = subprocess.check_output([ROOT / "build-aux/translate"], env=env, encoding="utf-8")
    for message in (
        "List the OpenCL devices",
        "Main Menu",
        "OpenCL;GPU;node;filter;image;video;",
        "Gaussian Blur",
        "Each stop doubles the light",
        "multiply, brighten, darken",
        "'width' must be odd",
    ):
        assert f'msgid "{message}"' in template


def test_translations_keep_their_format_specifiers():
    for catalog in (ROOT / "po").glob("*.po"):
        subprocess.run(["msgfmt", "--check", "--output-file", os.devnull, catalog], check=True)


def test_a_node_is_described_in_german_under_its_english_names(pixweld, in_german):
    text = pixweld("nodes", "gain", env=in_german, encoding="utf-8").stdout
    assert text.startswith("gain(image, amount=1)\n\nVerstärkung (Farbe, point)\nMultipliziert")
    assert "Eingänge:" in text and "1 ist unverändert" in text


def test_json_changes_only_in_titles_and_help(pixweld, in_german):
    def drop_prose(fields):
        return {name: value for name, value in fields.items() if name not in ("title", "help")}

    def list_nodes(env):
        text = pixweld("nodes", "--json", env=env, encoding="utf-8").stdout
        return json.loads(text, object_hook=drop_prose)

    assert list_nodes(in_german) == list_nodes({})


def test_generated_code_stays_english(pixweld, in_german):
    def list_sources(env):
        command = "explain", ROOT / "data/examples/bloom.weld", "--json", "--source"
        report = json.loads(pixweld(*command, env=env, encoding="utf-8").stdout)
        return [kernel["source"] for kernel in report["kernels"]]

    english = list_sources({})
    assert english and list_sources(in_german) == english
