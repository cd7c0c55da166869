"""Writes the test card in the formats that Go cannot encode. Needs Pillow and pillow-heif."""

from pathlib import Path

from PIL import Image
from pillow_heif import register_heif_opener

register_heif_opener()
here = Path(__file__).parent
card = Image.new("RGB", (64, 48))
for i, colour in enumerate([(200, 30, 30), (30, 200, 30), (30, 30, 200), (230, 230, 230)]):
    left, top = i % 2 * 32, i // 2 * 24
    card.paste(colour, (left, top, left + 32, top + 24))

card.convert("CMYK").save(here / "cmyk.jpg", quality=95)
card.save(here / "progressive.jpg", quality=95, progressive=True)
card.save(here / "card.webp", lossless=True)
card.save(here / "card.heic", quality=95)
