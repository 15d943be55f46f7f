"""The text on a picture of a page, by RapidOCR, which is an extra."""

import functools
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

SIDE = 1800  # pixels along a page, some 150 dpi
_SIDE_TO_FIND_LINES = 896
_MOST_LENGTH = 550  # of all that is read, in heights of a line: some 1,400 characters, which bounds the time
_LEAST_CONFIDENCE = 0.7
_SAMPLES = 12

Pixels = NDArray[np.uint8]
Boxes = NDArray[np.float32]  # (boxes, corners clockwise from the top left, x and y)


def recognize(picture: Image.Image) -> str:
    """From the top down, a line for each line, whichever way up the page lies."""
    page = np.ascontiguousarray(np.asarray(picture.convert("RGB"))[:, :, ::-1])
    boxes = (
        _engine()(page, use_det=True, use_cls=False, use_rec=False).boxes if min(picture.size) >= 64 else None
    )
    if boxes is None:
        return ""
    boxes = np.asarray(boxes, np.float32)
    if _lengths(boxes).sum() < (1 / _lengths(boxes)).sum():
        page, boxes = _turned(page, boxes)
    if _is_upside_down(page, boxes):
        page, boxes = _turned(*_turned(page, boxes))
    texts, length = [], 0.0
    for line in _lines(boxes):
        line = line[length + np.cumsum(_lengths(line)) <= _MOST_LENGTH]
        if not len(line):
            break
        length += np.maximum(_lengths(line), 4).sum()  # a short word takes no less time than this
        found = _engine().recognize_txt(_engine().crop_text_regions(page, line))
        sure = (
            text for text, score in zip(found.txts, found.scores, strict=True) if score >= _LEAST_CONFIDENCE
        )
        texts.append(" ".join(sure))
    return "\n".join(texts)


@functools.cache
def _engine() -> Any:
    # onnxruntime's official builds report usage to Microsoft unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import rapidocr

    models = Path(rapidocr.__file__).with_name("models")  # given a path, it never downloads
    return rapidocr.RapidOCR(
        params={
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # each core has a worker of its own
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Det.limit_type": "max",
            "Det.limit_side_len": _SIDE_TO_FIND_LINES,
            "Cls.model_path": str(models / "ch_ppocr_mobile_v2.0_cls_mobile.onnx"),
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
            "Rec.rec_img_shape": [3, 48, 160],
        }
    )


def _heights(boxes: Boxes) -> NDArray[np.float32]:
    heights: NDArray[np.float32] = np.maximum(np.linalg.norm(boxes[:, 3] - boxes[:, 0], axis=1), 1)
    return heights


def _lengths(boxes: Boxes) -> NDArray[np.float32]:
    """Each in its own heights."""
    widths: NDArray[np.float32] = np.maximum(np.linalg.norm(boxes[:, 1] - boxes[:, 0], axis=1), 1)
    return widths / _heights(boxes)


def _turned(page: Pixels, boxes: Boxes) -> tuple[Pixels, Boxes]:
    """A quarter turn to the left."""
    corners = np.stack([boxes[..., 1], page.shape[1] - 1 - boxes[..., 0]], axis=-1)
    return np.ascontiguousarray(np.rot90(page)), np.roll(corners, -1, axis=1)


def _is_upside_down(page: Pixels, boxes: Boxes) -> bool:
    """By a vote of the longest lines. The model takes four heights of each, and would squeeze more."""
    lines = _engine().crop_text_regions(page, boxes[np.argsort(-_lengths(boxes))[:_SAMPLES]])
    _, votes = _engine().cls_and_rotate([line[:, : 5 * len(line)] for line in lines])
    return bool(sum(score if label == "180" else -score for label, score in votes.cls_res) > 0)


def _lines(boxes: Boxes) -> list[Boxes]:
    """The boxes that are level with each other, left to right, on a page that may lie askew."""
    across, down = (boxes[:, 1] - boxes[:, 0]).sum(0)
    middles, heights = boxes.mean(1), _heights(boxes)
    levels = middles[:, 1] - middles[:, 0] * down / max(across, 1)
    lines: list[list[int]] = []
    for index in np.argsort(levels).tolist():
        first = lines[-1][0] if lines else None
        if first is not None and levels[index] - levels[first] < min(heights[index], heights[first]) / 2:
            lines[-1].append(index)
        else:
            lines.append([index])
    return [boxes[sorted(line, key=lambda index: middles[index, 0])] for line in lines]
