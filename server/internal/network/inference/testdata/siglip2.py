"""Writes siglip2.json, with transformers: the tokens of some phrases, and whole vectors of them and of drawn pictures.

Run it in this folder. Its argument, if it has one, is a folder with the publisher's files.
"""

import json
import sys
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

SOURCE = sys.argv[1] if len(sys.argv) > 1 else "google/siglip2-base-patch16-224"
REVISION = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"

# The text tower is compared on these. The tokenizer is compared on the others too.
EMBEDDED = ["TV", "a first-person photo of washing up at the sink.", "Crème brûlée à l'œuf", "皿を洗う 🍳"]
TOKENISED = [
    "Größe, niño, Ångström, Łódź, Tiếng Việt",
    "cafe\u0301",
    "İSTANBUL ΟΔΟΣ Москва",
    "在厨房里做饭",
    "설거지하기",
    "غسل الأطباق बर्तन धोना ล้างจาน",
    "🚶\u200d♀\ufe0f 👍🏽 🇯🇵 🫠 𓀀",
    "  two  spaces,\ta tab\nand a line ",
    "12:30 on 2024-06-23, <b>bold</b> & 100%",
    "─" * 40 + "\u00a0" * 40 + "…" * 40 + " " * 70 + "x",
    "walking the dog " * 30,
]


def pictures() -> Tensor:
    """The test picture, and a pale disc above a dark floor, which like a photo has plain regions."""
    y, x = torch.meshgrid(torch.arange(224), torch.arange(224), indexing="ij")
    test = torch.stack([(x * x + y * y) // 64, x + 2 * y, (x // 28 + y // 20) % 2 * 160 + x * y // 600]) % 256
    scene = torch.stack([90 + y // 2, 140 + y // 3, 230 + 0 * y])
    scene[:, y > 150] = 40
    scene[:, (x - 150) ** 2 + (y - 60) ** 2 < 900] = 250
    return torch.stack([test, scene]) / 127.5 - 1


def rounded(vector: Tensor) -> list[float]:
    return [round(value, 5) for value in nn.functional.normalize(vector, dim=0).tolist()]


def main() -> None:
    model = AutoModel.from_pretrained(SOURCE, revision=REVISION).eval()
    tokenizer = AutoTokenizer.from_pretrained(SOURCE, revision=REVISION)
    rows: list[dict[str, object]] = []
    for name, vector in zip(["test", "scene"], model.vision_model(pictures()).pooler_output, strict=True):
        rows.append({"picture": name, "vector": rounded(vector)})
    for phrase in EMBEDDED + TOKENISED:
        tokens = tokenizer(phrase.lower(), padding="max_length", max_length=64, truncation=True)["input_ids"]
        rows.append({"phrase": phrase, "tokens": tokens})
        if phrase in EMBEDDED:
            rows[-1]["vector"] = rounded(model.text_model(torch.tensor([tokens])).pooler_output[0])
    lines = [json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows]
    Path("siglip2.json").write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


with torch.no_grad():
    main()
