"""Holds data/vocabulary/errors.toml to the source, which is read rather than run so that no rare refusal is missed."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from string import Formatter

import pytest

import data

ROOT = data.FOLDER.parent
PACKAGES = ("adapters", "db", "domain", "lotrinh", "resolvers", "schema")
WORDINGS = data.table("vocabulary/errors")
RELAY = "adapters/documents/sandbox.py"  # it raises again whatever its child process raised

ABBREVIATIONS = r"PDF|EML|HTML|ICS|UTF|MB|GB|VND|USD|EUR|VN"
JARGON = re.compile(
    rf"\b[a-z]+[A-Z]\w*|\b[A-Z][a-z]+[A-Z]\w*|\b(?!(?:{ABBREVIATIONS})\b)[A-Z][A-Z_]+\b|\b[a-z]+_[a-z_]+\b"
    r"|`|\blotrinh\b|(?<!\S)--?[a-z]"
)


@dataclass(frozen=True)
class Maker:
    """`Refusal`, or a function that hands its own `reason` on to one."""

    position: int  # of the reason among its arguments
    params: frozenset[str] = frozenset()  # those that it adds


@dataclass(frozen=True)
class Call:
    where: str
    name: str
    args: list[ast.expr]
    keywords: frozenset[str]
    function: ast.FunctionDef | ast.AsyncFunctionDef | None

    @property
    def parameters(self) -> list[str]:
        return [each.arg for each in self.function.args.posonlyargs + self.function.args.args] if self.function else []


def name_of(node: ast.expr) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def calls_in(node: ast.AST, file: str, function=None) -> Iterator[Call]:
    if isinstance(node, ast.Call):
        called, *args = node.args if name_of(node.func) == "check" and node.args else [node.func, *node.args]
        keywords = frozenset(each.arg for each in node.keywords if each.arg)
        yield Call(f"{file}:{node.lineno}", name_of(called), args, keywords, function)
    for child in ast.iter_child_nodes(node):
        yield from calls_in(child, file, node if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) else function)


@cache
def all_calls() -> list[Call]:
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    return [call for file in files for call in calls_in(ast.parse(file.read_bytes()), str(file.relative_to(ROOT)))]


def reasons_in(node: ast.expr, call: Call) -> list[str]:
    match node:
        case ast.Constant(str() as reason):
            return [reason]
        case ast.IfExp():
            return reasons_in(node.body, call) + reasons_in(node.orelse, call)
        case ast.Name() if call.function:
            assignments = (each for each in ast.walk(call.function) if isinstance(each, ast.Assign))
            earlier = [
                each for each in assignments if name_of(each.targets[0]) == node.id and each.lineno < node.lineno
            ]
            values = [each.value for each in sorted(earlier, key=lambda each: each.lineno)[-1:]]
            if values or call.where.startswith(RELAY):
                return [reason for value in values for reason in reasons_in(value, call)]
    raise AssertionError(f"{call.where}: write the reason out, so that this test can read it")


@cache
def raised() -> list[tuple[str, str, frozenset[str]]]:
    """Where each reason is raised, and with which parameters."""
    found, makers = [], [("Refusal", Maker(1))]
    for name, maker in makers:  # it grows
        for call in all_calls():
            if call.name != name or (name != "Refusal" and len(call.args) <= maker.position):
                continue
            reason, params = call.args[maker.position], maker.params | call.keywords
            if not (isinstance(reason, ast.Name) and reason.id in call.parameters):
                found += [(call.where, each, params) for each in reasons_in(reason, call)]
            elif (forwarder := (call.function.name, Maker(call.parameters.index(reason.id), params))) not in makers:
                makers.append(forwarder)
    return found


def placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_reason_is_worded_in_both_languages_with_the_parameters_that_it_is_raised_with():
    extras = {key.removeprefix("also_") for key in WORDINGS if key.startswith("also_")}
    faults = [
        f"{where}: {reason}.{language} with {sorted(params)}"
        for where, reason, params in raised()
        for language in ("vi", "en")
        if not (template := WORDINGS.get(reason, {}).get(language)) or placeholders(template) != params - extras
    ]
    assert faults == []


def test_both_languages_ask_for_the_same_known_formats():
    for key, entry in WORDINGS.items():
        vi, en = ({part[1:3] for part in Formatter().parse(entry[each]) if part[1]} for each in ("vi", "en"))
        assert vi == en and {format for _, format in en} <= {"", "n", "date", "weekday", "duration", "or"}, key


def test_no_wording_is_unused():
    added = [call.keywords for call in all_calls() if call.name == "adding"]
    params = frozenset().union(*added, *(params for _, _, params in raised()))
    assert WORDINGS.keys() - {reason for _, reason, _ in raised()} - {f"also_{name}" for name in params} == set()


def test_an_added_sentence_needs_only_its_own_parameter():
    for key in filter(re.compile("also_").match, WORDINGS):
        assert [placeholders(WORDINGS[key][each]) for each in ("vi", "en")] == [{key.removeprefix("also_")}] * 2


def test_no_wording_names_a_field_an_enum_value_or_a_command():
    sentences = {
        f"{key}.{language}": re.sub(r"\{.*?\}", "1", template)
        for key, entry in WORDINGS.items()
        for language, template in entry.items()
    }
    assert {key: found[0] for key, sentence in sentences.items() if (found := JARGON.search(sentence))} == {}


@pytest.mark.parametrize(
    "sentence",
    ["Raise maxCost.", "Choose PREFER_INDOOR.", "Be a VIEWER.", "Give `days`.", "Run lotrinh import.", "Pass --json."],
)
def test_jargon_is_recognised(sentence):
    assert JARGON.search(sentence)
