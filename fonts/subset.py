#!/usr/bin/env python3
"""Rebuilds the bundled fonts from their originals. See README.md in this folder."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.scaleUpem import scale_upem

HERE = Path(__file__).parent


def blocks(*ranges: tuple[int, int]) -> set[int]:
    return {code for first, last in ranges for code in range(first, last + 1)}


def rows(encoding: str, numbers: Iterable[int]) -> set[int]:
    """The characters in some rows of a national 94 x 94 character set."""
    pairs = (bytes([0xA0 + row, 0xA0 + cell]) for row in numbers for cell in range(1, 95))
    decoded = (pair.decode(encoding, "ignore") for pair in pairs)
    return {ord(text) for text in decoded if len(text) == 1}


LATIN = blocks((0x20, 0x24F), (0x259, 0x259), (0x2B0, 0x36F), (0x1E00, 0x1EFF))
GREEK_AND_CYRILLIC = blocks((0x370, 0x52F))
PUNCTUATION = blocks((0x2000, 0x20BF), (0x2100, 0x218F), (0x2212, 0x2212), (0xFB00, 0xFB04), (0xFFFD, 0xFFFD))
EUROPEAN = LATIN | GREEK_AND_CYRILLIC | PUNCTUATION

# Arrows, media keys, circled numbers, shapes, card suits, dice, notes, ticks and stars.
SYMBOLS = blocks((0x2190, 0x21FF), (0x2318, 0x231B), (0x23CE, 0x23FA), (0x2460, 0x2473), (0x25A0, 0x27BF), (0x2B05, 0x2B55))
MATHS = blocks((0x2200, 0x22FF))
BOXES = blocks((0x2500, 0x259F))

KANA = blocks((0x3000, 0x30FF), (0x31F0, 0x31FF), (0xFF01, 0xFF9F), (0xFFE0, 0xFFEE))
JIS_SIGNS = rows("euc_jp", range(1, 9)) | rows("euc_jis_2004", [13])
JIS_LEVELS_1_AND_2 = rows("euc_jp", range(16, 85))
# Everyday kanji, and common forms in names, that JIS X 0208 lacks.
OTHER_KANJI = {ord(kanji) for kanji in "𠮟塡剝頰髙﨑𠮷"}
JAMO = blocks((0x3131, 0x318E))
COMMON_HANGUL = rows("euc_kr", range(16, 41))
ALL_HANGUL = blocks((0xAC00, 0xD7A3))
KOREAN_SIGNS = rows("euc_kr", [1, 2])
ASIAN_BASICS = KANA | JIS_SIGNS | JIS_LEVELS_1_AND_2 | OTHER_KANJI | JAMO | KOREAN_SIGNS


def compact_pixel_font(font: TTFont) -> None:
    """Halves a 12-dot font: as CFF with 8 units to a dot, each corner takes one byte."""
    scale_upem(font, 96)
    glyphs = font.getGlyphSet()
    programs = {}
    for name, glyph in glyphs.items():
        pen = T2CharStringPen(glyph.width, glyphs)
        glyph.draw(pen)
        programs[name] = pen.getCharString()
    del font["glyf"], font["loca"]
    builder = FontBuilder(font=font)
    builder.isTTF = False
    builder.setupCFF(font["name"].getDebugName(6), {}, programs, {})
    builder.setupMaxp()


def cut(source: Path, name: str, characters: set[int], features: list[str]) -> set[int]:
    """Writes one subset, and returns the characters that it holds."""
    options = subset.Options(layout_features=features, hinting=False, notdef_outline=True, name_IDs=[0, 1, 2, 4, 5, 6, 13, 14])
    options.drop_tables += ["vhea", "vmtx", "VORG", "BASE", "MATH"]
    font = TTFont(source, fontNumber=0, recalcTimestamp=False, recalcBBoxes=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    if name.startswith("pixel"):
        compact_pixel_font(font)
    font.save(HERE / name)
    held = set(font.getBestCmap())
    print(f"{name}: {len(held)} characters, {(HERE / name).stat().st_size} bytes")
    return held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("galmuri", type=Path, help="Galmuri11.ttf")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"), help="where Debian's fonts are")
    arguments = parser.parse_args()
    noto = arguments.fonts / "truetype/noto"
    cjk = arguments.fonts / "opentype/noto/NotoSansCJK-Regular.ttc"

    held = cut(noto / "NotoSans-Regular.ttf", "sans.ttf", EUROPEAN, ["ccmp", "kern", "liga", "mark", "mkmk", "tnum"])
    held |= cut(cjk, "signs.otf", (SYMBOLS | MATHS | BOXES) - held, [])
    held |= cut(noto / "NotoSansSymbols2-Regular.ttf", "symbols2.ttf", SYMBOLS - held, [])
    held |= cut(noto / "NotoSansSymbols-Regular.ttf", "symbols.ttf", SYMBOLS - held, [])
    held |= cut(noto / "NotoSansMath-Regular.ttf", "maths.ttf", (JIS_SIGNS | KOREAN_SIGNS) & MATHS - held, [])
    cut(cjk, "cjk.otf", (ASIAN_BASICS | ALL_HANGUL) - held, [])

    held = cut(arguments.galmuri, "pixel.otf", EUROPEAN | SYMBOLS | MATHS | BOXES, ["kern", "tnum"])
    cut(arguments.galmuri, "pixel-cjk.otf", (ASIAN_BASICS | COMMON_HANGUL) - held, [])


if __name__ == "__main__":
    main()
