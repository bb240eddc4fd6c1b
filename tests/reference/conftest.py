"""Fixtures that repeat a reference test for each way of running it."""

import pytest
from harness import Runner, noise


@pytest.fixture(params=["fused-cpu", "fused-gpu", "unfused-cpu", "unfused-gpu"])
def check(request, pixweld, tmp_path):
    """Runner.check, for each plan and loop shape on the default device."""
    plan, shape = request.param.split("-")
    options = ["--no-fuse"] if plan == "unfused" else []
    return Runner(pixweld, tmp_path, options, {"PIXWELD_LOOP_SHAPE": shape}).check


@pytest.fixture(params=[False, True], ids=["opaque", "alpha"])
def alpha(request):
    return request.param


@pytest.fixture
def image(alpha):
    """Noise in [0, 1], of a size that no vector, tile or strip divides."""
    return noise(131, 67, alpha)
