"""Prints scikit-learn's accuracy and time on the rows that the tests generate.

With no argument it uses the size of TestAccuracyIsScikitLearns; with `large`, that of BenchmarkTrain.
"""

import sys
import time

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier


def noise(keys: NDArray[np.uint64]) -> NDArray[np.float32]:
    """SplitMix64's mixing, scaled to lie between -1 and 1."""
    z = keys * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return (z >> np.uint64(40)).astype(np.float32) / 2**23 - 1


def generate(rows: int, columns: int, classes: int) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    values = noise(np.arange((classes + rows) * columns, dtype=np.uint64)).reshape(-1, columns)
    labels = np.arange(rows) % classes
    return np.maximum(values[labels] / 8 + values[classes:] - 0.5, 0), labels


train, columns, classes = (14_000, 4096, 21) if sys.argv[1:] == ["large"] else (600, 256, 5)
x, y = generate(train + 2000, columns, classes)
started = time.perf_counter()
forest = RandomForestClassifier(500, n_jobs=-1, random_state=1).fit(x[:train], y[:train])
print(f"{time.perf_counter() - started:.1f} s, accuracy {forest.score(x[train:], y[train:]):.3f}")
