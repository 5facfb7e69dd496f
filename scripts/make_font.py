"""Makes static/soliterm.woff2 and static/soliterm-bold.woff2.

The letters are JetBrains Mono's. Everything else is drawn here, for a cell that is exactly twice as
tall as it is wide. src/ui/kit/glyphs.rs knows the same code points.

xterm.js clips each row, and paints its cells from left to right. So a piece that covers several
cells is one glyph in each row, in the row's last cell, that reaches back over the others. Each row's
glyph is the whole piece, moved up or down, which is why no seam can show.

On Debian: apt install python3-fonttools python3-brotli fonts-jetbrains-mono
"""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.scaleUpem import scale_upem

BASE = Path("/usr/share/fonts/truetype/jetbrains-mono")
STATIC = Path(__file__).resolve().parent.parent / "static"
LETTERS = "".join(map(chr, range(32, 127)))
SIGNS = "·‹›«»←→↑↓▲▼–"

WIDE, TALL, TOP, BOTTOM = 600, 1200, 960, -240
MIDDLE = (TOP + BOTTOM) // 2
# How far a shape that must meet its neighbour reaches into the next cell.
LAP = 40
LINE = 45
# The columns and rows of each size of piece, in the order of glyphs::piece.
SIZES = [(2, 1), (4, 2), (6, 3), (8, 4), (3, 1), (3, 2)]
# The shapes of pieces are drawn within this radius, and scaled to each size.
UNIT = 2400

PIECES, POINT, CARDS, PIPS, CORNERS = 0xE000, 0xE200, 0xE210, 0xE220, 0xE230
CARD_WIDTHS = (5, 7, 9)

# A point of a contour: x, y, and whether the curve passes through it.
Contour = list[tuple[float, float, bool]]
Colour = tuple[float, float, float, float]
# A shape, its colour or None for the text's, its scale, and where its centre is as a part of the radius.
Layer = tuple[str, Optional[Colour], float, float, float]


def polygon(*points: tuple[float, float]) -> Contour:
    """Clockwise points make a solid, and anticlockwise ones a hole in it."""
    return [(x, y, True) for x, y in points]


def box(left: float, bottom: float, right: float, top: float) -> Contour:
    return polygon((left, bottom), (left, top), (right, top), (right, bottom))


def arc(x: float, y: float, radius: float, start: float, end: float) -> Contour:
    """From one angle to another, in degrees."""
    steps = math.ceil(abs(end - start) / 45)
    half = math.radians(end - start) / steps / 2
    points: Contour = []
    for at in range(2 * steps + 1):
        angle, is_on = math.radians(start) + at * half, at % 2 == 0
        reach = radius if is_on else radius / math.cos(half)
        points.append((x + reach * math.cos(angle), y + reach * math.sin(angle), is_on))
    return points


def circle(x: float, y: float, radius: float) -> Contour:
    return [point for point in arc(x, y, radius, 360, 0) if not point[2]]


def ring(outer: float, inner: float) -> list[Contour]:
    return [circle(0, 0, outer * UNIT), circle(0, 0, inner * UNIT)[::-1]]


def turned(contours: list[Contour], *degrees: float) -> list[Contour]:
    turns = [(math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in degrees]
    return [[(x * c - y * s, x * s + y * c, on) for x, y, on in each] for c, s in turns for each in contours]


def scaled(contours: list[Contour], by: float) -> list[Contour]:
    return [[(x * by, y * by, on) for x, y, on in each] for each in contours]


def suit_shapes() -> dict[str, list[Contour]]:
    """Clubs, spades, diamonds and hearts, within a radius of 1."""
    stem = polygon((-0.36, -1), (-0.08, -0.5), (0, 0.2), (0.08, -0.5), (0.36, -1))
    heart = arc(-0.46, 0.42, 0.49, 218, 20) + arc(0.46, 0.42, 0.49, 160, -38) + polygon((0, -0.98))
    spade = [(-x, 0.14 - 0.88 * y, on) for x, y, on in heart]
    leaves = [circle(0, 0.54, 0.45), circle(-0.51, -0.18, 0.45), circle(0.51, -0.18, 0.45), circle(0, 0.05, 0.3)]
    diamond = polygon((0, 1), (0.8, 0), (0, -1), (-0.8, 0))
    return {"♣": leaves + [stem], "♠": [spade, stem], "♦": [diamond], "♥": [heart]}


def piece_shapes() -> dict[str, list[Contour]]:
    dash = arc(0, 0, UNIT, 64, 26) + arc(0, 0, 0.8 * UNIT, 26, 64)
    corner = polygon((0.42, 1), (1, 1), (1, 0.42), (0.84, 0.42), (0.84, 0.84), (0.42, 0.84))
    return {
        "round": [circle(0, 0, UNIT)],
        "ring": ring(1, 0.86),
        "target": ring(1, 0.7),
        "dashes": turned([dash], *range(0, 360, 60)),
        "cross": turned(scaled([box(-1, -0.17, 1, 0.17)], UNIT), 45, 135),
        "corners": turned(scaled([corner], UNIT), 0, 90, 180, 270),
    }


def white(alpha: float) -> Colour:
    return (1, 1, 1, alpha)


SHADOW: Layer = ("round", (0, 0, 0, 0.3), 0.84, 0.06, -0.09)
BODY: Layer = ("round", None, 0.84, 0, 0)
# In the order of glyphs::Piece: a marble, a disc, a hole and a target.
KINDS: list[list[Layer]] = [
    [SHADOW, BODY, ("round", white(0.13), 0.64, -0.1, 0.12), ("round", white(0.62), 0.16, -0.32, 0.36)],
    [SHADOW, BODY, ("ring", white(0.75), 0.58, 0, 0)],
    [("round", white(0.4), 0.34, 0.02, -0.06), ("round", None, 0.34, 0, 0)],
    [("target", None, 0.62, 0, 0)],
]
# In the order of glyphs::Mark, after none: the last move, a hint, a threat, the cursor and the selection.
MARKS: list[list[Layer]] = [
    [],
    [("round", (1, 0.83, 0.35, 1), 0.26, 0, 0)],
    [("dashes", (0.02, 0.36, 0.16, 1), 1, 0, 0)],
    [("cross", white(1), 0.6, 0, 0)],
    [("corners", (0, 0, 0, 1), 1, 0, 0)],
    [("ring", (0.09, 0.23, 0.59, 1), 1, 0, 0)],
]


@dataclass
class Font:
    glyphs: dict[str, Any] = field(default_factory=lambda: {".notdef": TTGlyphPen(None).glyph()})
    characters: dict[int, str] = field(default_factory=dict)
    layers: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    palette: list[Colour] = field(default_factory=list)

    def add(self, code: Optional[int], glyph: Any) -> str:
        name = f"g{len(self.glyphs)}"
        self.glyphs[name] = glyph
        if code is not None:
            self.characters[code] = name
        return name

    def draw(self, code: Optional[int], contours: list[Contour]) -> str:
        pen = TTGlyphPen(None)
        for contour in contours:
            pen.moveTo((0, 0))
            pen.points[-1:] = [(round(x), round(y)) for x, y, _ in contour]
            pen.types[-1:] = [int(on) for _, _, on in contour]
            pen.endPts.append(len(pen.points) - 1)
        return self.add(code, pen.glyph())

    def place(self, code: Optional[int], shape: str, scale: float, x: float, y: float) -> str:
        pen = TTGlyphPen(self.glyphs)
        pen.addComponent(shape, (scale, 0, 0, scale, round(x), round(y)))
        return self.add(code, pen.glyph())

    def borrow(self, face: str, text: str) -> None:
        source = TTFont(BASE / face)
        outlines, names = source.getGlyphSet(), source.getBestCmap()
        for character in text:
            recording, pen = DecomposingRecordingPen(outlines), TTGlyphPen(None)
            outlines[names[ord(character)]].draw(recording)
            recording.replay(pen)
            self.add(ord(character), pen.glyph())

    def colour(self, colour: Optional[Colour]) -> int:
        if colour is None:
            return 0xFFFF
        if colour not in self.palette:
            self.palette.append(colour)
        return self.palette.index(colour)

    def save(self, file: str, style: str) -> None:
        builder = FontBuilder(TALL, isTTF=True)
        builder.updateHead(created=0, modified=0)
        builder.font.recalcTimestamp = False
        builder.setupGlyphOrder(list(self.glyphs))
        builder.setupCharacterMap(self.characters)
        builder.setupGlyf(self.glyphs)
        builder.setupHorizontalMetrics({name: (WIDE, getattr(it, "xMin", 0)) for name, it in self.glyphs.items()})
        builder.setupHorizontalHeader(ascent=TOP, descent=BOTTOM)
        notice = "Letters: Copyright 2020 The JetBrains Mono Project Authors. SIL Open Font License 1.1"
        builder.setupNameTable({"familyName": "Soliterm", "styleName": style, "copyright": notice}, mac=False)
        builder.setupOS2(sTypoAscender=TOP, sTypoDescender=BOTTOM, usWinAscent=TOP, usWinDescent=-BOTTOM)
        builder.setupPost(keepGlyphNames=False)
        if self.layers:
            builder.setupCOLR(self.layers)
            builder.setupCPAL([self.palette])
        # Coarser units make a smaller file, and are still finer than a phone's pixels.
        scale_upem(builder.font, TALL // 5)
        builder.font.flavor = "woff2"
        builder.save(STATIC / file)
        print(f"{file}: {(STATIC / file).stat().st_size} bytes")


def add_pieces(font: Font) -> None:
    shapes = {name: font.draw(None, contours) for name, contours in piece_shapes().items()}
    rows = [(size, row) for size in SIZES for row in range(size[1])]
    placed: dict[tuple[object, ...], str] = {}

    def layer_glyph(layer: Layer, size: tuple[int, int], row: int) -> tuple[str, int]:
        shape, colour, scale, right, up = layer
        half_width, half_height = size[0] * WIDE / 2, size[1] * TALL / 2
        radius, key = min(half_width, half_height), (shape, scale, right, up, size, row)
        if key not in placed:
            x, y = WIDE - half_width + right * radius, TOP + row * TALL - half_height + up * radius
            placed[key] = font.place(None, shapes[shape], scale * radius / UNIT, x, y)
        return placed[key], font.colour(colour)

    layered = [[layer_glyph(it, *row) for it in kind + mark] for kind in KINDS for mark in MARKS for row in rows]
    for code, layers in enumerate(layered, PIECES):
        font.layers[font.draw(code, [])] = layers
    font.place(ord("●"), shapes["round"], 270 / UNIT, WIDE / 2, MIDDLE)
    font.place(ord("○"), shapes["target"], 270 / UNIT, WIDE / 2, MIDDLE)
    # Text has a square for Blue's disc, which here has a ring on it.
    inside = [circle(WIDE / 2, MIDDLE, 190)[::-1], circle(WIDE / 2, MIDDLE, 110)]
    font.draw(ord("■"), [circle(WIDE / 2, MIDDLE, 270), *inside])


def add_morris_lines(font: Font) -> None:
    """A point two cells wide, and the lines to it, which run along a cell's left edge and its middle."""
    font.draw(POINT, [circle(0, MIDDLE, 0.52 * TALL)])
    font.draw(POINT + 1, [box(-LAP, MIDDLE - 70, WIDE + LAP, MIDDLE + 70)])
    font.draw(POINT + 2, [box(-70, BOTTOM - LAP, 70, TOP + LAP)])


def add_suits(font: Font, has_pips: bool) -> None:
    for at, (character, contours) in enumerate(suit_shapes().items()):
        shape = font.draw(None, scaled(contours, 1000))
        font.place(ord(character), shape, 0.33, WIDE / 2, MIDDLE)
        for row in range(2 if has_pips else 0):
            font.place(PIPS + 2 * at + row, shape, 0.85, -WIDE / 2, BOTTOM + row * TALL)


def add_cards(font: Font) -> None:
    """Each cuts a row of a card out of its rectangle: the top, a middle one or the bottom."""
    side, radius = 45, 300
    for at, cells in enumerate(CARD_WIDTHS):
        left, right = WIDE - cells * WIDE, WIDE
        top, bottom = TOP - side * 1.6, TOP - 3 * TALL + side
        inner = (arc(left + side + radius, top - radius, radius, 180, 90)
                 + arc(right - side - radius, top - radius, radius, 90, 0)
                 + arc(right - side - radius, bottom + radius, radius, 0, -90)
                 + arc(left + side + radius, bottom + radius, radius, 270, 180))
        mask = font.draw(None, [box(left - LAP, TOP - 3 * TALL - LAP, right + LAP, TOP + LAP), inner[::-1]])
        for row in range(3):
            font.place(CARDS + 3 * at + row, mask, 1, 0, row * TALL)
    lattice = [polygon((300, y + 230), (530, y), (300, y - 230), (70, y)) for y in (MIDDLE + 300, MIDDLE - 300)]
    font.draw(ord("░"), lattice)


def add_blocks(font: Font) -> None:
    """Blocks, lines and the rounded corners of a board."""
    left, right, top, bottom, x = -LAP, WIDE + LAP, TOP + LAP, BOTTOM - LAP, WIDE / 2
    for character, low, high in [("█", bottom, top), ("▀", MIDDLE, top), ("▄", bottom, MIDDLE)]:
        font.draw(ord(character), [box(left, low, right, high)])
    corners = [(WIDE, BOTTOM, 180), (0, BOTTOM, 90), (WIDE, TOP, 270), (0, TOP, 0)]
    for code, (pivot_x, pivot_y, angle) in enumerate(corners, CORNERS):
        quarter = arc(pivot_x, pivot_y, WIDE, angle, angle - 90) + polygon((pivot_x, pivot_y))
        font.draw(code, [quarter, box(0, pivot_y - 2 * LAP, WIDE, pivot_y + 2 * LAP)])
    font.draw(ord("─"), [box(left, MIDDLE - LINE, right, MIDDLE + LINE)])
    font.draw(ord("━"), [box(left, MIDDLE - 240, right, MIDDLE + 240)])
    font.draw(ord("│"), [box(x - LINE, bottom, x + LINE, top)])
    for character, (pivot_x, pivot_y, angle) in zip("╭╮╰╯", corners):
        middle = MIDDLE - x if pivot_y == BOTTOM else MIDDLE + x
        bend = arc(pivot_x, middle, x + LINE, angle, angle - 90) + arc(pivot_x, middle, x - LINE, angle - 90, angle)
        start, end = (bottom, middle) if pivot_y == BOTTOM else (middle, top)
        font.draw(ord(character), [bend, box(x - LINE, start, x + LINE, end)])


def add_enter(font: Font) -> None:
    hook = polygon((30, 230), (250, 430), (250, 275), (470, 275), (470, 640), (560, 640), (560, 185), (250, 185),
                   (250, 30))
    font.draw(ord("↵"), [hook])


def add_stars(font: Font) -> None:
    def star(radius: float) -> Contour:
        corners = [(radius * (0.48 if at % 2 else 1), math.radians(36 * at)) for at in range(10)]
        return polygon(*[(WIDE / 2 + r * math.sin(angle), MIDDLE - 30 + r * math.cos(angle)) for r, angle in corners])

    font.draw(ord("★"), [star(335)])
    font.draw(ord("☆"), [star(335), star(220)[::-1]])


def main() -> None:
    regular, bold = Font(), Font()
    regular.borrow("JetBrainsMono-Regular.ttf", LETTERS + SIGNS)
    bold.borrow("JetBrainsMono-Bold.ttf", LETTERS + "›←→↑↓▲▼")
    for add in (add_pieces, add_morris_lines, add_cards, add_blocks):
        add(regular)
    for font in (regular, bold):
        add_suits(font, has_pips=font is regular)
        add_enter(font)
        add_stars(font)
    regular.save("soliterm.woff2", "Regular")
    bold.save("soliterm-bold.woff2", "Bold")


if __name__ == "__main__":
    main()
