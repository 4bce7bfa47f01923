"""The real program, in processes of its own."""

import json
import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from db.embedded.locks import is_locked
from tests.support.servers import LOTRINH, wait_for

PLAN = 'mutation { recommendTrip(input: {request: {text: "1 ngày ở Huế"}}) { accessToken trip { id } } }'


def post(server, query: str, token: str = "") -> dict:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.post(f"{server.url}/graphql?key=hunter2", json={"query": query}, headers=headers, timeout=60).json()


@contextmanager
def socket_to(server, token: str):
    with connect(f"ws{server.url[4:]}/graphql?key=hunter2", subprotocols=["graphql-transport-ws"]) as client:
        client.send(json.dumps({"type": "connection_init", "payload": {"Authorization": f"Bearer {token}"}}))
        assert json.loads(client.recv(60))["type"] == "connection_ack"
        yield client


def first_reply(client, id: str, query: str) -> dict:
    client.send(json.dumps({"type": "subscribe", "id": id, "payload": {"query": query}}))
    while (message := json.loads(client.recv(60)))["id"] != id:
        pass
    return message["payload"]["data"]


@pytest.mark.slow
def test_a_server_on_embedded_postgres_stops_cleanly_with_subscribers_and_logs_no_secret(start_server, data_dir):
    server = start_server(DATABASE_URL="", LOG_LEVEL="DEBUG")
    assert httpx.get(f"{server.url}/health").status_code == 200
    planned = post(server, PLAN)["data"]["recommendTrip"]
    token, trip = planned["accessToken"], planned["trip"]["id"]
    watch, read = (
        f'subscription {{ tripUpdated(tripId: "{trip}") {{ revision }} }}',
        f'{{ trip(id: "{trip}") {{ title }} }}',
    )
    headers = {"Authorization": f"Bearer {token}", "Accept": "text/event-stream"}
    with (
        socket_to(server, token) as client,
        httpx.stream("POST", f"{server.url}/graphql", json={"query": watch}, headers=headers, timeout=60) as stream,
    ):
        assert first_reply(client, "1", read)["trip"]["title"] != "Later"
        post(server, f'mutation {{ renameTrip(input: {{tripId: "{trip}", title: "Later"}}) {{ __typename }} }}', token)
        assert first_reply(client, "2", read)["trip"]["title"] == "Later"
        assert first_reply(client, "3", watch) == {"tripUpdated": {"revision": 2}}
        lines = stream.iter_lines()
        assert next(lines) == "event: next"

        assert server.stop(signal.SIGINT) == 0
        assert "event: complete" not in list(lines)
        with pytest.raises(ConnectionClosed, match="1012"):
            client.recv(60)

    assert not is_locked(data_dir / "postgres.alive")
    logged = [json.loads(line) for line in server.log.splitlines()]
    assert [line for line in logged if line["level"] == "error"] == []
    assert {(line["route"], bool(line["request_id"])) for line in logged if line["event"] == "Request"} == {
        ("/health", True),
        ("/graphql", True),
    }
    assert token not in server.log and "hunter2" not in server.log


@pytest.mark.slow
def test_a_worker_shares_the_port_and_ends_when_its_parent_is_killed(start_server):
    server = start_server("--workers", "2")
    wait_for(lambda: re.search("A worker is ready", server.log))
    server.process.send_signal(signal.SIGSTOP)
    try:
        assert post(server, "{ __typename }") == {"data": {"__typename": "Query"}}
    finally:
        server.stop(signal.SIGKILL)

    def port_is_closed() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", httpx.URL(server.url).port)) != 0

    assert wait_for(port_is_closed)


def failure_of(*arguments: str, **env: str) -> str:
    result = subprocess.run([*LOTRINH, *arguments], env=os.environ | env, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1 and result.stdout == "" and result.stderr.count("\n") == 1, result
    return result.stderr


@pytest.mark.slow
def test_a_start_that_fails_says_why_in_one_line():
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        port = str(taken.getsockname()[1])
        assert "Cannot connect" in failure_of("serve", "--port", "0", DATABASE_URL=f"postgres://127.0.0.1:{port}/app")
        taken.listen()
        assert f"Port {port} on 127.0.0.1 is already in use" in failure_of("serve", "--port", port)
    assert "LOG_LEVEL" in failure_of("serve", "--port", "0", LOG_LEVEL="loud")


@pytest.mark.slow
def test_ctrl_c_while_the_libraries_load_ends_without_a_traceback():
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    with subprocess.Popen([*LOTRINH, "serve", "--port", "0"], env=env, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "sqlalchemy" in line)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130


def test_help_loads_no_heavy_library():
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    result = subprocess.run([*LOTRINH, "--help"], env=env, capture_output=True, text=True, check=True)
    assert "serve" in result.stdout
    assert re.findall(r"\| +(numba|numpy|ortools|sqlalchemy|strawberry)$", result.stderr, re.MULTILINE) == []
