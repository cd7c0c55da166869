#!/usr/bin/env python3
"""Writes liblinear.json: LIBLINEAR's decision values for the rows that svm_test.go makes.

Needs Debian's liblinear-tools. The solver is its default; only the tolerance is tightened.
"""

import json
import subprocess
import tempfile
from pathlib import Path

ROWS, TRAINING, COLUMNS, CLASSES = 66, 60, 21, 3


def row(i: int) -> list[float]:
    return [
        ((i * i * 31 + j * j * 17 + i * j * 7 + i) % 61 + 20 * (j % CLASSES == i % CLASSES)) / 256
        for j in range(COLUMNS)
    ]


def decisions(cost: float, folder: Path) -> list[list[float]]:
    data, model = folder / "data", folder / "model"
    data.write_text(
        "".join(
            f"{i % CLASSES} " + " ".join(f"{j + 1}:{x}" for j, x in enumerate(row(i))) + "\n" for i in range(TRAINING)
        )
    )
    command = ["liblinear-train", "-q", "-c", str(cost), "-e", "0.00001", str(data), str(model)]
    subprocess.run(command, check=True)
    lines = model.read_text().split("\nw\n")[1].splitlines()
    weights = [[float(w) for w in line.split()] for line in lines]
    return [
        [round(sum(x * w[c] for x, w in zip(row(i), weights, strict=True)), 5) for i in range(TRAINING, ROWS)]
        for c in range(CLASSES)
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        cases = [{"c": c, "decisions": decisions(c, Path(folder))} for c in (0.1, 1, 10)]
    Path(__file__).with_suffix(".json").write_text(json.dumps(cases) + "\n")


if __name__ == "__main__":
    main()
