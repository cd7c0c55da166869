"""What the baselines share: reading frames and photos, drawing flow, and writing vectors."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

SIDE = 224
MIN_GAP = 1 / 12  # seconds between the two frames of a pair, at least
FLOW_UNIT = 0.1  # flow is expressed in pixels per this many seconds
FLOW_FLOOR = 2.0  # pixels; below it a still camera's noise would fill the colour range
MODELS = {
    "vgg16": "vgg16.tv_in1k",
    "mobilenetv3": "mobilenetv3_large_100.ra_in1k",
    "efficientnet-b0": "efficientnet_b0.ra_in1k",
}
WHOLE, CENTRE, LOW, HIGH = slice(0, 7), slice(2, 5), slice(0, 4), slice(3, 7)
REGIONS = [(WHOLE, WHOLE), (CENTRE, CENTRE), (LOW, LOW), (LOW, HIGH), (HIGH, LOW), (HIGH, HIGH)]


def colour_wheel() -> np.ndarray:
    """The 55 hues of Baker et al.'s flow coding, as RGB in [0, 1]."""
    hues = []
    for steps, full, ramp, rising in [
        (15, 0, 1, True),
        (6, 1, 0, False),
        (4, 1, 2, True),
        (11, 2, 1, False),
        (13, 2, 0, True),
        (6, 0, 2, False),
    ]:
        for i in range(steps):
            hue = [0, 0, 0]
            hue[full] = 255
            hue[ramp] = 255 * i // steps if rising else 255 - 255 * i // steps
            hues.append(hue)
    return np.array(hues, np.float32) / 255


WHEEL = colour_wheel()


def flow_picture(first: np.ndarray, second: np.ndarray, gap: float) -> np.ndarray:
    a, b = (cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) for frame in (first, second))
    flow = cv2.calcOpticalFlowFarneback(a, b, None, 0.5, 3, 15, 3, 5, 1.2, 0) * (FLOW_UNIT / gap)
    u, v = flow[..., 0], flow[..., 1]
    speed = np.hypot(u, v)
    speed /= max(speed.max(), FLOW_FLOOR)
    position = (np.arctan2(-v, -u) / np.pi + 1) / 2 * 54
    below = np.floor(position).astype(np.intp)
    share = (position - below).astype(np.float32)[..., None]
    hue = (1 - share) * WHEEL[below] + share * WHEEL[(below + 1) % 55]
    return (255 * (1 - speed[..., None] * (1 - hue))).astype(np.uint8)


def square(bgr: np.ndarray) -> np.ndarray:
    shrinking = min(bgr.shape[:2]) >= SIDE
    small = cv2.resize(bgr, (SIDE, SIDE), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)
    return cv2.cvtColor(small, cv2.COLOR_BGR2RGB)


def video_pairs(path: Path, rate: float) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Yields each sample's two frames and the seconds between them. Constant frame rate and rate <= 10 only."""
    video = cv2.VideoCapture(str(path))
    fps = video.get(cv2.CAP_PROP_FPS)
    gap = int(np.ceil(MIN_GAP * fps - 1e-6))
    waiting: dict[int, np.ndarray] = {}
    index = sample = 0
    while video.grab():
        starts = index >= int(sample / rate * fps + 1e-6)
        if starts or index in waiting:
            frame = square(video.retrieve()[1])
            if (first := waiting.pop(index, None)) is not None:
                yield first, frame, gap / fps
            if starts:
                waiting[index + gap] = frame
                sample += 1
        index += 1


def photo(path: Path, tuned: bool) -> np.ndarray:
    reduced = tuned and path.stat().st_size > 100_000
    return square(cv2.imread(str(path), cv2.IMREAD_REDUCED_COLOR_4 if reduced else cv2.IMREAD_COLOR))


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--backbone", choices=MODELS, default="vgg16")
    parser.add_argument("--rate", type=float, default=1, help="samples a second")
    return parser


def save_all(inputs: list[Path], out: Path, vectors_of: Callable[[Path], np.ndarray]) -> None:
    """Writes each input's vectors, and prints how long that took."""
    stems = Counter(path.stem for path in inputs)
    started, samples = time.perf_counter(), 0
    for path in inputs:
        vectors = vectors_of(path)
        folder = out / path.parent.name if stems[path.stem] > 1 else out
        folder.mkdir(parents=True, exist_ok=True)
        np.save(folder / f"{path.stem}.npy", vectors)
        samples += len(vectors)
    print(json.dumps({"samples": samples, "seconds_after_loading": round(time.perf_counter() - started, 2)}))
