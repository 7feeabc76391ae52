"""The colours of every picture."""

from raster import Color

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, RED, GREEN, ORANGE, PURPLE = 0x0072B2, 0xD55E00, 0x009E73, 0xE69F00, 0xCC79A7
INK, GREY, FRAME, RULE, PAPER = 0x1A1A1A, 0x666666, 0xAAAAAA, 0xE4E4E4, 0xFFFFFF


def mix(a: Color, b: Color, share: float) -> Color:
    """The colour that lies this share of the way from a to b.

    >>> hex(mix(0x000000, 0x2040FF, 0.5))
    '0x102080'
    """
    share = min(max(share, 0.0), 1.0)
    pairs = zip(a.to_bytes(3, "big"), b.to_bytes(3, "big"))
    return int.from_bytes(bytes(round(x + (y - x) * share) for x, y in pairs), "big")


def pale(color: Color, share: float) -> Color:
    """This share of a colour, on paper."""
    return mix(PAPER, color, share)


def signed(value: float) -> Color:
    """Red for -1, paper for 0, blue for 1."""
    return pale(BLUE if value > 0 else RED, abs(value))
