"""An SVG badge with the verdict."""

from html import escape

from minds_reports.model import Run
from minds_reports.overview import Overview
from minds_reports.text import brief

LABEL = "Minds API (unofficial)"
_COLORS = {
    "conformant": "#1a7f37",
    "partial": "#9a6700",
    "no-findings": "#1a7f37",
    "nonconformant": "#cf222e",
    "inconclusive": "#6e56cf",
}
_CHARACTER_WIDTH = 6.2
_PADDING = 6


def render_badge(run: Run) -> str:
    message = _message(run)
    left, right = _width(LABEL), _width(message)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img">'
        f"<title>{LABEL}: {escape(message)}</title>"
        f'<clipPath id="round"><rect width="{left + right}" height="20" rx="3"/></clipPath>'
        '<g clip-path="url(#round)" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">'
        f"{_panel(LABEL, 0, '#555')}{_panel(message, left, _COLORS[run.verdict])}"
        "</g></svg>\n"
    )


def _message(run: Run) -> str:
    if not run.requirements:
        return f"{run.verdict}, fuzzing only"
    parts: list[str] = [run.verdict]
    musts = Overview(run).by_level.get("MUST")
    if musts and run.verdict != "inconclusive":
        parts.append(f"{musts['passed']}/{musts.applicable} MUST")
    parts.append(f"{brief(run.profile, 20)} profile")
    return ", ".join(parts)


def _width(text: str) -> int:
    return round(len(text) * _CHARACTER_WIDTH) + 2 * _PADDING


def _panel(text: str, x: int, color: str) -> str:
    width = _width(text)
    # textLength makes the text fit whichever font the reader has.
    return (
        f'<rect x="{x}" width="{width}" height="20" fill="{color}"/>'
        f'<text x="{x + _PADDING}" y="14" fill="#fff" textLength="{width - 2 * _PADDING}" '
        f'lengthAdjust="spacingAndGlyphs">{escape(text)}</text>'
    )
