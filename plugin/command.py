"""The command line and environment that start the app."""

import json
import os
import re
import shutil
from pathlib import Path

from .protocol import VERSION, GlanceError

NOT_INSTALLED = (
    'The Glance app was not found; install it as its README says, then run "glance install hermes".'
)

# Where npm puts commands. A Dock launch or a service has none of these on its PATH.
USUAL_FOLDERS = (
    "~/.nvm/versions/node/*/bin",
    "~/.local/share/fnm/node-versions/*/installation/bin",
    "~/Library/Application Support/fnm/node-versions/*/installation/bin",
    "~/.local/share/mise/installs/node/*/bin",
    "~/.asdf/installs/nodejs/*/bin",
    "~/.volta/bin",
    "~/.npm-global/bin",
    "~/.local/bin",
    "~/AppData/Roaming/npm",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/home/linuxbrew/.linuxbrew/bin",
)

# Hermes holds its providers' credentials in its environment. The app outlives it and runs a
# browser, so it inherits only what it needs to find and run its tools.
ALLOW_LIST = Path(__file__).with_name("environment.json")


def launch_record(home: Path) -> Path:
    """The file in which `glance install hermes` says how to start the app."""
    return home / "plugin-data" / "glance" / "launch.json"


def find_command(home: Path) -> list[str]:
    try:
        command = [str(part) for part in json.loads(launch_record(home).read_bytes())["command"]]
    except (OSError, ValueError, KeyError, TypeError):
        command = []
    # The record goes stale when that Node or that copy of Glance is removed.
    if command and all(os.path.exists(part) for part in command if os.path.isabs(part)):
        return command
    glance = shutil.which("glance", path=os.pathsep.join([os.getenv("PATH", ""), *_folders()]))
    if not glance:
        raise GlanceError(NOT_INSTALLED)
    return [glance, "serve", "--exit-when-idle"]


def installed_build(home: Path) -> str:
    """The build that the launch record would start now, which an upgrade changes."""
    try:
        return Path(json.loads(launch_record(home).read_bytes())["build_file"]).read_text().strip()
    except (OSError, ValueError, KeyError, TypeError):
        return VERSION


def app_environment(program: str, home: Path, data_dir: Path) -> dict[str, str]:
    # The `glance` command needs a `node`, which is usually beside it.
    folders = [os.getenv("PATH", os.defpath), os.path.dirname(program)]
    if not shutil.which("node", path=os.pathsep.join(folders)):
        folders += _folders()
    return {
        **_inherited(),
        "PATH": os.pathsep.join(filter(None, folders)),
        "HERMES_HOME": str(home),
        "GLANCE_HOME": str(data_dir),
    }


def _inherited() -> dict[str, str]:
    allowed = [name for names in json.loads(ALLOW_LIST.read_bytes()).values() for name in names]
    inherited = {}
    for name in allowed:
        if (value := os.getenv(name)) is None:
            continue
        # Hermes points these into a profile, which it prunes, at a path too long for a socket.
        if name in ("TMPDIR", "TEMP", "TMP") and value == os.getenv("HERMES_SCRATCH_DIR"):
            continue
        # Chromium takes no password from a proxy's address.
        is_proxy = name.upper().endswith("_PROXY")
        inherited[name] = re.sub(r"^(\w+://)?.*@", r"\1", value) if is_proxy else value
    return inherited


def _folders() -> list[str]:
    """Of several versions of Node, the newest comes first."""
    folders = []
    for pattern in USUAL_FOLDERS:
        if pattern.startswith("~/"):
            found = [str(folder) for folder in Path.home().glob(pattern[2:])]
            folders += sorted(found, key=_version_in, reverse=True)
        else:
            folders.append(pattern)
    return folders


def _version_in(folder: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", folder)]
