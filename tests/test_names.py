"""A name in the source stands for one thing."""

import ast
from collections import Counter
from pathlib import Path

import digest

MODULES = [path for path in Path(digest.__file__).parent.rglob("*.py") if "bundled" not in path.parts]


def shared(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_no_two_classes_share_a_name():
    nodes = (node for path in MODULES for node in ast.parse(path.read_bytes()).body)
    assert shared(node.name for node in nodes if isinstance(node, ast.ClassDef)) == []
