"""Sets a booklet, from JSON on standard input to a PDF on standard output."""

import sys
from pathlib import Path

import typst

from adapters.exports.fonts import CHINESE, LATIN

if __name__ == "__main__":
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[LATIN, CHINESE])
    layout = Path(__file__).with_name("booklet.typ")
    sys.stdout.buffer.write(typst.compile(layout, font_paths=fonts, sys_inputs={"trip": sys.stdin.read()}))
