"""Traces from the real program, to a stand-in collector."""

import json
import socket

import httpx
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from starlette.requests import Request
from starlette.responses import Response

from tests.lotrinh.test_serve import PLAN, first_reply, post, socket_to
from tests.support.servers import wait_for

TRACE, PARENT = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
SECRETIVE = """mutation hunter2($text: String!) {
  hunter2: recommendTrip(input: {request: {text: $text, stays: [{destination: "Huế", hotel: "hunter2"}]}}) {
    accessToken trip { id exportUrl(format: ICS) }
  }
}"""


class Collector:
    def __init__(self) -> None:
        self.bodies: list[bytes] = []

    async def __call__(self, scope, receive, send) -> None:
        assert scope["path"] == "/v1/traces"
        self.bodies.append(await Request(scope, receive).body())
        await Response()(scope, receive, send)

    def spans(self) -> list:
        batches = [each for body in self.bodies for each in ExportTraceServiceRequest.FromString(body).resource_spans]
        return [span for batch in batches for scope in batch.scope_spans for span in scope.spans]


def attributes_of(span) -> dict:
    return {each.key: each.value.string_value or each.value.int_value for each in span.attributes}


@pytest.mark.slow
def test_a_trace_goes_from_the_request_to_sql_and_outside_calls_and_holds_no_secret(start_server, stand_in):
    collector = Collector()
    server = start_server(
        OTEL_EXPORTER_OTLP_ENDPOINT=stand_in(collector),
        OTEL_BSP_SCHEDULE_DELAY="50",
        NOMINATIM_BASE_URL=stand_in(Response("hunter2", 404)),
        LOTRINH_SEARCH_MODELS="off",
    )
    httpx.get(f"{server.url}/health")
    planned = httpx.post(
        f"{server.url}/graphql?key=hunter2",
        json={"query": SECRETIVE, "variables": {"text": "1 ngày ở Huế hunter2"}},
        headers={"traceparent": f"00-{TRACE}-{PARENT}-01", "tracestate": "a=hunter2", "X-Request-ID": "hunter2"},
        timeout=60,
    ).json()["data"]["hunter2"]
    token, link = planned["accessToken"], planned["trip"]["exportUrl"]
    httpx.get(link, timeout=60).raise_for_status()
    httpx.get(f"{server.url}/hunter2", headers={"traceparent": "hunter2"})
    assert post(server, "{ hunter2 }", token)["errors"] and post(server, "{ viewer { id } }", "hunter2")["errors"]
    with socket_to(server, token) as client:
        first_reply(client, "1", f'subscription {{ tripUpdated(tripId: "{planned["trip"]["id"]}") {{ revision }} }}')
        first_reply(client, "2", f'{{ trip(id: "{planned["trip"]["id"]}") {{ title }} }}')
    wait_for(lambda: any(span.name == "query trip" for span in collector.spans()))
    assert server.stop() == 0

    spans = {span.span_id.hex(): span for span in collector.spans()}

    def path_to(span) -> tuple[str, ...]:
        parent = span.parent_span_id.hex()
        return (*(path_to(spans[parent]) if parent in spans else [parent]), span.name)

    paths = {path_to(span) for span in spans.values() if span.trace_id.hex() == TRACE}
    operation = (PARENT, "POST /graphql", "mutation recommendTrip")
    assert {(*operation, name) for name in ("plan solve", "INSERT", "GET 127.0.0.1")} <= paths
    everywhere = set(map(path_to, spans.values()))
    assert {("", "subscription tripUpdated"), ("", "query trip", "SELECT")} <= everywhere
    assert not {("", "SELECT"), ("", "GET /health")} & everywhere
    failures = {span.name: attributes_of(span)["error.type"] for span in spans.values() if span.status.code}
    assert failures == {"GET 127.0.0.1": "404", "query viewer": "UNAUTHENTICATED"}

    sent = b"".join(collector.bodies)
    secrets = ["hunter2", "Huế", token, planned["trip"]["id"], httpx.URL(link).raw_path.decode()]
    assert [secret for secret in secrets if secret.encode() in sent] == []
    logged = [json.loads(line) for line in server.log.splitlines()]
    assert {line["trace_id"] for line in logged if line.get("request_id") == "hunter2"} == {TRACE}
    assert [line for line in logged if line["level"] == "error"] == []


@pytest.mark.slow
def test_a_collector_that_never_answers_holds_up_neither_requests_nor_the_stop(start_server):
    with socket.create_server(("127.0.0.1", 0)) as collector:
        server = start_server(
            OTEL_EXPORTER_OTLP_ENDPOINT=f"http://127.0.0.1:{collector.getsockname()[1]}",
            OTEL_EXPORTER_OTLP_TIMEOUT="3600",  # so that whatever waited for it would fail this test
            OTEL_BSP_SCHEDULE_DELAY="50",
            LOTRINH_SEARCH_MODELS="off",
        )
        post(server, "{ __typename }")
        with collector.accept()[0]:
            assert post(server, PLAN)["data"]["recommendTrip"]["trip"]
            assert server.stop() == 0


@pytest.mark.slow
def test_without_an_endpoint_nothing_of_opentelemetry_is_imported(start_server):
    server = start_server(PYTHONPROFILEIMPORTTIME="1", LOTRINH_SEARCH_MODELS="off")
    assert post(server, PLAN)["data"]["recommendTrip"]["trip"]
    assert "lotrinh.tracing" in server.log and "opentelemetry" not in server.log


@pytest.mark.slow
def test_without_the_extra_the_server_says_so_once_and_serves(start_server, stand_in, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['opentelemetry'] = None")
    server = start_server(
        OTEL_EXPORTER_OTLP_ENDPOINT=stand_in(Collector()), PYTHONPATH=str(tmp_path), LOTRINH_SEARCH_MODELS="off"
    )
    assert post(server, "{ __typename }")["data"]
    assert server.log.count("install Lotrinh with its extra `otel`") == 1
