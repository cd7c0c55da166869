"""Writes expected.json and two small ONNX files, with timm, transformers and PyTorch.

Run it in this folder. Each entry holds evenly spaced values of one layer's vector
for the picture that testPicture draws.
"""

import json
from collections.abc import Callable
from pathlib import Path

import timm
import torch
from torch import Tensor, nn
from transformers import AutoModel

KEPT = 256
y, x = torch.meshgrid(torch.arange(224), torch.arange(224), indexing="ij")
COLOURS = [(x * x + y * y) // 64, x + 2 * y, (x // 28 + y // 20) % 2 * 160 + x * y // 600]
PICTURE = (torch.stack(COLOURS)[None] % 256).float()


def per_colour(*values: float) -> Tensor:
    return torch.tensor(values).view(1, 3, 1, 1)


IMAGENET = (PICTURE / 255 - per_colour(0.485, 0.456, 0.406)) / per_colour(0.229, 0.224, 0.225)
expected: dict[str, list[float]] = {}


def keep(name: str, vector: Tensor) -> None:
    flat = vector.flatten()
    expected[name] = [float(f"{value:.4g}") for value in flat[:: len(flat) // KEPT | 1]]


def mmsp(grid: Tensor) -> Tensor:
    def span(first: int, end: int) -> slice:
        return slice(round(first * grid.shape[2] / 7), round(end * grid.shape[2] / 7))

    whole, centre, low, high = span(0, 7), span(2, 5), span(0, 4), span(3, 7)
    regions = [(whole, whole), (centre, centre), (low, low), (low, high), (high, low), (high, high)]
    cells = [grid[:, :, rows, columns] for rows, columns in regions]
    return torch.cat([c.mean((2, 3)) for c in cells] + [c.amax((2, 3)) for c in cells], 1)


def published() -> None:
    grids: dict[str, Tensor] = {}
    for name, model in [
        ("mobilenetv3", "mobilenetv3_large_100.ra_in1k"),
        ("efficientnet-b0", "efficientnet_b0.ra_in1k"),
    ]:
        grids[name] = timm.create_model(model, pretrained=True).eval().forward_features(IMAGENET)
        keep(f"{name} mmsp", mmsp(grids[name]))

    tokens = AutoModel.from_pretrained("facebook/dinov2-small").eval()(IMAGENET).last_hidden_state
    dino = mmsp(tokens[:, 1:].view(1, 16, 16, 384).permute(0, 3, 1, 2))
    keep("dinov2-small mmsp", dino)
    centred = (dino.view(12, 384) - dino.view(12, 384).mean(1, keepdim=True)).view(1, -1)
    pair = [nn.functional.normalize(part) for part in (grids["efficientnet-b0"].mean((2, 3)), centred)]
    keep("efficientnet-b0+dinov2-small mean+mmsp", torch.cat(pair, 1))

    vgg = timm.create_model("vgg16.tv_in1k", pretrained=True).eval()
    grid = vgg.forward_features(IMAGENET)
    fc7 = nn.functional.normalize(vgg.pre_logits(grid).flatten(1))
    keep("vgg16 mmsp", mmsp(grid))
    keep("vgg16 mean", grid.mean((2, 3)))
    keep("vgg16 pool5", grid)
    keep("vgg16 fc6", vgg.pre_logits.fc1(grid).relu())
    keep("vgg16 fc7", fc7)
    keep("vgg16 mmsp+fc7", torch.cat([mmsp(grid), fc7], 1))


class Inception(nn.Module):
    """GoogLeNet's block, two channels to a branch."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        wide = [nn.Sequential(nn.Conv2d(channels, 2, 1), nn.ReLU(), nn.Conv2d(2, 2, k, padding=k // 2)) for k in (3, 5)]
        pooled = nn.Sequential(nn.MaxPool2d(3, 1, 1), nn.Conv2d(channels, 2, 1))
        self.branches = nn.ModuleList([nn.Conv2d(channels, 2, 1), *wide, pooled])

    def forward(self, grid: Tensor) -> Tensor:
        return torch.cat([branch(grid).relu() for branch in self.branches], 1)


def conv(inputs: int, outputs: int, kernel: int, stride: int = 1, groups: int = 1) -> nn.Module:
    padding = 0 if kernel == 11 else kernel // 2
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, padding, groups=groups), nn.ReLU())


def export(name: str, layers: list[nn.Module], picture: Tensor, opset: int) -> Callable[[int], Tensor]:
    """Returns the function from a number of layers to what they give."""
    network = nn.Sequential(*layers).eval()
    for module in network.modules():
        if isinstance(module, nn.Conv2d | nn.Linear):
            nn.init.kaiming_normal_(module.weight)
    torch.onnx.export(network, (picture,), f"{name}.onnx", opset_version=opset, dynamo=False)
    return lambda count: network[:count](picture)


def narrow_copies() -> None:
    """AlexNet as Caffe runs it (227 pixels, blue first, 0 to 255) and GoogLeNet, with random weights."""
    torch.manual_seed(1)
    large = nn.functional.interpolate(PICTURE, size=227, mode="bilinear")
    pool = nn.MaxPool2d(3, 2)
    features = [conv(3, 4, 11, 4), pool, conv(4, 8, 5, groups=2), nn.MaxPool2d(3, 2), conv(8, 8, 3)]
    features += [conv(8, 8, 3, groups=2), conv(8, 4, 3, groups=2), nn.MaxPool2d(3, 2)]
    dense = [nn.Flatten(), nn.Linear(144, 16), nn.ReLU(), nn.Linear(16, 16), nn.ReLU(), nn.Linear(16, 5), nn.Softmax(1)]
    alexnet = export("alexnet", features + dense, (large - per_colour(127.5, 102, 51)).flip(1), 9)
    keep("alexnet pool5", alexnet(8))
    keep("alexnet fc6", alexnet(11))

    def halve() -> nn.Module:
        return nn.MaxPool2d(3, 2, ceil_mode=True)

    layers = [
        conv(3, 4, 7, 2),
        halve(),
        conv(4, 8, 3),
        halve(),
        Inception(8),
        halve(),
        Inception(8),
        halve(),
        Inception(8),
    ]
    googlenet = export("googlenet", [*layers, nn.AvgPool2d(7), nn.Flatten(), nn.Linear(8, 5)], IMAGENET, 18)
    keep("googlenet mmsp", mmsp(googlenet(9)))
    keep("googlenet mean", googlenet(10))
    keep("googlenet output", googlenet(12))


with torch.no_grad():
    published()
    narrow_copies()
rows = [f"{json.dumps(name)}: {json.dumps(values, separators=(',', ':'))}" for name, values in expected.items()]
Path("expected.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
