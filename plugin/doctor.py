"""`hermes glance doctor`: the app's own checks, reached the way the hooks reach it."""

import argparse
import json
import sys
import time

from .connection import NONSENSE
from .hermes import Hermes, is_set
from .protocol import VERSION, GlanceError, Json, describe_mismatch

# Includes a cold start of the browser and a test capture.
DOCTOR_S = 120.0

MARKS = {"ok": "ok   ", "note": "note ", "fault": "FAULT"}
SWITCHES = {"GLANCE_OFF": "Everything is off", "EYES_OFF": "Media notes are off"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="glance_command", required=True, metavar="doctor")
    doctor = commands.add_parser("doctor", help="check the app, its targets and this plugin")
    doctor.add_argument("--json", action="store_true", help="print the findings as JSON")


def main(hermes: Hermes, options: argparse.Namespace) -> None:
    """Exits by itself, because Hermes 0.19 ignores what a command returns."""
    report = examine(hermes)
    print(json.dumps(report, indent=2) if options.json else _format(report))
    sys.exit(2 if any(finding["status"] == "fault" for finding in report["findings"]) else 0)


def examine(hermes: Hermes) -> Json:
    switches = [
        _finding("switch", name, "note", f"{effect} while {name} is set.")
        for name, effect in SWITCHES.items()
        if is_set(name)
    ]
    params = {
        "hermes_home": str(hermes.home()),
        "cwd": hermes.cwd(""),
        "device": hermes.device(),
        "remote": hermes.remote(),
    }
    app = hermes.app()
    try:
        report = app.call("doctor", params, time.monotonic() + DOCTOR_S, patient=True)
        if app.status is None or not _is_report(report):
            raise GlanceError(NONSENSE)
    except GlanceError as error:
        return {"findings": [_finding("app", "App", "fault", str(error)), *switches]}
    if app.status.version == VERSION:
        link = _finding("app", "App", "ok", f"Glance {VERSION} answers (pid {app.status.pid}).")
    else:
        link = _finding("app", "App", "note", describe_mismatch(app.status.version))
    return report | {"findings": [link, *switches, *report["findings"]]}


def _is_report(report: Json) -> bool:
    findings = report.get("findings")
    return isinstance(findings, list) and all(
        isinstance(finding, dict) and finding.get("status") in MARKS for finding in findings
    )


def _finding(name: str, title: str, status: str, detail: str) -> Json:
    return {"id": name, "title": title, "status": status, "detail": detail}


def _format(report: Json) -> str:
    lines = []
    for finding in report["findings"]:
        lines.append(f"{MARKS[finding['status']]}  {finding.get('title')}: {finding.get('detail')}")
        if finding.get("fix"):
            lines.append(f"       Fix: {finding['fix']}")
    if report.get("log"):
        lines += ["", f"Log: {report['log']}"]
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
