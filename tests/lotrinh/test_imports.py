"""A start imports only what it uses."""

import os
import re
import subprocess

import pytest

from tests.support.servers import LOTRINH

TRACED = {"PYTHONPROFILEIMPORTTIME": "1"}
ON_NEED = {
    *("ddgs", "huggingface_hub", "icalendar", "jinja2", "mwparserfromhell", "onnx", "onnxruntime", "osmium"),
    *("pypdfium2", "rattler", "safetensors", "sentencepiece", "typst", "zxingcpp"),
}
FOR_WORK = {"babel", "httpx", "numba", "numpy", "ortools", "pydantic", "sqlalchemy", "strawberry", "uvicorn"}


def packages_in(trace):
    return set(re.findall(r"^import time:.*\| +(\w+)", trace, re.MULTILINE))


def test_help_imports_nothing_heavy():
    done = subprocess.run([*LOTRINH, "--help"], env=os.environ | TRACED, capture_output=True, text=True, check=True)
    imported = packages_in(done.stderr)
    assert "typer" in imported and not imported & (ON_NEED | FOR_WORK)


@pytest.mark.slow
def test_a_server_starts_without_its_models_exporters_importers_and_readers(start_server):
    imported = packages_in(start_server(LOTRINH_SEARCH_MODELS="on", **TRACED).log)
    assert imported >= FOR_WORK and not imported & ON_NEED
