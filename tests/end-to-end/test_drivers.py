"""The self-test, the diagnosis and a kernel's own limits, on PoCL with planted faults."""

import json
import re

import cv2
import numpy as np
import pytest
from editor_samples import PATCHES

GRAPH = "pixweld 1\nsrc = input()\nlit = invert(src)\nout = output(lit)\n"


@pytest.fixture
def graph(tmp_path):
    path = tmp_path / "graph.weld"
    path.write_text(GRAPH)
    return path


@pytest.fixture
def sound(tmp_path):
    """Two devices, of which Pixweld knows nothing yet."""
    (tmp_path / "vendors").mkdir()
    try:
        with open("/etc/OpenCL/vendors/pocl.icd") as icd:
            (tmp_path / "vendors/pocl.icd").write_text(icd.read())
    except FileNotFoundError:
        pytest.skip("PoCL is not there")
    return {
        "OCL_ICD_VENDORS": str(tmp_path / "vendors"),
        "POCL_DEVICES": "pthread basic",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }


@pytest.fixture
def plant(preload, sound):
    """The environment in which the first device gets an edited self-test."""

    def environment(replacement):
        edit = {"ON": "basic", "WITH": "self_test", "FROM": "atomic_inc(total);", "TO": replacement}
        variables = {f"EDIT_KERNELS_{name}": value for name, value in edit.items()}
        return {**sound, **preload("edit-kernels", **variables)}

    return environment


def list_devices(pixweld, env, *options):
    return json.loads(pixweld("devices", "--json", *options, env=env).stdout)


def test_wrong_results_are_remembered_until_a_retest(pixweld, graph, plant, sound):
    broken, other = list_devices(pixweld, plant(""))
    assert (broken["self_test"], broken["default"]) == ("failed", False)
    assert "atomic counters" in broken["failure"]
    assert (other["self_test"], other["default"], other["failure"]) == ("passed", True, None)
    assert other["bandwidth"] > 0 and 0 < other["largest_allocation"] <= other["memory"]

    passed_over = pixweld("explain", graph, "--json", env=sound)
    assert json.loads(passed_over.stdout)["device"] == other["name"]
    notice = f"'{broken['name']}' failed the self-test, so '{other['name']}' is used instead"
    assert passed_over.stderr.count(notice) == 1
    assert pixweld("explain", graph, "--device", 1, env=sound).stderr == ""

    refusal = pixweld("explain", graph, "--device", 0, env=sound, status=1).stderr
    assert "atomic counters" in refusal and "pixweld devices --retest" in refusal
    pixweld("explain", graph, "--device", 0, env={**sound, "PIXWELD_SELF_TEST": "off"})

    text = pixweld("devices", "--retest", env=sound).stdout
    assert text.count("Passed its self-test") == 2 and f"{broken['name']} (default)" in text
    assert "GB a second" in text


def test_a_test_that_could_not_run_is_tried_again(pixweld, graph, plant, sound):
    assert "failed the self-test" in pixweld("explain", graph, env=plant("no such code")).stderr
    assert pixweld("explain", graph, env=sound).stderr == ""


def test_the_library_and_the_element_give_notice(gst_launch, graph, plant):
    env = plant("atomic_inc(total); rounds = 65535;")  # as on a driver that cuts loops short
    result = gst_launch(f"videotestsrc num-buffers=1 ! pixweld graph={graph} ! fakesink", env)
    assert result.returncode == 0, result.stderr
    lines = (result.stderr + result.stdout).splitlines()
    logged, posted = [line for line in lines if "failed the self-test" in line]
    assert "pixweld-Message" in logged and "WARNING: from element" in posted


def test_the_editor_gives_notice_and_draws_on_the_next_device(launch, graph, plant):
    graph.write_text(GRAPH.replace("input()", 'input(source="patches.png")'))
    editor = launch(graph, env=plant(""))
    editor.find(re.compile("failed the self-test, so 'pthread"))
    editor.wait_for_patches(255 - PATCHES)


def test_diagnosis_without_any_device(pixweld, tmp_path):
    env = {"OCL_ICD_VENDORS": tmp_path}
    assert f"no .icd file in {tmp_path}" in pixweld("devices", env=env, status=1).stderr
    (tmp_path / "gone.icd").write_text("libgone.so.1\n")
    message = pixweld("devices", "--json", env=env, status=1).stderr
    assert "gone.icd names the driver 'libgone.so.1', which is not installed" in message


def test_kernel_that_takes_only_small_groups(pixweld, preload, graph, sound, tmp_path):
    picture = np.random.default_rng(1).integers(0, 256, (37, 150, 3), np.uint8)
    cv2.imwrite(str(tmp_path / "in.png"), picture)
    env = {**sound, **preload("small-groups"), "PIXWELD_LOOP_SHAPE": "gpu"}
    result = pixweld("run", graph, "-i", "in.png", "-o", "out.png", "--json", env=env, cwd=tmp_path)
    assert np.array_equal(cv2.imread(str(tmp_path / "out.png")), 255 - picture)
    # One for the device's groups and one for the kernel's; the self-test does not count.
    assert json.loads(result.stdout)["programs_built"] == 2
