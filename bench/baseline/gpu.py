"""Milliseconds a picture for VGG16 MMSP in PyTorch on an NVIDIA GPU: float16, channels last, bytes in, MMSP out."""

import time

import numpy as np
import timm
import torch
from extract import MODELS, SIDE, mmsp

SECONDS = 3


def main() -> None:
    torch.backends.cudnn.benchmark = True
    model = timm.create_model(MODELS["vgg16"], pretrained=True).eval().to("cuda", memory_format=torch.channels_last)
    random = np.random.default_rng(0)
    for batch in (2, 64):
        pictures = list(random.integers(0, 256, (batch, SIDE, SIDE, 3), np.uint8))
        for _ in range(10):
            mmsp(model, pictures, "cuda", tuned=True)
        started, runs = time.perf_counter(), 0
        while time.perf_counter() - started < SECONDS:
            mmsp(model, pictures, "cuda", tuned=True)
            runs += 1
        print(f"batch {batch}: {(time.perf_counter() - started) * 1000 / (runs * batch):.3f} ms a picture")


if __name__ == "__main__":
    main()
