"""Writes the networks of peer.py, bytes in and MMSP out.

export.py FOLDER VIDEO

VGG16 is in int8, calibrated on the video's frames and flow. The others stay in float32, since int8 ruins their vectors.
"""

import sys
from itertools import islice
from pathlib import Path

import numpy as np
import timm
import torch
from extract import pooled
from onnxruntime import quantization
from pictures import MODELS, SIDE, flow_picture, video_pairs


class Network(torch.nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.model = timm.create_model(name, pretrained=True)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        mean, std = (torch.tensor(self.model.pretrained_cfg[key]) for key in ("mean", "std"))
        return pooled(self.model.forward_features(((pictures.float() / 255 - mean) / std).permute(0, 3, 1, 2)))


class Samples(quantization.CalibrationDataReader):
    def __init__(self, video: Path) -> None:
        self.pictures = (p for pair in islice(video_pairs(video, 1), 8) for p in (pair[0], flow_picture(*pair)))

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(({"pictures": picture[None]} for picture in self.pictures), None)


def main() -> None:
    folder, video = map(Path, sys.argv[1:])
    folder.mkdir(parents=True)
    blank = torch.zeros((1, SIDE, SIDE, 3), dtype=torch.uint8)
    for backbone, name in MODELS.items():
        file = folder / f"{backbone}.onnx"
        torch.onnx.export(Network(name).eval(), (blank,), file, input_names=["pictures"], dynamo=False)
    quantization.quantize_static(
        folder / "vgg16.onnx",
        folder / "vgg16.onnx",
        Samples(video),
        op_types_to_quantize=["Conv", "Relu", "MaxPool"],
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        reduce_range=not torch.cpu._is_vnni_supported(),  # without VNNI, 8-bit products saturate
    )


if __name__ == "__main__":
    main()
