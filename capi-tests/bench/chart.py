"""Draws the benchmark's ratios as bars on a logarithmic scale, in SVG."""

import math
from html import escape

LEFT, ROW, PER_DOUBLING, DOUBLINGS = 190, 18, 90, 5


def position(ratio: float) -> float:
    return LEFT + PER_DOUBLING * math.log2(ratio)


def draw(ratios: dict[str, float]) -> str:
    width, bottom = position(2**DOUBLINGS) + 50, ROW * (len(ratios) + 2)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{bottom + ROW}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{LEFT}" y="{ROW}" font-weight="bold">MLIR 22\'s cost divided by mlirc\'s</text>',
    ]
    for doubling in range(DOUBLINGS + 1):
        x = position(2**doubling)
        parts.append(f'<path d="M{x:.0f} {ROW + 8}V{bottom - 8}" stroke="#ccc"/>')
        parts.append(f'<text x="{x:.0f}" y="{bottom + 6}" text-anchor="middle">{2**doubling}</text>')
    for row, (label, ratio) in enumerate(ratios.items()):
        y, end = ROW * (row + 2), position(ratio)
        parts.append(f'<text x="{LEFT - 30}" y="{y + 4}" text-anchor="end">{escape(label)}</text>')
        parts.append(f'<path d="M{LEFT} {y}H{end:.0f}" stroke="#3b6ea5" stroke-width="{ROW - 5}"/>')
        parts.append(f'<text x="{max(end, LEFT) + 5:.0f}" y="{y + 4}">{ratio:.1f}</text>')
    return "\n".join([*parts, "</svg>\n"])
