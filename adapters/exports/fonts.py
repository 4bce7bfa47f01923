"""The fonts are installed with the program, by hatch_build.py, so a PDF looks the same on every machine."""

from pathlib import Path

_FONTS = Path(__file__).parents[1] / "vendor" / "fonts"
LATIN = _FONTS / "latin"
CHINESE = _FONTS / "cjk"  # and Japanese and Korean
