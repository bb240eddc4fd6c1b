"""Every node in the library runs, with the arguments of its @example."""

import json

import numpy as np
from harness import STEP_8, Runner, noise


def make_call(node, arguments):
    wires = [port["name"] for port in node["inputs"] if not port["optional"]]
    wired = [f"{wire}={'other' if index else 'image'}" for index, wire in enumerate(wires)]
    return f"{node['name']}({', '.join(wired + ([arguments] if arguments else []))})"


def test_every_example(pixweld, tmp_path):
    nodes = json.loads(pixweld("nodes", "--json").stdout)
    nodes = [node for node in nodes if node["kind"] not in ("input", "output")]
    assert nodes
    image, other = (noise(65, 37, alpha=True, seed=seed) for seed in (1, 2))
    runner = Runner(pixweld, tmp_path)

    faults = []
    for node in nodes:
        call = make_call(node, node.get("example"))
        (result,) = runner.render([call], image=image, other=other)
        measures = any(port["type"] == "number" for port in node["outputs"])
        same_size = result.shape == image.shape
        if node["params"] and not node.get("example"):
            faults.append(f"{node['name']} has parameters but no @example")
        elif not np.isfinite(result).all():
            faults.append(f"{call} gives values that are not finite")
        elif not measures and same_size and np.abs(result - image).max() < STEP_8:
            faults.append(f"{call} changes nothing")
    assert not faults, "\n".join(faults)
