"""Praise and problems week by week. They rise and hang, so colour is only a help."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from lexicons.locales import formats
from lexicons.locales.messages import _
from reports.findings.parts import Week

WIDTH, HEIGHT = 1200, 480
LEFT, RIGHT, TOP, BOTTOM = 160, 1170, 50, 380
WIDEST_BAR, MOST_DATES = 80, 8
BLUE, ORANGE, INK, GREY = "#0b62a4", "#c8560a", "#1d1c1d", "#616061"


def chart_png(weeks: Sequence[Week]) -> bytes:
    """Draws the weeks as bars."""
    image = Image.new("RGB", (WIDTH, HEIGHT), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(26)
    above = max(1, *(week.tally.praised for week in weeks))
    below = max(1, *(week.tally.problems for week in weeks))
    unit, step = (BOTTOM - TOP) / (above + below), (RIGHT - LEFT) / len(weeks)
    axis, half = TOP + above * unit, min(WIDEST_BAR, 0.7 * step) / 2

    def write(x: float, y: float, text: object, anchor: str, colour: str = INK) -> None:
        draw.text((x, y), str(text), colour, font, anchor)

    for at, week in enumerate(weeks):
        tally = week.tally
        x = LEFT + (at + 0.5) * step
        top, bottom = axis - tally.praised * unit, axis + tally.problems * unit
        draw.rectangle((x - half, top, x + half, axis), BLUE)
        draw.rectangle((x - half, axis, x + half, bottom), ORANGE)
        write(x, top - 8, tally.praised, "ms")
        write(x, bottom + 8, tally.problems, "mt")
        if len(weeks) <= MOST_DATES or (len(weeks) - at) % 2:
            write(x, HEIGHT - 22, formats.day_on_an_axis(week.start), "ms", GREY)
    draw.line((20, axis, RIGHT, axis), INK, 2)
    # Translators: the chart's font has only the letters A to Z, with no accents.
    write(20, axis - 12, _("Positive"), "ls", BLUE)
    write(20, axis + 12, _("Negative"), "lt", ORANGE)
    write(20, HEIGHT - 22, _("Week of"), "ls", GREY)
    image.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def chart_words(weeks: Sequence[Week]) -> str:
    """Says all that the chart shows, for whoever cannot see it."""
    counts = [
        _(
            "{day}: {praised} with praise, {problems} with a problem",
            day=formats.day(week.start),
            praised=str(week.tally.praised),
            problems=str(week.tally.problems),
        )
        for week in weeks
    ]
    return _("Comments by week. {weeks}.", weeks="; ".join(counts))
