"""Every node in the library runs, with the arguments of its @example."""

import json

import numpy as np
from harness import STEP_8, Runner, make_call, noise


def test_every_example(pixweld, tmp_path):
    nodes = json.loads(pixweld("nodes", "--json").stdout)
    nodes = [node for node in nodes if node["kind"] not in ("input", "output")]
    assert nodes
    image, other = (noise(65, 37, alpha=True, seed=seed) for seed in (1, 2))
    # These are the kernels that the editor draws with first. Each node's own test runs it fused.
    runner = Runner(pixweld, tmp_path, ["--no-fuse", "--trust"])
    (tmp_path / "look.cube").write_text("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")

    faults = []
    calls = [make_call(node, node.get("example")) for node in nodes]
    for node, call, result in zip(nodes, calls, runner.render(calls, image=image, other=other)):
        # One frame shows nothing of what a measurement or a memory does.
        passes = node["category"] == "time" or any(p["type"] == "number" for p in node["outputs"])
        same_size = result.shape == image.shape
        if node["params"] and not node.get("example"):
            faults.append(f"{node['name']} has parameters but no @example")
        elif not np.isfinite(result).all():
            faults.append(f"{call} gives values that are not finite")
        elif not passes and same_size and np.abs(result - image).max() < STEP_8:
            faults.append(f"{call} changes nothing")
    assert not faults, "\n".join(faults)
