"""Times VGG16 MMSP in tuned PyTorch, bytes in and MMSP out, and prints the milliseconds a picture.

network.py DEVICE BATCH
"""

import sys
import time

import numpy as np
import timm
import torch
from extract import mmsp
from pictures import MODELS, SIDE

SECONDS = 3


def main() -> None:
    device, batch = sys.argv[1], int(sys.argv[2])
    torch.backends.cudnn.benchmark = True
    model = timm.create_model(MODELS["vgg16"], pretrained=True).eval().to(device, memory_format=torch.channels_last)
    pictures = list(np.random.default_rng(0).integers(0, 256, (batch, SIDE, SIDE, 3), np.uint8))
    for _ in range(3):  # the first runs choose the algorithms
        mmsp(model, pictures, device, tuned=True)
    started, runs = time.perf_counter(), 0
    while time.perf_counter() - started < SECONDS:
        mmsp(model, pictures, device, tuned=True)
        runs += 1
    print(f"{(time.perf_counter() - started) * 1000 / (runs * batch):.4f} ms/picture")


if __name__ == "__main__":
    main()
