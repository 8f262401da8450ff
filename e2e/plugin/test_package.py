"""The folder is what Hermes' installer, scanner and validator expect."""

import ast
import json
import sys

import yaml
from conftest import PLUGIN, VERSION, Hermes
from tools.skills_guard import scan_file

MANIFEST = yaml.safe_load((PLUGIN / "plugin.yaml").read_text())


def test_the_manifest_lists_what_is_registered(hermes: Hermes) -> None:
    assert MANIFEST["provides_hooks"] == list(hermes.hooks)
    assert MANIFEST["provides_tools"] == list(hermes.tools)
    assert "manifest_version" not in MANIFEST


def test_the_plugin_has_the_version_of_the_app() -> None:
    package = json.loads((PLUGIN.parent / "package.json").read_text())
    assert MANIFEST["version"] == VERSION == package["version"]


def test_it_imports_only_the_standard_library_and_hermes_public_modules() -> None:
    imported = set()
    for file in PLUGIN.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module or "")
    outside = {name for name in imported if name.split(".")[0] not in sys.stdlib_module_names}
    assert outside == {"hermes_constants", "hermes_cli.config"}


def test_hermes_threat_patterns_find_nothing_serious() -> None:
    findings = [finding for file in PLUGIN.rglob("*.*") for finding in scan_file(file)]
    assert "python_subprocess" in {finding.pattern_id for finding in findings}
    assert [finding for finding in findings if finding.severity in ("high", "critical")] == []
