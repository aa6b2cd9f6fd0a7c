"""The learning curves as an SVG picture, with a panel for each corpus."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from math import ceil, floor

PANEL, HEIGHT = 380, 300
LEFT, RIGHT, TOP, BOTTOM = 48, 356, 40, 224
LOOKS = ('stroke="#2b5777"', 'stroke="#96620c" stroke-dasharray="6 4"')


def plot(steps: Sequence[int], corpora: Mapping[str, Mapping[str, Sequence[float]]]) -> str:
    width = PANEL * len(corpora)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {HEIGHT}" width="{width}" '
        'font-family="sans-serif" font-size="12" fill="#24221e">',
        f'<rect width="{width}" height="{HEIGHT}" fill="#fffefb"/>',
    ]
    for number, (name, curves) in enumerate(corpora.items()):
        lines += [
            f'<g transform="translate({number * PANEL})">',
            *_panel(name, steps, curves),
            "</g>",
        ]
    for number, (habit, look) in enumerate(zip(next(iter(corpora.values())), LOOKS, strict=False)):
        x = LEFT + 140 * number
        lines += [
            f'<path d="M{x} 282h28" stroke-width="2" {look}/>',
            _text(x + 34, 286, habit, "start"),
        ]
    return "\n".join([*lines, "</svg>\n"])


def _panel(name: str, steps: Sequence[int], curves: Mapping[str, Sequence[float]]) -> Iterator[str]:
    scores = [score for curve in curves.values() for score in curve]
    low, high = 5 * floor(min(scores) / 5), 5 * ceil(max(scores) / 5 + 0.01)

    def x(step: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * step / steps[-1])

    def y(score: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (score - low) / (high - low))

    yield _text(LEFT, 24, f"{name}: F1", "start")
    yield _text((LEFT + RIGHT) // 2, BOTTOM + 36, "corrections", "middle")
    yield from (_text(x(step), BOTTOM + 18, str(step), "middle") for step in steps)
    for score in range(low, high + 1, 5):
        yield f'<path d="M{LEFT} {y(score)}H{RIGHT}" stroke="#e3dfd5"/>'
        yield _text(LEFT - 8, y(score) + 4, str(score), "end")
    for curve, look in zip(curves.values(), LOOKS, strict=False):
        points = [(x(step), y(score)) for step, score in zip(steps, curve, strict=True)]
        path = " ".join(f"{a},{b}" for a, b in points)
        yield f'<polyline points="{path}" fill="none" stroke-width="2" {look}/>'
        yield from (f'<circle cx="{a}" cy="{b}" r="2.5"/>' for a, b in points)


def _text(x: int, y: int, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
