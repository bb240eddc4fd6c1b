"""Fixtures that repeat a reference test for each way of running it."""

import os

import pytest
from harness import Runner, noise


def make_check(way, pixweld, folder):
    plan, shape = way.split("-")
    options = ["--no-fuse"] if plan == "unfused" else []
    return Runner(pixweld, folder, options, {"PIXWELD_LOOP_SHAPE": shape}).check


def list_ways(default):
    """$PIXWELD_TEST_WAYS names others, as in fused-gpu,unfused-gpu."""
    return os.environ.get("PIXWELD_TEST_WAYS", default).split(",")


@pytest.fixture(params=list_ways("fused-cpu,fused-gpu,unfused-cpu,unfused-gpu"))
def check(request, pixweld, tmp_path):
    """Runner.check, for each plan and loop shape on the default device."""
    return make_check(request.param, pixweld, tmp_path)


@pytest.fixture(params=list_ways("fused-cpu"))
def check_once(request, pixweld, tmp_path):
    """Runner.check in one way, for nodes that ask nothing new of the compiler."""
    return make_check(request.param, pixweld, tmp_path)


@pytest.fixture
def unfused(pixweld, tmp_path):
    """A Runner for many values: its kernels serve every mode and size, and so are built once."""
    return Runner(pixweld, tmp_path, ["--no-fuse"])


@pytest.fixture(params=[False, True], ids=["opaque", "alpha"])
def alpha(request):
    return request.param


@pytest.fixture
def image(alpha):
    """Noise in [0, 1], of a size that no vector, tile or strip divides."""
    return noise(131, 67, alpha)
