"""Times SigLIP 2's towers in transformers, in float32, and keeps their inputs and vectors for a comparison.

words.py FOLDER PHOTO...

It writes FOLDER/pictures (bytes), and FOLDER/words.json with the phrases, all vectors and the milliseconds.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

SOURCE, REVISION = "google/siglip2-base-patch16-224", "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
SIDE, TOKENS = 224, 64
PHRASES = [
    "tv",
    "washing up at the sink",
    "a first-person photo of walking along a street.",
    "a photo of a person slicing vegetables on a chopping board.",
    "einkaufen im supermarkt",
    "préparer le café",
    "在厨房里做饭",
    "🚲",
]


def timed(tower: Callable[[Tensor], Tensor], inputs: Tensor, batch: int) -> tuple[Tensor, float]:
    """Returns the vectors, and the milliseconds that each took."""
    tower(inputs[:batch])  # the first run chooses the algorithms
    started = time.perf_counter()
    vectors = torch.cat([tower(part) for part in inputs.split(batch)])
    return vectors, (time.perf_counter() - started) * 1000 / len(inputs)


def main() -> None:
    folder, photos = Path(sys.argv[1]), sys.argv[2:]
    model = AutoModel.from_pretrained(SOURCE, revision=REVISION, dtype=torch.float32).eval()
    tokenizer = AutoTokenizer.from_pretrained(SOURCE, revision=REVISION)
    pictures = np.stack(
        [cv2.resize(cv2.imread(p), (SIDE, SIDE), interpolation=cv2.INTER_AREA)[..., ::-1] for p in photos]
    )
    (folder / "pictures").write_bytes(pictures.tobytes())
    pixels = torch.from_numpy(pictures).permute(0, 3, 1, 2) / 127.5 - 1
    tokens = tokenizer(PHRASES, padding="max_length", max_length=TOKENS, return_tensors="pt")["input_ids"]

    vectors, batched = timed(lambda x: model.vision_model(x).pooler_output, pixels, 8)
    _, alone = timed(lambda x: model.vision_model(x).pooler_output, pixels[:16], 1)
    phrase_vectors, phrase = timed(lambda x: model.text_model(x).pooler_output, tokens, 1)
    result = {
        "phrases": PHRASES,
        "phraseVectors": phrase_vectors.tolist(),
        "pictureVectors": vectors.tolist(),
        "many": min(batched, alone),
        "alone": alone,
        "phrase": phrase,
    }
    (folder / "words.json").write_text(json.dumps(result))


if __name__ == "__main__":
    with torch.inference_mode():
        main()
