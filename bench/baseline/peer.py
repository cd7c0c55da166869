"""The vectors of extract.py from the fastest script that we could write in Python.

It imports no PyTorch. ONNX Runtime runs a network that export.py has made, a picture on each core,
while another thread decodes.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from pictures import arguments, flow_picture, photo, save_all, video_pairs


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--networks", type=Path, required=True, help="the folder that export.py wrote")
    args = parser.parse_args()

    cv2.setNumThreads(1)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(args.networks / f"{args.backbone}.onnx", options)

    def mmsp(picture: np.ndarray) -> np.ndarray:
        return session.run(None, {"pictures": picture[None]})[0][0]

    def both(pair: tuple[np.ndarray, np.ndarray, float]) -> np.ndarray:
        return np.concatenate([mmsp(pair[0]), mmsp(flow_picture(*pair))])

    def vectors_of(path: Path) -> np.ndarray:
        if path.is_dir():
            return np.stack(list(cores.map(lambda file: mmsp(photo(file, tuned=True)), sorted(path.glob("*.jpg")))))
        return np.stack(list(cores.map(both, video_pairs(path, args.rate))))

    with ThreadPoolExecutor(os.cpu_count()) as cores:
        save_all(args.inputs, args.out, vectors_of)


if __name__ == "__main__":
    main()
