#!/usr/bin/env python3
"""Cuts the test collection from Debian's fonts-noto-core: Hebrew, Arabic, then a Latin italic."""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

FACES = {"NotoSansHebrew-Regular": "שלום אבג", "NotoSansArabic-Regular": "سلام بت", "NotoSerif-BoldItalic": "fjA 01"}

collection = TTCollection()
for name, text in FACES.items():
    font = TTFont(f"/usr/share/fonts/truetype/noto/{name}.ttf", recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(hinting=False))
    subsetter.populate(text=text)
    subsetter.subset(font)
    # As Korean fonts often do with the syllables that they lack.
    for table in font["cmap"].tables:
        table.cmap[ord("똠")] = table.cmap[ord(" ")]
    collection.fonts.append(font)
    print(name, font["name"].getDebugName(0))
collection.save(Path(__file__).parent / "three.ttc")
