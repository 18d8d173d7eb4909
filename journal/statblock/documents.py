"""Finding JSON, YAML, TOML and XML in a paste, and parsing each into plain lists and tables."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
lazy from xml.etree import ElementTree

import tomli
lazy import yaml

from engine.basics.mistake import Mistake

OPENS_JSON = re.compile(r"^(?:[\w ]{1,40}=)?[ \t]*(?=(?:\[\s*)?\{\s*(?:[\"']|\w+: ))", re.M)
FENCED = re.compile(r"^```\w*\n(.*?)^```", re.M | re.S)
YAML_LINE = re.compile(r"\s|#|---|- |[^:]+:(?:\s|$)|$")
NESTED_YAML = re.compile(r":[ \t]*(?:[\[{]|\n +\S|\n- +\w+:)|^- +\w+:.*\n +\w+:", re.M)


class Document(NamedTuple):
    tree: Any
    source: str
    problem: str = ""
    strict: bool = True
    """False where it may only be free text that happens to parse."""


def documents_in(text: str) -> Iterator[str | Document]:
    """The text, with a document in place of each stretch that is one."""
    if whole := _whole(text):
        yield whole
        return
    for at, stretch in enumerate(FENCED.split(text)):
        if at % 2 and (fenced := _whole(stretch)):
            yield fenced
        else:
            yield from _json_in(stretch)


def _json_in(text: str) -> Iterator[str | Document]:
    done = 0
    while opening := OPENS_JSON.search(text, done):
        yield text[done : opening.start()]
        try:
            tree, done = json.JSONDecoder(strict=False).raw_decode(text, opening.end())
            yield Document(tree, text[opening.end() : done])
        except json.JSONDecodeError as error:
            # YAML's parser also takes single quotes and a comma too many.
            done = max(text.rfind("}"), text.rfind("]"), opening.end()) + 1
            source = text[opening.end() : done]
            tree = _yaml(re.sub(r"(?m)\s//.*$", "", source))
            problem = "" if tree else f"it is broken JSON: {error.msg.lower()}, at line {error.lineno}."
            yield Document(tree, source, problem)
    yield text[done:]


def _whole(text: str) -> Document | None:
    if re.match(r"\s*<(?:\?xml|[Cc]haracter|root|npc)", text):
        return _xml(text)
    tree = None
    if re.search(r'^\w+ = "', text, re.M):
        try:
            tree = tomli.loads(text)
        except tomli.TOMLDecodeError:
            return None
    elif NESTED_YAML.search(text) and not OPENS_JSON.match(text.lstrip()):
        tree = _yaml(text) if all(map(YAML_LINE.match, text.split("\n"))) else None
    return Document(tree, text, strict=False) if tree else None


def _yaml(text: str) -> Any:
    """Every value stays text, since YAML would take the UPP 777777 for a number. None if it is not plain YAML."""

    def plain(node: yaml.Node) -> Any:
        if id(node) in seen:
            raise yaml.YAMLError("an alias could repeat a part without end")
        seen.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            return [plain(each) for each in node.value]
        if not isinstance(node, yaml.MappingNode):
            return node.value
        table = {str(plain(name)): plain(value) for name, value in node.value}
        if len(table) < len(node.value):
            raise yaml.YAMLError("a label that comes twice shows that this is a text about several people")
        return table

    seen: set[int] = set()
    try:
        nodes = list(yaml.compose_all(text, Loader=yaml.BaseLoader))
        trees = [plain(node) for node in nodes]
    except yaml.YAMLError:
        return None
    return trees if all(isinstance(tree, dict | list) for tree in trees) else None


def _xml(text: str) -> Document:
    def plain(element: ElementTree.Element) -> Any:
        tags = [child.tag for child in element]
        if tags[1:] and len(set(tags)) == 1:
            return [plain(child) for child in element]
        attributes = {name: value for name, value in element.attrib.items() if name != "type"}
        table: dict[str, Any] = dict(attributes)
        for child in element:
            alike = [plain(each) for each in element.findall(child.tag)] if child.tag not in table else []
            table.setdefault(child.tag, alike if alike[1:] else alike[0] if alike else "")
        words = (element.text or "").strip()
        return table | {"value" if "name" in table else "name": words} if table and words else table or words

    if "<!ENTITY" in text:
        raise Mistake("XML that declares entities is not read.")
    try:
        return Document(plain(ElementTree.fromstring(text.strip())), text)
    except ElementTree.ParseError as error:
        return Document(None, text, f"it is broken XML: {error}.")
