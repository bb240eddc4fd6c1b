"""libpixweld as it is installed, used from outside the source tree."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

TIMEOUT_SECONDS = 300


@pytest.fixture(scope="module")
def folder(installed, tmp_path_factory):
    """The installed examples, with a picture for them."""
    folder = tmp_path_factory.mktemp("library")
    shutil.copytree(installed.prefix / "share/doc/pixweld/examples", folder, dirs_exist_ok=True)
    pixels = np.random.default_rng(0).integers(0, 256, (45, 67, 3), np.uint8)
    Image.fromarray(pixels).save(folder / "in.ppm")
    Image.fromarray(pixels).save(folder / "in.png")
    return folder


@pytest.fixture(scope="module")
def run(installed, folder):
    def run(*command, env=None):
        result = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, **installed.env, **(env or {})},
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run


@pytest.fixture(scope="module")
def check_against_command(run, folder):
    """Compares an example's picture and printed number with those of `pixweld run`."""
    table = run(*"pixweld run look.weld -i in.png -o run.png --set strength=3 --measure -".split())
    expected = np.asarray(Image.open(folder / "run.png"))
    assert not np.array_equal(expected, np.asarray(Image.open(folder / "in.png")))

    def check(picture, printed):
        assert np.array_equal(np.asarray(Image.open(folder / picture)), expected)
        name, value = printed.split(" = ")
        assert (name, np.float32(value)) == ("brightness", np.float32(table.split(",")[-1]))

    return check


@pytest.fixture
def python(installed):
    if not any(installed.libdir.glob("girepository-1.0/Pixweld-0.typelib")):
        pytest.skip("the build has no introspection")
    return sys.executable


@pytest.fixture(scope="module")
def c_example(installed, run):
    # The system root applies to GLib's flags too, so those are asked for again without it.
    staged = {"PKG_CONFIG_SYSROOT_DIR": str(installed.destdir)}
    flags = run("pkg-config", "--cflags", "--libs", "pixweld", env=staged)
    flags += run("pkg-config", "--cflags", "--libs", "gobject-2.0")
    run(*shlex.split(f"cc -std=c11 -Wall -Werror filter-ppm.c -o filter-ppm {flags}"))
    return "./filter-ppm"


def test_c_example_gives_the_pixels_of_the_command(c_example, run, check_against_command, host_env):
    printed = run(c_example, "look.weld", "in.ppm", "c.ppm", "strength=3", env=host_env)
    check_against_command("c.ppm", printed)


def test_a_damaged_cache_does_no_harm(c_example, run, folder, host_env, truncate_files, tmp_path):
    graph = "pixweld 1\nsrc = input()\nneg = invert(src)\nout = output(neg)\n"
    (folder / "invert.weld").write_text(graph)
    env = {"XDG_CACHE_HOME": str(tmp_path), "PIXWELD_SELF_TEST": "off"}

    def check():
        run(c_example, "invert.weld", "in.ppm", "neg.ppm", env={**env, **host_env})
        before, after = (np.asarray(Image.open(folder / name)) for name in ("in.ppm", "neg.ppm"))
        assert np.array_equal(after, 255 - before)

    # To a kernel that the command has built, PoCL adds files here that no entry holds.
    run(*"pixweld run invert.weld -i in.png -o neg.png".split(), env=env)
    check()
    assert len(list(tmp_path.glob("pixweld/programs/*"))) == 1
    # Then the library builds it, and at last again, beside the wreck of its first build.
    for damaged in ("pocl", ".", "."):
        truncate_files(tmp_path / damaged)
        check()


def test_python_example_gives_the_pixels_of_the_command(python, run, check_against_command, host_env):
    arguments = "look.weld", "in.png", "python.png", "strength=3"
    printed = run(python, "filter-picture.py", *arguments, env=host_env)
    check_against_command("python.png", printed)


def test_exports_only_its_header_and_needs_no_toolkit(installed, run):
    library = installed.libdir / "libpixweld.so"
    header = (installed.prefix / "include/pixweld.h").read_text()
    declared = set(re.findall(r"^PXW_API [^(]*\b(pxw_\w+)\(", header, re.MULTILINE))
    exported = run("nm", "--dynamic", "--defined-only", "--just-symbols", library).split()
    assert set(exported) == declared | {"pxw_filter_get_type"}
    assert "soname: [libpixweld.so.0]" in run("readelf", "--dynamic", library)
    assert not re.search(r"lib(gtk|gdk|adwaita|gst|vips)", run("ldd", library))


def test_python_module(python, run, folder, german, host_env):
    """In a process of its own, which finds the installation and has a locale with commas."""
    cases = shutil.copy(Path(__file__).with_name("library_cases.py"), folder)
    run(python, "-m", "pytest", "-q", "--tb=short", cases, env={**german, **host_env})
