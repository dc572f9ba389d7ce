"""Draws the shooter's pictures and makes its sounds. Needs numpy, Pillow and soundfile."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

HERE = Path(__file__).parent
FINE = 4  # Pictures are drawn this much larger, and then reduced.
INK = "#140a2e"
Points = list[tuple[float, float]]


def ramp(values: np.ndarray, stops: dict[float, str]) -> np.ndarray:
    """The colour of a gradient at each value."""
    colors = np.array([ImageColor.getrgb(color) for color in stops.values()])
    return np.stack([np.interp(values, list(stops), colors[:, c]) for c in range(3)], -1)


def picture(rgb: np.ndarray, alpha: np.ndarray) -> Image.Image:
    return Image.fromarray(np.dstack([rgb, alpha * 255]).clip(0, 255).round().astype(np.uint8))


def mirrored(half: Points) -> Points:
    return half + [(x, -y) for x, y in reversed(half)]


def ring(radius: float, count: int = 40, x: float = 0, y: float = 0, turn: float = 0) -> Points:
    angles = np.arange(count) * 2 * np.pi / count + turn
    return list(zip(x + radius * np.cos(angles), y + radius * np.sin(angles)))


def turned(points: Points, angle: float) -> Points:
    return [(x * np.cos(angle) - y * np.sin(angle), x * np.sin(angle) + y * np.cos(angle)) for x, y in points]


class Cell:
    """A square frame, with the origin at its centre."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.image = Image.new("RGBA", (side * FINE, side * FINE))

    def mask(self, points: Points, grow: float = 0) -> Image.Image:
        mask = Image.new("L", self.image.size)
        fine = [((x + self.side / 2) * FINE, (y + self.side / 2) * FINE) for x, y in points]
        draw = ImageDraw.Draw(mask)
        draw.polygon(fine, fill=255)
        if grow:
            draw.line(fine + fine[:2], fill=255, width=round(2 * grow * FINE), joint="curve")
        return mask

    def paint(self, mask: Image.Image, top: str, bottom: str) -> None:
        _, first, _, last = mask.getbbox()
        rows = np.indices(mask.size)[0]
        self.image.alpha_composite(picture(ramp(rows, {first: top, last: bottom}), np.asarray(mask) / 255))

    def plate(self, points: Points, top: str, bottom: str) -> None:
        """An outlined piece of hull, lit from above."""
        mask = self.mask(points)
        self.paint(self.mask(points, 1.1), INK, INK)
        self.paint(mask, top, bottom)
        rim = ImageChops.subtract(mask, ImageChops.offset(mask, 0, FINE))
        self.paint(rim.point(lambda value: value * 0.55), "white", "white")

    def pair(self, points: Points, top: str, bottom: str) -> None:
        self.plate(points, top, bottom)
        self.plate([(x, -y) for x, y in points], top, bottom)

    def light(self, points: Points, color: str, glow: float = 3) -> None:
        self.paint(self.mask(points, glow * 0.8).filter(ImageFilter.GaussianBlur(glow * FINE)), color, color)
        self.paint(self.mask(points, 0.9), color, color)
        self.paint(self.mask(points), "white", "white")


def hero(cell: Cell, phase: float) -> None:
    cell.light(mirrored([(-18, 2.5), (-22, 2), (-29 - 3 * np.sin(phase), 0)]), "#28d7ff", 2.5)
    cell.pair([(-6, -12), (14, -12), (14, -10), (-6, -9)], "#ffe27a", "#ff9838")
    cell.pair([(6, -4), (-12, -21), (-21, -22), (-14, -4)], "#5cc8ff", "#2456d6")
    cell.plate(mirrored([(31, 0), (18, 4.5), (0, 8), (-15, 7), (-19, 4)]), "#ffffff", "#8fa3dc")
    cell.plate(mirrored([(-4, 0), (-20, 2)]), "#ff6f91", "#d12c6a")
    cell.plate(mirrored([(19, 0), (11, 3.2), (3, 3.2), (1, 0)]), "#9ffcff", "#0f6fd0")


def dart(cell: Cell, phase: float) -> None:
    span = 18 + 4 * np.sin(phase)
    cell.light(mirrored([(13, 1.5), (22 + 2 * np.cos(phase), 0)]), "#ffa52e", 2.5)
    cell.pair([(-6, -3), (-15, -span), (2, -span + 2), (16, -7), (10, -2)], "#ff8aa8", "#d61f69")
    cell.plate(mirrored([(-23, 0), (-9, 6.5), (9, 6), (14, 3)]), "#ffd9e0", "#a8336f")
    cell.light(ring(2.2, x=-7), "#ffd23f", 2)


def rotor(cell: Cell, phase: float) -> None:
    for blade in range(3):
        angle = (blade * 2 * np.pi - phase) / 3
        cell.plate(turned([(4, -9), (19, -13), (30, 3), (18, -1), (6, 9)], angle), "#d4ff7a", "#1fae7a")
    cell.plate(ring(12), "#56609c", "#1f2050")
    cell.light(ring(4), "#8dff5a")


def tank(cell: Cell, phase: float) -> None:
    cell.pair([(-33, -20), (-8, -21), (-8, -15), (-33, -16)], "#c9c6e8", "#63609a")
    for y in (-19, 19):
        cell.light(ring(2.5 + np.sin(phase) / 2, x=27, y=y), "#ff7a2e")
    cell.pair([(-16, -24), (-6, -30), (20, -28), (26, -22), (24, -12), (-14, -11)], "#ffd36b", "#d9622b")
    cell.plate(mirrored([(-28, 6), (-17, 15), (14, 14), (22, 7)]), "#a79be0", "#40337f")
    cell.plate(ring(10, 6, x=-5), "#2a1d5c", "#3a2a78")
    cell.light(ring(4 + np.sin(phase), x=-5), "#ff7a2e")


def shot(cell: Cell, _phase: float) -> None:
    cell.light(mirrored([(15, 0), (10, 1.6), (-17, 0)]), "#28d7ff")


def orb(cell: Cell, phase: float) -> None:
    cell.light(ring(6.5 + np.sin(phase)), "#ff2d75", 3.5)
    cell.paint(cell.mask(ring(8)), INK, INK)
    cell.paint(cell.mask(ring(6.8)), "#ff5c9a", "#ff2462")
    cell.paint(cell.mask(ring(4 + np.sin(phase) / 2)), "white", "white")


def gem(cell: Cell, phase: float) -> None:
    outline, ridge = [(0, -11), (8, 0), (0, 11), (-8, 0)], 7 * np.cos(phase / 2)
    cell.light(outline, "#3dffd0")
    cell.plate(outline, "#5effd9", "#0aa79c")
    cell.paint(cell.mask([(0, -11), (ridge, 0), (0, 11), (-8, 0)]), "white", "#5effd9")


def boss(cell: Cell, phase: float) -> None:
    jaw = 4 * np.sin(phase)
    for y in (-34, 0, 34):
        cell.light([(x, v + y) for x, v in mirrored([(78, 6), (112 + jaw, 0)])], "#ff4fd8", 5)
    cell.pair([(20, -50), (62, -112), (108, -120), (72, -84), (66, -36)], "#ff7ab0", "#9c1f73")
    claw = [(34, -40), (26, -82), (-34, -92), (-86, -70), (-118, -32), (-72, -52), (-30, -54), (-8, -36)]
    cell.pair([(x, y + jaw * (34 - x) / 150) for x, y in claw], "#f1e9ff", "#6f5cb8")
    cell.pair([(14, -66), (10, -76), (-32, -82), (-66, -68), (-30, -70)], "#ff7ab0", "#c22a7c")
    cell.pair([(-84, -22), (-30, -26), (-30, -12), (-84, -16)], "#c9c6e8", "#63609a")
    cell.plate(mirrored([(-58, 14), (-34, 44), (20, 56), (66, 48), (84, 36), (84, 0)]), "#7968cf", "#251a5c")
    for x in (36, 50, 64):
        cell.pair([(x, -40), (x + 7, -39), (x + 11, -12), (x + 4, -12)], "#ffd36b", "#d9622b")
    cell.plate(ring(38, 8, x=-10, turn=np.pi / 8), "#d9d0ff", "#5a49a5")
    cell.plate(ring(28, x=-10), "#150a38", "#3a1464")
    for x, y in ring(22, 8, x=-10, turn=phase / 8):
        cell.light(ring(1.2, x=x, y=y), "#ff4fd8", 1.5)
    cell.light(ring(10 + jaw / 3, x=-10), "#ff2d75", 7)


def sheet(side: int, rows: list[Callable[[Cell, float], None]]) -> Image.Image:
    """A row of four frames for each drawing function."""
    image = Image.new("RGBA", (4 * side, len(rows) * side))
    for row, draw in enumerate(rows):
        for column in range(4):
            cell = Cell(side)
            draw(cell, column * np.pi / 2)
            image.paste(cell.image.resize((side, side), Image.Resampling.BOX), (column * side, row * side))
    return image


def sky() -> Image.Image:
    y, x = np.indices((560, 980)).astype(float)
    rgb = ramp(y, {0: "#08061f", 190: "#1c1150", 340: "#4a1a72", 440: "#a8327c", 520: "#ff8a66"})
    random = np.random.default_rng(7)
    for star_x, star_y, brightness in random.random((260, 3)) * [980, 400, 1]:
        rgb += np.exp(-((x - star_x) ** 2 + (y - star_y) ** 2) / 0.9)[..., None] * (30 + 220 * brightness**4)
    dx, dy = x - 690, y - 290
    distance = np.hypot(dx, dy)
    rgb += np.exp(-np.maximum(distance - 150, 0) / 60)[..., None] * [52, 16, 44]
    along, across = dx * 0.96 - dy * 0.28, dx * 0.28 + dy * 0.96
    bands = 9 * np.sin(across / 11 + np.sin(across / 29) * 2) + 4 * np.sin(across / 3.7)
    lit = np.hypot(dx + 70, dy - 120) + bands
    planet = ramp(lit, {0: "#e9857f", 90: "#a8407f", 190: "#45206f", 290: "#1d1250"})
    disc = (150.5 - distance).clip(0, 1)[..., None]
    rgb += (planet - rgb) * disc
    orbit = np.hypot(along, across * 5.2)
    rings = np.interp(orbit, [195, 202, 240, 244, 250, 254, 284, 290], [0, 0.2, 0.36, 0, 0, 0.3, 0.14, 0])
    rgb += ([255, 176, 190] - rgb) * rings[..., None] * np.where(across[..., None] < 0, 1 - disc, 1)
    return picture(rgb, np.ones_like(y)).convert("RGB")


def ridges() -> Image.Image:
    """Three strips of mountains, far to near, each of which repeats sideways."""
    random, strips = np.random.default_rng(11), []
    y, x = np.indices((180, 960)).astype(float)
    for peaks, top, foot in [(11, "#6d2a80", "#d85a78"), (7, "#35165e", "#7c2872"), (5, "#120a30", "#221048")]:
        height = np.zeros(960)
        for count, size in [(2 * peaks, 80), (7 * peaks, 18), (23 * peaks, 4)]:
            levels = (np.arange(count) % 2 * 0.4 + random.random(count) * 0.6) * size
            height += np.interp(x[0], np.arange(count) * 960 / count, levels, period=960)
        depth = y - height
        rim = np.exp(-depth.clip(0) / 1.5)[..., None] * [70, 30, 44]
        strips.append(np.asarray(picture(ramp(y, {20: top, 180: foot}) + rim, (depth / 1.4).clip(0, 1))))
    return Image.fromarray(np.vstack(strips))


def theme(rate: int) -> np.ndarray:
    """Eight bars in A minor, which loop."""
    step = round(rate * 60 / 132 / 4)
    mix, noise = np.zeros((128 * step, 2)), np.random.default_rng(3)

    def add(start: int, wave: np.ndarray, pan: float = 0) -> None:
        mix[(start * step + np.arange(len(wave))) % len(mix)] += wave[:, None] * [1 - pan, 1 + pan]

    def note(key: int, steps: float, harmonics: range, decay: float) -> np.ndarray:
        t = np.arange(round(steps * step)) / rate
        wave = sum(np.sin(2 * np.pi * 440 * 2 ** ((key - 69) / 12) * n * t) / n for n in harmonics)
        return wave * np.exp(-decay * t) * np.minimum(1, np.minimum(t, t[-1] - t) * 200)

    t = np.arange(2 * step) / rate
    tune = [(76, 74, 72), (72, 69, 72), (79, 76, 72), (74, 71, 74), (76, 81, 79), (77, 76, 72), (74, 77, 74), (71, 68, 71)]
    chords = [(45, 3), (41, 4), (48, 4), (43, 4), (45, 3), (41, 4), (38, 3), (40, 4)]
    for bar, ((root, third), keys) in enumerate(zip(chords, tune)):
        for beat in range(16):
            at = 16 * bar + beat
            add(at, 0.12 * note(root - 12 * (beat % 4 != 2), 1, range(1, 9), 9))
            add(at, 0.04 * note(root + 24 + (0, third, 7, 12)[beat % 4], 2, range(1, 8, 2), 12), np.sin(at) / 2)
            add(at, 0.012 * np.diff(noise.normal(size=len(t) + 1)) * np.exp(-t * (40 if beat % 4 == 2 else 120)))
            if beat % 4 == 0:
                add(at, 0.34 * np.sin(2 * np.pi * (48 * t - 3 * np.exp(-40 * t))) * np.exp(-18 * t))
            if beat % 8 == 4:
                add(at, 0.09 * noise.normal(size=len(t)) * np.exp(-24 * t))
        for key, beat, steps in zip(keys, (0, 6, 12), (6, 6, 4)):
            for delay, level, pan in [(0, 0.075, 0), (3, 0.025, 0.7), (6, 0.01, -0.7)]:
                add(16 * bar + beat + delay, level * note(key, steps, range(1, 6), 1.5), pan)
    return mix


def effects(rate: int) -> dict[str, np.ndarray]:
    t = np.arange(round(0.6 * rate)) / rate
    rumble, level = np.random.default_rng(5).uniform(-1, 1, len(t)), 0.0
    for i, time in enumerate(t):
        rumble[i] = level = level + (rumble[i] - level) * 0.2 * (0.65 - time)
    return {
        "zap": ((t * (1300 - 6000 * t) % 1 - 0.5) * (0.09 - t) * 1.5)[t < 0.09],
        "boom": rumble * (0.6 - t) * 1.5,
        "chime": (np.sin(2 * np.pi * t * np.where(t < 0.05, 880, 1320)) * (0.25 - t) * 0.7)[t < 0.25],
    }


if __name__ == "__main__":
    sheet(80, [hero, dart, rotor, tank]).save(HERE / "ships.png", optimize=True)
    sheet(48, [shot, orb, gem]).save(HERE / "lights.png", optimize=True)
    sheet(256, [boss]).save(HERE / "boss.png", optimize=True)
    sky().save(HERE / "sky.png", optimize=True)
    ridges().save(HERE / "ridges.png", optimize=True)
    soundfile.write(HERE / "theme.ogg", theme(32_000), 32_000)
    for name, samples in effects(32_000).items():
        soundfile.write(HERE / f"{name}.wav", samples, 32_000)
