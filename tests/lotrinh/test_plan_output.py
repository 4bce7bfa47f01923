import os
import subprocess

import pytest

from tests.adapters.exports.readers import pages_of
from tests.support.servers import LOTRINH

pytestmark = pytest.mark.slow


@pytest.fixture
def plan_into(database_url, data_dir, tmp_path):
    def run(file):
        env = os.environ | {"DATABASE_URL": database_url, "LOTRINH_DATA_DIR": str(data_dir)}
        command = [*LOTRINH, "plan", "2 ngày ở Huế từ 4/3/2031", "--output", file]
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_the_suffix_chooses_the_format(plan_into, tmp_path):
    done = plan_into("Huế.PDF")
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    cover, *days = pages_of((tmp_path / "Huế.PDF").read_bytes())
    assert cover.startswith("2 ngày ở Huế")
    assert len(days) == 2


@pytest.mark.parametrize(("file", "cause"), [("trip.docx", ".pdf, .ics"), ("nowhere/trip.pdf", "no folder nowhere")])
def test_a_file_that_cannot_be_written_is_refused_in_one_line(plan_into, tmp_path, file, cause):
    done = plan_into(file)
    [line] = done.stderr.splitlines()
    assert (done.returncode, cause in line, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 ngày ở Atlantis", "Chúng tôi chưa biết điểm đến “Atlantis”."),
        ("45 days in Hue", "A trip lasts from 1 to 30 days, not 45."),
        ("đi Lisboa 3 ngày", 'bằng lệnh: lotrinh import osm "Lisboa"'),
    ],
)
def test_a_refusal_is_printed_in_the_requests_language(database_url, data_dir, text, words):
    env = os.environ | {"DATABASE_URL": database_url, "LOTRINH_DATA_DIR": str(data_dir)}
    done = subprocess.run([*LOTRINH, "plan", text], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "") and words in done.stderr
