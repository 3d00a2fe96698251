"""The JSON interface answers a bad request with an error, and raises nothing."""

import json

import pytest

from rulewright.runtime.interface import Interface
from support import bundled

QUESTION = {"do": "odds", "procedure": "skill_check", "inputs": {"characteristic": 7}}


@pytest.fixture
def interface():
    return Interface(bundled("infinity-drive").rulebook.package)


@pytest.mark.parametrize("depth", [40, 600, 100_000])
@pytest.mark.parametrize(("key", "name"), [("inputs", "characteristic"), ("given", "success")])
def test_a_deeply_nested_value(interface, key, name, depth):
    text = json.dumps(QUESTION | {key: {name: "HERE"}}).replace('"HERE"', "[" * depth + "]" * depth)
    error = json.loads(interface.answer_json(text))["error"]
    assert (error["kind"], error["message"]) == ("request", "the request is nested too deeply")


@pytest.mark.parametrize("key", ["inputs", "given"])
def test_a_name_that_is_not_text(interface, key):
    assert "called `1`" in interface.answer(QUESTION | {key: {1: 7}})["error"]["message"]
