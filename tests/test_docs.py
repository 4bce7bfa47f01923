"""The READMEs' examples run, the manual's operations fit the schema, and links lead somewhere."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import httpx
import pytest
from graphql import build_schema, parse, validate

from tests.support.servers import LOTRINH

ROOT = Path(__file__).parents[1]
READMES = sorted(ROOT.glob("README*.md"))
PAGES = [*READMES, *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("data/**/*.md"))]


def examples(pages, language):
    return [block for page in pages for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)]


def test_the_readmes_operations_run(start_server):
    with httpx.Client(base_url=start_server().url, timeout=60) as http:
        for query in examples(READMES, "graphql"):
            if query.startswith("mutation"):
                planned = http.post("/graphql", json={"query": query}).json()["data"]["recommendTrip"]
                assert planned["errors"] == [] and len(planned["trip"]["itinerary"]["days"]) == 3
                continue
            headers = {"Authorization": f"Bearer {planned['accessToken']}", "Accept": "text/event-stream"}
            body = {"query": query, "variables": {"trip": planned["trip"]["id"]}}
            with http.stream("POST", "/graphql", json=body, headers=headers) as stream:
                event = next(line for line in stream.iter_lines() if line.startswith("data:"))
            saved = json.loads(event.removeprefix("data:"))["data"]["tripUpdated"]["itinerary"]
            assert saved == {"version": 1, "summary": planned["trip"]["itinerary"]["summary"]}


@pytest.mark.slow
def test_the_readmes_commands_run(database_url, data_dir, tmp_path):
    commands = [shlex.split(line, comments=True) for block in examples(READMES, "sh") for line in block.splitlines()]
    environment = os.environ | {"DATABASE_URL": database_url, "LOTRINH_DATA_DIR": str(data_dir)}
    printed = []
    for program, *arguments in commands:
        if program == "make":  # `make test` is what runs this, and `make run` is the server above
            assert subprocess.run(["make", "--dry-run", *arguments], cwd=ROOT, capture_output=True).returncode == 0
        else:
            done = subprocess.run([*LOTRINH, *arguments], env=environment, cwd=tmp_path, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            printed.append(done.stdout)
    text, as_json, sdl = printed
    assert text.startswith("2 days in Hoi An") and "by bicycle" in text
    assert len(json.loads(as_json)["days"]) == 4
    assert "type Trip " in sdl


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_pages_operations_are_valid_and_its_links_exist(page):
    if operations := examples([page], "graphql"):
        schema = build_schema((ROOT / "schema/schema.graphql").read_text())
        assert [error.message for operation in operations for error in validate(schema, parse(operation))] == []
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
