import ast
import sys
from pathlib import Path

import game.engine


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def test_the_engine_imports_only_itself_and_the_standard_library():
    files = Path(game.engine.__file__).parent.rglob("*.py")
    modules = {module for path in files for module in imported_modules(path)}
    outside = {module.split(".")[0] for module in modules if not module.startswith("game.engine")}
    assert "dataclasses" in outside
    assert outside - sys.stdlib_module_names == set()
