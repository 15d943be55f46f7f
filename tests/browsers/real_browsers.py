"""Headless Chromium and Firefox on throw-away profiles, in a namespace that has no network."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.conftest import require

PATIENCE = 90  # seconds after which a browser counts as hung
CHROMIUM_FIRST_RUN = Path("/etc/chromium/master_preferences")


def eventually(probe):
    """Browsers send no signal when they have finished starting or saving."""
    deadline = time.monotonic() + PATIENCE
    while not (result := probe()):
        assert time.monotonic() < deadline, "the browser never got there"
        time.sleep(0.1)
    return result


@contextlib.contextmanager
def isolated(script, arguments, home):
    require(sys.platform == "linux", "only Linux has network namespaces")
    allowed = shutil.which("unshare") and not subprocess.run(["unshare", "-nm", "true"]).returncode
    require(allowed, "there is no right to make a network namespace")
    with subprocess.Popen(
        ["unshare", "-nm", "sh", "-ec", script, "sh", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={"HOME": str(home), "TMPDIR": "/tmp", "LANG": "C.UTF-8", "PATH": os.environ["PATH"]},
        start_new_session=True,
    ) as process:

        def stop():
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        watchdog = threading.Timer(PATIENCE, stop)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            stop()


class Chromium:
    def __init__(self, process, profile):
        self.process, self.profile = process, profile
        self.number = 0
        target = self._call("Target.createTarget", url="chrome://bookmarks")["targetId"]
        self.session = self._call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        eventually(lambda: self.run("Boolean(globalThis.chrome?.bookmarks)"))

    def run(self, expression):
        options = {"expression": expression, "awaitPromise": True, "returnByValue": True}
        answer = self._call("Runtime.evaluate", {"sessionId": self.session}, **options)
        assert "exceptionDetails" not in answer
        return answer["result"].get("value")

    def _call(self, method, address=None, **params):
        self.number += 1
        message = {"id": self.number, "method": method, "params": params, **(address or {})}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            data = bytearray()
            while (byte := self.process.stdout.read(1)) != b"\0":
                assert byte, "Chromium has gone"
                data += byte
            if (answer := json.loads(data)).get("id") == self.number:
                assert "error" not in answer
                return answer["result"]


@contextlib.contextmanager
def chromium(home, html):
    """Its first run imports `html` with the importer that its menu uses."""
    require(shutil.which("chromium") and CHROMIUM_FIRST_RUN.exists(), "Debian's chromium is not installed")
    settings = home / "first-run.json"
    distribution = {"import_bookmarks": False, "import_bookmarks_from_file": str(html)}
    settings.write_text(json.dumps({"distribution": distribution}))
    script = f"""mount --bind "$1" {CHROMIUM_FIRST_RUN}
        exec chromium --headless --force-first-run --user-data-dir="$2" --remote-debugging-pipe \
            --no-sandbox --password-store=basic --disable-gpu --disable-background-networking \
            --disable-component-update --disable-sync --disable-breakpad about:blank \
            3<&0 4>&1 0</dev/null 1>&2
    """
    with isolated(script, [settings, home / "chromium"], home) as process:
        yield Chromium(process, home / "chromium" / "Default")


class Firefox:
    def __init__(self, process, profile):
        self.process, self.profile = process, profile
        self._call("WebDriver:NewSession")
        self._call("Marionette:SetContext", value="chrome")
        eventually(lambda: self.run("return started"))

    def run(self, body, *arguments):
        script = """
            const load = name => ChromeUtils.importESModule(`resource://gre/modules/${name}.sys.mjs`)[name];
            const [places, html, json] = ["PlacesUtils", "BookmarkHTMLUtils", "BookmarkJSONUtils"].map(load);
            const started = Boolean(await places.bookmarks.fetch({parentGuid: "menu________", index: 0}));
        """
        script = f"return (async (...args) => {{ {script} {body} }})(...arguments)"
        return self._call("WebDriver:ExecuteScript", script=script, args=arguments)["value"]

    def _call(self, command, **params):
        self.process.stdin.write(json.dumps([command, params]).encode() + b"\n")
        self.process.stdin.flush()
        error, result = json.loads(self.process.stdout.readline())
        assert not error, error
        return result


@contextlib.contextmanager
def firefox(home):
    program = shutil.which("firefox-esr")
    require(program and shutil.which("ip"), "firefox-esr or iproute2 is not installed")
    profile = home / "firefox"
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
    relay = Path(__file__).with_name("marionette_relay.py")
    with isolated('ip link set lo up; exec "$@"', [sys.executable, relay, program, profile], home) as process:
        yield Firefox(process, profile)
