"""Whether a picture looks like a page of print. Few photos are decoded for this, and none in full."""

import warnings
from io import BytesIO
from typing import BinaryIO

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageOps

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "AVIF")
_MOST_PIXELS = 40_000_000  # that are decoded: A4 at 600 dpi
_SHORTEST_SIDE, _LONGEST_SIDE = 300, 600  # the least that can be read
_SCREEN_SIDES = {720, 750, 768, 800, 828, 900, 1050, 1080, 1125, 1170, 1179, 1200, 1206, 1242, 1284, 1290}
_SCREEN_SIDES |= {1320, 1440, 1600, 1800, 2160}
_SIDE, _TILE = 480, 16
_FEW_TILES, _MANY_TILES = 8, 40  # of print: two lines, and a paragraph


def looks_like_a_page(file: BinaryIO, thumbnail: bytes, *, from_a_camera: bool) -> bool:
    """`thumbnail` is the small copy that a camera embeds, if there is one."""
    try:
        if thumbnail and not _has_paper(Image.open(BytesIO(thumbnail), formats=["JPEG"])):
            return False
        picture = _open(file)
        short, long = sorted(picture.size)
        is_a_screen = not from_a_camera and short in _SCREEN_SIDES and 1.59 <= long / short <= 2.4
        if short < _SHORTEST_SIDE or long < _LONGEST_SIDE or is_a_screen:
            return False
        small = _shrunk(picture, _SIDE, Image.Resampling.BOX)
        return _has_paper(small) and _has_print(small)
    except Exception:  # the picture's tags and date still count
        return False


def page_picture(file: BinaryIO, side: int) -> Image.Image:
    """Upright as far as the camera knew, and at most `side` pixels long."""
    return _shrunk(_open(file), side, Image.Resampling.BICUBIC)


def _open(file: BinaryIO) -> Image.Image:
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        return Image.open(file, formats=_FORMATS)


def _shrunk(picture: Image.Image, side: int, resample: Image.Resampling) -> Image.Image:
    scale = side / max(picture.size)
    picture.draft("RGB", (max(int(picture.width * scale), 1), max(int(picture.height * scale), 1)))
    if picture.width * picture.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I;16"):
        picture = picture.point(lambda value: value / 256)
    if picture.mode not in ("L", "RGB"):
        picture = picture.convert(
            "RGBA" if picture.has_transparency_data else "L" if picture.mode == "1" else "RGB"
        )
    picture.thumbnail((side, side), resample)
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return picture.convert("RGB")


def _has_paper(picture: Image.Image) -> bool:
    """A good part of the middle is bright and pale, allowing for lamplight."""
    pixels = np.asarray(picture.convert("RGB").resize((32, 32), Image.Resampling.BOX), np.float32)[4:-4, 4:-4]
    high, low = pixels.max(2), pixels.min(2)
    return bool(np.mean((high > 110) & (low > 0.65 * high)) > 0.3)


def _has_print(picture: Image.Image) -> bool:
    """Thin dark strokes on an even ground, with nothing around them but more of that and blank paper."""
    grey = np.asarray(picture.convert("L"))
    rows, columns = (length // _TILE for length in grey.shape)
    if min(rows, columns) < 3:
        return False
    tiles = grey[: rows * _TILE, : columns * _TILE].reshape(rows, _TILE, columns, _TILE).swapaxes(1, 2)
    ranked = np.sort(tiles.reshape(rows, columns, -1), kind="stable")
    darkest, ground, brightest = (
        ranked[..., int(_TILE**2 * share)].astype(np.float32) for share in (0.01, 0.7, 0.95)
    )
    contrast = ground - darkest
    is_paper = (ground > 110) & (brightest - ground < 0.15 * contrast + 5)
    if is_paper.sum() < _FEW_TILES:
        return False
    ink = tiles < (ground - contrast / 2)[..., None, None]
    edges = np.diff(ink, axis=2).sum((2, 3)) + np.diff(ink, axis=3).sum((2, 3))
    has_strokes = (contrast > 0.15 * ground) & (edges > np.maximum(0.8 * ink.sum((2, 3)), 24))
    is_even = np.ptp(sliding_window_view(ground, (3, 3)), axis=(2, 3)) < 20
    is_amid_paper = is_even & sliding_window_view(is_paper, (3, 3)).all((2, 3))
    n_printed = (is_amid_paper & has_strokes[1:-1, 1:-1]).sum()
    return bool(n_printed >= np.clip(has_strokes.sum() / 2, _FEW_TILES, _MANY_TILES))  # grass has strokes too
