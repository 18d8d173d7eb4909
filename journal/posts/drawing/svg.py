"""A picture as SVG for a web page, from which it takes its font and the colour of its words."""

from html import escape

from journal.notes.pictures import Picture
from journal.posts.drawing.layout import drawing_of
from journal.posts.drawing.shapes import LETTER, SIDE_COLOURS, WIDTH, Ink, Shape, Spot, Stroke, Words


def svg(picture: Picture) -> str:
    height, alt, shapes = drawing_of(picture)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(alt)}" '
        f'viewBox="0 0 {WIDTH} {height:.0f}" font-family="sans-serif" font-size="{LETTER}" fill="currentColor" '
        'style="display:block;width:100%;max-width:480px;margin:1em auto">'
        f"<title>{escape(alt)}</title>{''.join(map(_element, shapes))}</svg>"
    )


def _colour(ink: Ink) -> str:
    return SIDE_COLOURS.get(ink, "currentColor")


def _element(shape: Shape) -> str:
    match shape:
        case Stroke(points, ink, thickness):
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            faint = ' opacity=".25"' if ink == "faint" else ""
            return f'<polyline points="{path}" fill="none" stroke="{_colour(ink)}" stroke-width="{thickness}"{faint}/>'
        case Spot((x, y), radius, ink, square, filled):
            paint = (
                f'fill="{_colour(ink)}"'
                if filled
                else f'fill="none" stroke="{_colour(ink)}" stroke-width="1.4"'
            )
            box = f'x="{x - radius:.1f}" y="{y - radius:.1f}" width="{2 * radius}" height="{2 * radius}"'
            return f'<rect {box} rx="{0 if square else radius}" {paint}/>'
        case Words((x, y), text, anchor):
            return f'<text x="{x:.1f}" y="{y + LETTER / 3:.1f}" text-anchor="{anchor}">{escape(text)}</text>'
