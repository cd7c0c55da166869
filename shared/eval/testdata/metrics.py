"""Writes metrics.json: made-up answers, and what scikit-learn and SciPy make of them."""

import json
from pathlib import Path

import numpy as np
from scipy.stats import binomtest
from sklearn import metrics


def main() -> None:
    random = np.random.default_rng(1)
    # Activity g is never the answer, and h is never the label.
    names = np.array(list("abcdefgh"))
    labels = random.choice(7, 60, p=[0.3, 0.2, 0.2, 0.1, 0.1, 0.05, 0.05])
    scores = random.normal(size=(60, 8)) + 1.2 * np.eye(8)[labels]
    scores[:, 6] -= 9
    ranked = names[np.argsort(-scores)]
    truth, answers = names[labels], ranked[:, 0]
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(truth, answers, zero_division=0)
    macro = metrics.precision_recall_fscore_support(truth, answers, average="macro", zero_division=0)
    interval = binomtest(int((truth == answers).sum()), 60).proportion_ci(method="wilson")
    expected = {
        "labels": "".join(truth),
        "top": ["".join(row[:5]) for row in ranked],
        "accuracy": metrics.accuracy_score(truth, answers),
        "topFive": metrics.top_k_accuracy_score(labels, scores, k=5, labels=range(8)),
        "interval": list(interval),
        "macro": macro[:3],
        "activities": np.stack([precision, recall, f1], 1).tolist(),
        "confusion": metrics.confusion_matrix(truth, answers).tolist(),
    }
    Path(__file__).with_suffix(".json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
