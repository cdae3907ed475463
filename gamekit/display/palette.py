"""The one palette: after Okabe and Ito, shifted to stay legible on light and dark pages."""

PLAYERS = ("#1F7DC8", "#D55E00", "#00916A", "#B8609A")
INK = "#222222"
GREY = "#777777"
FAINT = "#DDDDDD"
HIGHLIGHT = "#F6E58D"
FILLS = ("#BFE0F5", "#FAD9A6", "#B5E3D2", "#EBCFE0", "#F7F1A8", "#D9D9D9", "#F2BFA0", "#C3C9EE")
DASHES = ("-", "--", "-.", ":")
TONES = {"right": "#00916A", "wrong": "#D55E00", "plain": "#888888"}


def colour_of(player: int) -> str:
    return PLAYERS[player % len(PLAYERS)]
