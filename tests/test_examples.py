"""A stock TypeScript client, and the GraphQL over HTTP audits, against the real server."""

import os
import re
import subprocess

import pytest

from tests.support.programs import ROOT, missing

EXAMPLE = ROOT / "examples/typescript"


@pytest.mark.slow
def test_the_typescript_client_works_and_every_audit_passes(start_server):
    if not (EXAMPLE / "node_modules").exists():
        missing("The example's packages are not installed: run `make example`")
    environment = os.environ | {"LOTRINH_URL": start_server().url}

    def npm_run(script):
        done = subprocess.run(
            ["npm", "run", "--silent", script],
            cwd=EXAMPLE,
            env=environment,
            capture_output=True,
            text=True,
            timeout=240,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.splitlines()

    npm_run("check")
    summary, paged, read, resumed = npm_run("start")
    assert summary.startswith("2 days in Hue") and re.fullmatch(r"Paged through (\d\d+) of \1 sites", paged)
    assert (read, resumed) == ("Read FLIGHT VN1543", "Revision 2: BOOKING_CHANGED")
    assert re.fullmatch(r"(\d\d) of \1 audits pass", *npm_run("audit-server"))
