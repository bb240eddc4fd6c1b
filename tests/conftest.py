"""Fixtures that all Python tests share."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
COMMAND_TIMEOUT_SECONDS = 300
# Workers take whole files in turn. The long ones go first, so that none is left to run alone.
LONGEST_FIRST = ("test_packages", "test_editor", "test_windows", "test_export", "test_filter",
                 "test_geometry", "test_run")


def pytest_collection_modifyitems(items):
    def rank(item):
        matches = [item.path.name.startswith(start) for start in LONGEST_FIRST]
        return [*matches, True].index(True)

    items.sort(key=rank)


@pytest.fixture(scope="session")
def build_dir():
    """The Meson build folder: $PIXWELD_BUILD_DIR, or _build."""
    folder = Path(os.environ.get("PIXWELD_BUILD_DIR", ROOT / "_build")).resolve()
    if not (folder / "build.ninja").exists():
        pytest.exit(f"{folder} holds no build. Run build-aux/test, or set PIXWELD_BUILD_DIR.")
    return folder


@pytest.fixture(scope="session")
def build_options(build_dir):
    options = json.loads((build_dir / "meson-info/intro-buildoptions.json").read_text())
    return {option["name"]: option["value"] for option in options}


@pytest.fixture(scope="session")
def sanitized(build_options):
    """Whether the build has AddressSanitizer."""
    return "address" in build_options["b_sanitize"]


@pytest.fixture(scope="session")
def plain_program(build_dir):
    """The command without a sanitizer, which would distort its use of memory or forbid a cap."""
    return Path(os.environ.get("PIXWELD_COMPILER", build_dir / "app/cli/pixweld"))


@pytest.fixture(scope="session")
def host_env(sanitized):
    """What a plain program needs in its environment to load the build's library or plugin.

    Give it to no other: one that links p11-kit hangs at its exit.
    """
    return {"LD_PRELOAD": os.environ["PIXWELD_SANITIZER_RUNTIME"]} if sanitized else {}


@pytest.fixture(scope="session", autouse=True)
def private_user_folders(build_dir, tmp_path_factory):
    """Keeps tests out of the user's settings and nodes. One cache, so that kernels build once."""
    with pytest.MonkeyPatch.context() as patch:
        cache = build_dir / "test-cache"
        cache.mkdir(exist_ok=True)
        patch.setenv("XDG_CACHE_HOME", str(cache))
        for kind in ("DATA", "CONFIG", "STATE"):
            patch.setenv(f"XDG_{kind}_HOME", str(tmp_path_factory.mktemp(kind.lower())))
        yield


@pytest.fixture(scope="session", autouse=True)
def english():
    """Messages and numbers are the same whatever the developer's locale."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("LC_")]:
            patch.delenv(name)
        patch.setenv("LANG", "C.UTF-8")
        patch.setenv("LANGUAGE", "en")
        yield


@pytest.fixture(scope="session")
def corpus():
    """The folder of real photos and videos: $PIXWELD_CORPUS, or ../shared/corpus."""
    folder = Path(os.environ.get("PIXWELD_CORPUS", ROOT.parent / "shared" / "corpus"))
    if not folder.is_dir():
        pytest.skip(f"there is no corpus at {folder}")
    return folder


@pytest.fixture(scope="session")
def pixweld(build_dir, private_user_folders):
    """Runs the command-line tool and returns its CompletedProcess, with the output as text.

    The exit status must be `status`; None accepts any. `env` adds to the environment, `program` is
    another build of the tool, and other keywords go to subprocess.run().
    """

    def run(*arguments, status=0, env=None, program=build_dir / "app/cli/pixweld", **options):
        command = [str(part) for part in (program, *arguments)]
        environment = {**os.environ, **{name: str(value) for name, value in (env or {}).items()}}
        options = {"text": True, "timeout": COMMAND_TIMEOUT_SECONDS, **options}
        result = subprocess.run(command, env=environment, capture_output=True, **options)
        assert status in (None, result.returncode), (
            f"{' '.join(command)} exited with {result.returncode}:\n{result.stderr}"
        )
        return result

    return run


@pytest.fixture(scope="session")
def preload(build_dir):
    """The environment that puts one of the shims of tests/faults into a program, and its variables."""

    def environment(name, **variables):
        return {
            "LD_PRELOAD": str(build_dir / f"tests/faults/lib{name}.so"),
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
            **{variable: str(value) for variable, value in variables.items()},
        }

    return environment


@pytest.fixture(scope="session")
def truncate_files():
    """Damages every file in a folder, as a crash of the machine may."""

    def truncate(folder):
        files = [path for path in folder.rglob("*") if path.is_file()]
        assert files
        for path in files:
            os.truncate(path, path.stat().st_size // 3)

    return truncate


@dataclass(frozen=True)
class Installation:
    """Its folders, and the variables with which programs find what lies in them."""

    destdir: Path
    prefix: Path
    libdir: Path
    env: dict


@pytest.fixture(scope="session")
def installed(build_dir, build_options, tmp_path_factory):
    """The build, installed into a temporary folder. Add its `env` to a program's environment."""
    destdir = tmp_path_factory.mktemp("installed")
    meson = ["meson", "install", "-C", build_dir, "--no-rebuild", "--quiet", "--destdir", destdir]
    subprocess.run(meson, check=True)
    prefix = destdir / build_options["prefix"].lstrip("/")
    libdir = prefix / build_options["libdir"]
    paths = {
        "PATH": [prefix / build_options["bindir"]],
        "LD_LIBRARY_PATH": [libdir],
        "PKG_CONFIG_PATH": [libdir / "pkgconfig"],
        "GI_TYPELIB_PATH": [libdir / "girepository-1.0"],
        "GST_PLUGIN_PATH": [libdir / "gstreamer-1.0"],
        "PYTHONPATH": [module.parent for module in destdir.rglob("pixweld.py")],
    }
    env = {
        name: os.pathsep.join(str(path) for path in (*ours, os.environ.get(name)) if path)
        for name, ours in paths.items()
    }
    return Installation(destdir, prefix, libdir, env)


@pytest.fixture(scope="session")
def german(tmp_path_factory):
    """Environment variables for a locale that writes a decimal comma; LANGUAGE=de adds the words."""
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"], check=True)
    env = {"LOCPATH": str(folder), "LC_ALL": "de_DE.UTF-8"}
    assert subprocess.check_output(["/usr/bin/printf", "%.1f", "1"], env=env) == b"1,0"
    return env
