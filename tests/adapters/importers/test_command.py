import os
import subprocess

import pytest

from tests.support.servers import LOTRINH


@pytest.mark.slow
def test_the_command_reports_and_fails_in_plain_lines(database_url, tmp_path):
    def lotrinh_import(*arguments):
        env = os.environ | {"DATABASE_URL": database_url}
        return subprocess.run([*LOTRINH, "import", *arguments], env=env, cwd=tmp_path, capture_output=True, text=True)

    (tmp_path / "kyoto.csv").write_text("name;lat;lng;note\n試験寺;35,01;135,76;x\nB;135,7;35,0\n", encoding="utf-8")

    refused = lotrinh_import("file", "kyoto.csv", "--destination", "Kyoto")
    done = lotrinh_import("file", "kyoto.csv", "--destination", "Kyoto", "--skip-bad-rows")

    assert (refused.returncode, refused.stdout) == (1, "")
    assert "line 3: latitude and longitude are swapped" in refused.stderr
    assert done.stdout.splitlines() == [
        "Created Kyoto (dest_kyoto-jp) at 35.0100, 135.7600: JP, Asia/Tokyo, JPY.",
        "      1 sites added",
        "      1 skipped: latitude and longitude are swapped (a latitude cannot be 135.7) (line 3)",
        "Note: columns that were not used (note)",
    ]
