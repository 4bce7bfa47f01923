"""A cover and a page a day. Typst gets the plan as data, so no text of a user's is ever markup."""

import json
import subprocess
import sys
from dataclasses import asdict

from adapters.exports.sheets import booklet_of
from domain.exports.model import TripExport


def as_pdf(export: TripExport) -> bytes:
    """In a process of its own, since Typst keeps hundreds of megabytes after a long trip."""
    booklet = json.dumps(asdict(booklet_of(export))).encode()
    command = [sys.executable, "-P", "-m", "adapters.exports.typeset"]
    typeset = subprocess.run(command, input=booklet, capture_output=True, check=False)
    if typeset.returncode:
        raise RuntimeError(f"Typst ended with {typeset.returncode}: {typeset.stderr.decode(errors='replace')}")
    return typeset.stdout
