"""Writes kappa.json: two coders' labels of some days, with scikit-learn's kappas and SciPy's interval."""

import json
import random
from pathlib import Path

import numpy as np
from scipy.stats import bootstrap
from sklearn.metrics import cohen_kappa_score

ACTIVITIES = "abcd"


def day(rng: random.Random) -> tuple[str, str]:
    """Returns each coder's letter for every second. A space is unlabelled."""
    first, second, care = "", "", rng.uniform(0.5, 1)
    for _ in range(8):
        activity, length = rng.choice(ACTIVITIES), rng.randint(1, 12)
        first += activity * length
        second += (activity if rng.random() < care else rng.choice(ACTIVITIES + " ")) * length
    return first, second[1:] + " "


def kappa(days: list[tuple[str, str]], only: str = "") -> float:
    pairs = [pair for first, second in days for pair in zip(first, second, strict=True) if " " not in pair]
    first, second = ([letter == only if only else letter for letter in letters] for letters in zip(*pairs, strict=True))
    return float(cohen_kappa_score(first, second))


def main() -> None:
    rng = random.Random(1)
    days = [day(rng) for _ in range(12)]
    interval = bootstrap(
        (np.arange(len(days)),),
        lambda drawn: kappa([days[i] for i in drawn]),
        vectorized=False,
        method="percentile",
        rng=1,
    ).confidence_interval
    result = {
        "days": days,
        "kappa": kappa(days),
        "interval": list(interval),
        "activities": [kappa(days, a) for a in ACTIVITIES],
    }
    Path(__file__).with_suffix(".json").write_text(json.dumps(result, indent=1) + "\n")


main()
