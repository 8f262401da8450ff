"""Finding and starting the app."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import EVENTS, VERSION, Hermes, glance, set_waits


def test_threads_that_come_together_start_one_app(hermes: Hermes) -> None:
    hermes.install()
    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(hermes.use, ["glance_baseline"] * 10))
    assert [answer["reason"] for answer in answers] == ["Taken."] * 10
    assert len(hermes.starts()) == 1


def test_the_app_is_detached_and_gets_no_credentials(
    hermes: Hermes, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("OPENAI_API_KEY", "made up")
    monkeypatch.setenv("ANDROID_HOME", "/sdk")
    monkeypatch.setenv("https_proxy", "http://me:secret@proxy.test:3128")
    hermes.install()
    hermes.use("glance_baseline")
    [start] = hermes.starts()
    assert "OPENAI_API_KEY" not in start["env"]
    assert start["env"]["ANDROID_HOME"] == "/sdk"
    assert start["env"]["https_proxy"] == "http://proxy.test:3128"
    assert start["env"]["GLANCE_HOME"] == str(hermes.data_dir)
    assert os.getsid(start["pid"]) != os.getsid(0)


def test_the_command_is_found_under_a_bare_path(hermes: Hermes, tmp_path: Path) -> None:
    (hermes.data_dir / "launch.json").write_text(json.dumps({"command": ["/removed/node", "a.js"]}))
    fake_app = Path(__file__).with_name("fake_app.py")
    for node in ("v9.0.0", "v24.1.0"):
        folder = tmp_path / ".nvm/versions/node" / node / "bin"
        folder.mkdir(parents=True)
        run = f'exec "{sys.executable}" "{fake_app}" {VERSION} {node} "$2" "$3"'
        for name, script in {
            "glance": "#!/usr/bin/env node\n",
            "node": f"#!/bin/sh\n{run}",
        }.items():
            (folder / name).write_text(script)
            (folder / name).chmod(0o755)
    assert hermes.use("glance_baseline")["reason"] == "Taken."
    assert hermes.starts()[0]["args"][1:] == ["v24.1.0", "serve", "--exit-when-idle"]


def test_a_turn_that_began_before_the_app_is_told_first(
    hermes: Hermes, monkeypatch: pytest.MonkeyPatch
) -> None:
    hermes.install()
    (hermes.data_dir / "hold").touch()
    monkeypatch.setattr(glance.app, "BACKLOG_S", 60)
    monkeypatch.setattr(glance.hooks, "BRIEF_S", 0.05)
    hermes.fire("pre_llm_call")
    hermes.fire("subagent_start")
    (hermes.data_dir / "hold").unlink()
    heard = hermes.use("glance_baseline")["heard"]
    assert heard == ["agent.turn", "agent.subagent", "agent.baseline"]


def test_a_failed_start_is_explained_and_not_repeated_by_hooks(
    hermes: Hermes, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(glance.launcher, "RETRY_S", 3600)
    hermes.install()
    (hermes.data_dir / "start-error.txt").write_text("The disk is full.\n")
    assert hermes.use("glance_check") == {
        "error": "The Glance app could not start: The disk is full."
    }
    assert [hermes.fire(hook) for hook in EVENTS] == [None] * 6
    assert len(hermes.starts()) == 1

    (hermes.data_dir / "start-error.txt").unlink()
    assert hermes.use("glance_baseline")["reason"] == "Taken."


def test_reinstalling_makes_the_next_hook_try_again(hermes: Hermes) -> None:
    broken = {"command": [sys.executable, "-c", "raise SystemExit(7)"]}
    (hermes.data_dir / "launch.json").write_text(json.dumps(broken))
    os.utime(hermes.data_dir / "launch.json", (1, 1))
    assert "exited with code 7" in hermes.use("glance_check")["error"]
    hermes.install()
    hermes.fire("pre_verify")
    assert hermes.use("glance_baseline")["heard"] == ["agent.verify", "agent.baseline"]


def test_a_start_that_hangs_stops_being_waited_for(
    hermes: Hermes, monkeypatch: pytest.MonkeyPatch
) -> None:
    hermes.install()
    (hermes.data_dir / "hold").touch()
    monkeypatch.setattr(glance.launcher, "START_S", 0.2)
    set_waits(monkeypatch, 2)
    assert "slow to start" in hermes.use("glance_check")["error"]
    with ThreadPoolExecutor(1) as pool:
        set_waits(monkeypatch, 50)
        assert pool.submit(lambda: list(map(hermes.fire, EVENTS))).result(40) == [None] * 6
    (hermes.data_dir / "hold").unlink()
    assert hermes.use("glance_baseline")["reason"] == "Taken."
    assert len(hermes.starts()) == 1


def test_a_start_that_exits_quietly_stops_being_waited_for(
    hermes: Hermes, monkeypatch: pytest.MonkeyPatch
) -> None:
    quiet = {"command": [sys.executable, "-c", ""]}
    (hermes.data_dir / "launch.json").write_text(json.dumps(quiet))
    monkeypatch.setattr(glance.launcher, "START_S", 0.5)
    monkeypatch.setattr(glance.launcher, "RACE_S", 0.1)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(lambda: list(map(hermes.fire, EVENTS))).result(50) == [None] * 6
