"""`pixweld run` on a device that fails, and with a cache that is damaged, full or crowded."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

PIXELS = np.random.default_rng(0).integers(0, 256, (21, 35, 3), np.uint8)
NAMES = "a.png", "b.png", "c.png"
HEAD = "pixweld 1\nsrc = input()\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    (folder / "invert.weld").write_text(HEAD + "neg = invert(src)\nout = output(neg)\n")
    for name in NAMES:
        Image.fromarray(PIXELS).save(folder / name)
    return folder


@pytest.fixture(scope="module", autouse=True)
def no_self_test():
    """It would cost a build for each new cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PIXWELD_SELF_TEST", "off")
        yield


def is_inverted(path):
    return np.array_equal(np.asarray(Image.open(path).convert("RGB")), 255 - PIXELS)


@pytest.fixture(scope="module")
def invert(pixweld, folder):
    def invert(target, env, status=0):
        arguments = "run", "invert.weld", "-i", "a.png", "-o", target
        return pixweld(*arguments, cwd=folder, env=env, status=status)

    return invert


def run_at_once(invert, cache, folder, count):
    targets = [folder / f"crowd-{number}.png" for number in range(count)]
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(lambda target: invert(target, env={"XDG_CACHE_HOME": cache}), targets))
    assert all(map(is_inverted, targets))


@pytest.fixture(scope="module")
def warm_cache(invert, folder):
    """A cache that several processes have filled at once. Each of them pays for a build."""
    cache = folder / "cache"
    run_at_once(invert, cache, folder, int(os.environ.get("PIXWELD_TEST_CROWD", 3)))
    return cache


def test_many_processes_share_a_cache(invert, warm_cache, tmp_path):
    shutil.copytree(warm_cache / "pixweld", tmp_path / "cache/pixweld")
    run_at_once(invert, tmp_path / "cache", tmp_path, 16)


def test_a_shared_cache_serves_the_next_run(pixweld, folder, warm_cache, tmp_path):
    arguments = "run", "invert.weld", "-i", "a.png", "-o", tmp_path / "out.png", "--json"
    result = pixweld(*arguments, cwd=folder, env={"XDG_CACHE_HOME": warm_cache})
    assert json.loads(result.stdout)["programs_built"] == 0


@pytest.mark.parametrize(
    "fault, words",
    [
        ("build 1 onward", "OpenCL compiler"),
        ("allocation 2 onward", "not enough memory"),
        ("command 1 onward", "not enough memory"),
        ("event 1 onward", "was reset"),
    ],
)
def test_a_failed_run_keeps_the_old_target(invert, preload, warm_cache, tmp_path, fault, words):
    target = tmp_path / "out.png"
    target.write_text("old")
    result = invert(target, status=1, env=preload("shim", FAULT=fault, XDG_CACHE_HOME=warm_cache))
    assert words in result.stderr
    assert list(tmp_path.iterdir()) == [target] and target.read_text() == "old"


def test_the_list_of_devices_says_why_one_cannot_be_opened(pixweld, preload):
    result = pixweld("devices", "--json", env=preload("shim", FAULT="allocation 1 once"))
    assert "cannot be opened" in result.stderr and "memory" in result.stderr


def test_a_batch_goes_on_after_a_failure(pixweld, preload, folder, warm_cache, tmp_path):
    env = preload("shim", FAULT="event 1 once", XDG_CACHE_HOME=warm_cache)
    arguments = "run", "invert.weld", "--batch", *NAMES, "-o", tmp_path / "{name}.png"
    result = pixweld(*arguments, cwd=folder, env=env, status=1)
    assert "'a.png': The device" in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b.png", "c.png"]
    assert all(map(is_inverted, tmp_path.iterdir()))


@pytest.mark.parametrize("fault", ["event 1 onward", "wait 9 onward"])
def test_a_batch_stops_on_a_lost_device(pixweld, preload, folder, warm_cache, tmp_path, fault):
    files = [shutil.copy(folder / "a.png", tmp_path / f"{number}.png") for number in range(20)]
    env = preload("shim", FAULT=fault, XDG_CACHE_HOME=warm_cache)
    arguments = "run", "invert.weld", "--batch", *files, "-o", tmp_path / "out/{name}.png"
    result = pixweld(*arguments, cwd=folder, env=env, status=1)
    written = list(tmp_path.glob("out/*"))
    assert f"stops with {len(written)} of 20 files written" in result.stderr
    assert result.stderr.count("was reset") == 1
    assert all(map(is_inverted, written))


def test_a_recording_outlasts_its_device(pixweld, preload, folder, tmp_path):
    source = "gst:videotestsrc is-live=true ! video/x-raw,width=64,height=48"
    target = tmp_path / "out.y4m"
    arguments = "run", "invert.weld", "-i", source, "-o", target
    result = pixweld(*arguments, cwd=folder, env=preload("shim", FAULT="wait 60 onward"), status=1)
    assert "was reset" in result.stderr and "is kept" in result.stderr
    frames = target.read_bytes().split(b"FRAME\n")[1:]
    assert {len(frame) for frame in frames} == {64 * 48 * 3 // 2}


@pytest.mark.parametrize("damaged", ["pixweld", "pocl", "."])
def test_damaged_cache(invert, warm_cache, truncate_files, tmp_path, damaged):
    cache = shutil.copytree(warm_cache, tmp_path / "cache")
    truncate_files(cache / damaged)
    invert(tmp_path / "out.png", env={"XDG_CACHE_HOME": cache})
    assert is_inverted(tmp_path / "out.png")


def test_files_where_the_driver_wants_folders(invert, warm_cache, tmp_path):
    """The entry's own folder is among them, so its kernel is built again."""
    cache = shutil.copytree(warm_cache, tmp_path / "cache")
    for path in [*cache.glob("pocl/kcache/*"), cache / "pocl/uncached"]:
        shutil.rmtree(path, ignore_errors=True)
        path.touch()
    invert(tmp_path / "out.png", env={"XDG_CACHE_HOME": cache})
    assert is_inverted(tmp_path / "out.png")


def test_damaged_fourier_kernels(pixweld, truncate_files, tmp_path):
    """VkFFT writes these."""
    (tmp_path / "g.weld").write_text(HEAD + "waves = complex_fft(src)\nout = output(waves)\n")
    Image.fromarray(PIXELS[:1, :8]).save(tmp_path / "row.png")

    def transform():
        arguments = "run", "g.weld", "-i", "row.png", "-o", "out.png"
        pixweld(*arguments, cwd=tmp_path, env={"XDG_CACHE_HOME": tmp_path / "cache"})
        return (tmp_path / "out.png").read_bytes()

    expected = transform()
    truncate_files(tmp_path / "cache/pocl")
    assert transform() == expected


@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_cache_that_cannot_be_written(invert, preload, warm_cache, tmp_path, fault):
    cache, temporary = tmp_path / "cache", tmp_path / "temporary"
    temporary.mkdir()
    cache.mkdir()
    if fault == "read-only":
        shutil.copytree(warm_cache, cache, dirs_exist_ok=True)
    env = preload("disk-shim", DISK_FAULT=fault, DISK_FOLDER=cache, XDG_CACHE_HOME=cache)
    invert(tmp_path / "out.png", env={**env, "TMPDIR": temporary})
    assert is_inverted(tmp_path / "out.png")
    assert not list(temporary.iterdir())


@pytest.mark.parametrize("name", ["", "a.png"])
def test_a_driver_cache_that_is_no_folder(invert, warm_cache, tmp_path, name):
    invert(tmp_path / "out.png", env={"XDG_CACHE_HOME": warm_cache, "POCL_CACHE_DIR": name})
    assert is_inverted(tmp_path / "out.png")


def test_text_without_fonts(pixweld, tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    (tmp_path / "text.weld").write_text('pixweld 1\nwords = text("Hi")\nout = output(words)\n')
    env = {"FONTCONFIG_FILE": tmp_path / "fonts.conf"}
    result = pixweld("run", "text.weld", "-o", "out.png", cwd=tmp_path, env=env, status=2)
    assert "no fonts are installed" in result.stderr


def test_no_variable_is_added_once_there_are_threads(invert, preload, tmp_path):
    assert "pixweld added" not in invert(tmp_path / "out.png", preload("late-variables")).stderr
