"""Leave-one-person-out accuracy of MMSP-TPMM with scikit-learn, from vectors that `egolens extract` wrote.

LinearSVC is LIBLINEAR without the cost of its text format. The folds run on all cores.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.svm import LinearSVC


def tpmm(samples: NDArray[np.float32]) -> NDArray[np.float64]:
    half = len(samples) // 2
    parts = [samples.max(0), samples[: max(half, 1)].mean(0), samples[half:].mean(0)]
    pooled: NDArray[np.float64] = np.concatenate(parts, dtype=np.float64)
    return pooled / np.linalg.norm(pooled)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="path, label, start, end and person, in whole seconds")
    parser.add_argument("vectors", type=Path, help="the folder of .npy files, one row a second")
    args = parser.parse_args()

    with args.table.open(newline="") as table:
        rows = list(csv.DictReader(table))
    videos = {path: np.load(args.vectors / f"{Path(path).stem}.npy") for path in {row["path"] for row in rows}}
    clips = np.stack([tpmm(videos[row["path"]][int(row["start"]) : int(row["end"])]) for row in rows])
    labels = np.array([row["label"] for row in rows])
    # LIBLINEAR's own stopping tolerance; scikit-learn's default is a thousand times tighter.
    svm = LinearSVC(C=1, dual=True, fit_intercept=False, tol=0.1)
    people = [row["person"] for row in rows]
    answers = cross_val_predict(svm, clips, labels, groups=people, cv=LeaveOneGroupOut(), n_jobs=-1)
    print(f"{np.mean(answers == labels):.3f}")


if __name__ == "__main__":
    main()
