"""Writes expected.json: a small network after one and after four of PyTorch's steps. Run it in this folder."""

import json
from pathlib import Path

import torch
from torch import Tensor, nn

EXAMPLES, INPUTS, HIDDEN, CLASSES = 6, 7, 5, 3
BATCHES = [[0, 1, 2, 3], [4, 5], [5, 2, 0, 4], [1, 3]]


def wave(seed: int, *shape: int) -> Tensor:
    index = torch.arange(torch.Size(shape).numel(), dtype=torch.float64)
    return torch.sin(seed + index * index).view(shape)


def layer(seed: int, inputs: int, outputs: int) -> nn.Linear:
    linear = nn.Linear(inputs, outputs)
    linear.weight.data, linear.bias.data = wave(seed, outputs, inputs), wave(seed + 1, outputs)
    return linear


def train(batches: list[list[int]], last_only: bool) -> dict[str, list[float]]:
    x, labels = 2 * wave(0, EXAMPLES, INPUTS).abs(), torch.arange(EXAMPLES) % CLASSES
    fc6, fc7, last = layer(1, INPUTS, HIDDEN), layer(3, HIDDEN, HIDDEN), layer(5, HIDDEN, CLASSES)
    trained = nn.ModuleList([last] if last_only else [fc6, fc7, last])
    optimiser = torch.optim.SGD(trained.parameters(), lr=1e-3, momentum=0.9)
    asked = 0

    def dropout(values: Tensor) -> Tensor:
        """Silences every third activation that it is asked about."""
        nonlocal asked
        kept = (asked + torch.arange(values.numel())).view(values.shape) % 3 != 0
        asked += values.numel()
        return 2 * values * kept

    for batch in batches:
        h6 = fc6(x[batch]).relu()
        h7 = fc7(h6 if last_only else dropout(h6)).relu()
        optimiser.zero_grad()
        nn.functional.cross_entropy(last(dropout(h7)), labels[batch]).backward()
        optimiser.step()

    h6 = fc6(x).relu()
    results = {"fc6": h6, "fc7Weights": fc7.weight, "lastWeights": last.weight, "lastBias": last.bias}
    results["prob"] = last(fc7(h6).relu()).softmax(1)
    return {name: [round(value, 8) for value in values.flatten().tolist()] for name, values in results.items()}


cases = {"one step": train(BATCHES[:1], False), "four steps": train(BATCHES, False), "last only": train(BATCHES, True)}
Path("expected.json").write_text(json.dumps(cases) + "\n")
