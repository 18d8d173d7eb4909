"""A picture as a PNG file. It has a pale ground of its own, so it reads on a light or a dark page."""

from contextlib import suppress
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from journal.notes.pictures import Picture
from journal.posts.drawing.layout import drawing_of
from journal.posts.drawing.shapes import LETTER, SIDE_COLOURS, WIDTH, Spot, Stroke, Words

GROUND = "#fbfaf7"
COLOURS = SIDE_COLOURS | {"text": "#1b1a19", "faint": "#cfcac1"}
SCALE = 4
"""It is drawn this large and then halved, which smooths its lines."""
FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "Arial.ttf", "arial.ttf")
"""Those of Linux, macOS and Windows. Pillow's own font has few letters beyond English."""
ANCHORS = {"start": "lm", "middle": "mm", "end": "rm"}


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, LETTER * SCALE * 0.94)
    return ImageFont.load_default(LETTER * SCALE)


def png(picture: Picture) -> bytes:
    height, _, shapes = drawing_of(picture)
    image = Image.new("RGB", (WIDTH * SCALE, round(height) * SCALE), GROUND)
    pen = ImageDraw.Draw(image)
    for shape in shapes:
        match shape:
            case Stroke(points, ink, thickness):
                pen.line(
                    [(x * SCALE, y * SCALE) for x, y in points],
                    COLOURS[ink],
                    round(thickness * SCALE),
                    "curve",
                )
            case Spot((x, y), radius, ink, square, filled):
                box = [SCALE * edge for edge in (x - radius, y - radius, x + radius, y + radius)]
                draw = pen.rectangle if square else pen.ellipse
                draw(box, COLOURS[ink] if filled else None, COLOURS[ink], round(1.4 * SCALE))
            case Words((x, y), text, anchor):
                pen.text((x * SCALE, y * SCALE), text, COLOURS["text"], _font(), ANCHORS[anchor])
    file = BytesIO()
    image.reduce(2).save(file, "PNG")
    return file.getvalue()
