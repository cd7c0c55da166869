#!/usr/bin/env python3
"""MMSP vectors the way a Python user would get them: PyTorch, timm and OpenCV.

It serves twice: as the speed baseline, and as an independent source of expected values.
Each input (a video, or a folder of photos) becomes OUT/<name>.npy, one row a sample:
the appearance MMSP, then for video the motion MMSP. The last line printed is JSON.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import numpy as np
import timm
import torch
from pictures import MODELS, REGIONS, SIDE, arguments, flow_picture, photo, save_all, video_pairs


def has_fast_halves(device: str) -> bool:
    """Whether 16-bit floats are native. A processor that emulates them is far faster in float32."""
    return device != "cpu" or torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


def pooled(grid: torch.Tensor) -> torch.Tensor:
    cells = [grid[:, :, rows, columns] for rows, columns in REGIONS]
    return torch.cat([c.mean((2, 3)) for c in cells] + [c.amax((2, 3)) for c in cells], 1)


@torch.inference_mode()
def mmsp(model: torch.nn.Module, pictures: list[np.ndarray], device: str, tuned: bool) -> np.ndarray:
    mean, std = (torch.tensor(model.pretrained_cfg[key], device=device) for key in ("mean", "std"))
    batch = ((torch.from_numpy(np.stack(pictures)).to(device) / 255 - mean) / std).permute(0, 3, 1, 2)
    with torch.autocast(device, enabled=tuned and has_fast_halves(device)):
        grid = model.forward_features(batch if tuned else batch.contiguous()).float()
    return pooled(grid).cpu().numpy()


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--tuned", action="store_true", help="the fastest floats, channels last, decode in parallel")
    args = parser.parse_args()

    model = timm.create_model(MODELS[args.backbone], pretrained=True).eval().to(args.device)
    if args.tuned:
        model = model.to(memory_format=torch.channels_last)
    size = 64 if args.device == "cuda" else 8
    mmsp(model, [np.zeros((SIDE, SIDE, 3), np.uint8)] * size, args.device, args.tuned)

    def pictures_of(path: Path) -> Iterator[np.ndarray]:
        if path.is_dir():
            yield from (photo(file, args.tuned) for file in sorted(path.glob("*.jpg")))
            return
        for first, second, gap in video_pairs(path, args.rate):
            yield first
            yield flow_picture(first, second, gap)

    def vectors_of(path: Path) -> np.ndarray:
        source = pictures_of(path)

        def read() -> list[np.ndarray]:
            return list(islice(source, size))

        rows, pictures = [], read()
        while pictures:
            ahead = decoder.submit(read) if args.tuned else None
            rows.append(mmsp(model, pictures, args.device, args.tuned))
            pictures = ahead.result() if ahead else read()
        vectors = np.concatenate(rows)
        return vectors if path.is_dir() else vectors.reshape(len(vectors) // 2, -1)

    with ThreadPoolExecutor(1) as decoder:
        save_all(args.inputs, args.out, vectors_of)


if __name__ == "__main__":
    main()
