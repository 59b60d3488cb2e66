"""WebKit and Firefox, as a system's packages have them. Playwright drives only builds of its own.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over a socket that it calls Marionette.

Browsers trust localhost as they do HTTPS, and a room's phones get no such trust. So pages are opened at
`SITE`. No name is looked up: the test's server is the browser's proxy, and gets every request that it makes.
"""

import json
import os
import shutil
import signal
import socket
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlsplit

import pytest
import requests

from tests.processes import Process, free_port, wait_until

SITE = "http://gamut.test"
SECONDS_A_COMMAND = 300
WINDOW = {"width": 500, "height": 900}  # as narrow as Firefox goes

# Each command's path over HTTP, and its name in Marionette.
COMMANDS = {
    "open": ("url", "Navigate"),
    "run": ("execute/sync", "ExecuteScript"),
    "act": ("actions", "PerformActions"),
    "resize": ("window/rect", "SetWindowRect"),
}

# Notes a script's error from now on. Leaving a page cuts off its requests, which is no fault.
WATCH = """
    window.onerror = (message) => sessionStorage.setItem("fault", `${location}: ${message}`);
    window.onunhandledrejection = ({reason}) => {
        if (!/Load failed|NetworkError|AbortError/.test(reason)) window.onerror(reason);
    };
"""
# The innermost element that shows the text, once the page has loaded.
FIND = """
    const [selector, text] = arguments;
    const element = document.readyState === "complete" && [...document.querySelectorAll(selector)].findLast(
        (each) => each.checkVisibility() && (each.innerText ?? each.textContent).includes(text)
    );
    if (!element) return null;
"""
# Its middle, if a finger would land on it there. A live page may still move before the finger comes down,
# so a tap on anything else has no effect. What came of the tap is kept where the next page can read it.
AIM = """
    element.scrollIntoView({block: "center"});
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    if (!element.contains(document.elementFromPoint(x, y))) return null;

    window.aiming?.abort();
    const aiming = (window.aiming = new AbortController()), options = {capture: true, signal: aiming.signal};
    const on = (type, listener) => window.addEventListener(type, listener, options);
    sessionStorage.removeItem("tap");
    on("pointerup", () => sessionStorage.setItem("tap", "missed"));
    on("mousedown", (event) => element.contains(event.target) || event.preventDefault());
    on("click", (event) => {
        if (element.contains(event.target)) {
            sessionStorage.setItem("tap", "landed");
            aiming.abort();
        } else {
            event.preventDefault();
            event.stopImmediatePropagation();
        }
    });
    return {x, y};
"""


class CommandFailed(Exception):
    pass


class Phone:
    """One browser, with cookies of its own. Each method waits for what it needs."""

    def __init__(self, send):
        self.send = send
        send("resize", WINDOW)

    def open(self, path):
        self.send("open", {"url": SITE + path})

    def run(self, script, *arguments):
        return self.send("run", {"script": script, "args": arguments})

    def wait_for(self, script, *arguments):
        def answer():
            with suppress(CommandFailed):  # one page is giving way to the next
                return self.run(script, *arguments)

        try:
            return wait_until(answer, arguments or script, every=0.1)
        except AssertionError as error:
            error.add_note(self.run("return `${location}\\n${document.body.innerText}`"))
            raise

    def shows(self, text, within="main"):
        self.wait_for(WATCH + FIND + "return true", within, text)

    def tap(self, selector="a, button, summary", *, text=""):
        def lands():
            place = self.wait_for(WATCH + FIND + AIM, selector, text)
            steps = [{"type": "pointerMove", "duration": 0, **place}]
            steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            self.send("act", {"actions": [{"type": "pointer", "id": "finger", "actions": steps}]})
            return self.wait_for("return sessionStorage.getItem('tap')") == "landed"

        wait_until(lands, f"a tap on {text or selector}")

    def type(self, selector, text):
        self.tap(selector)
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.send("act", {"actions": [{"type": "key", "id": "keys", "actions": steps}]})
        self.wait_for("return document.querySelector(arguments[0]).value === arguments[1]", selector, text)

    @property
    def fault(self):
        """The last error of the site's scripts, on any page that has been looked at."""
        return self.run("return sessionStorage.getItem('fault')")


@contextmanager
def running(program, *arguments, folder, **environment):
    """A program that keeps its files in `folder`, and ends with every process that it has started."""
    if not shutil.which(program):
        pytest.skip(f"needs {program} on PATH")
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "LANG")}
    environment = {**kept, "HOME": str(folder), "TMPDIR": str(folder), **environment}
    with Process([program, *arguments], env=environment, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def when_ready(process, attempt):
    def answer():
        assert process.poll() is None, process.output
        with suppress(OSError):
            return attempt()

    return wait_until(answer, process.args[0], SECONDS_A_COMMAND)


@contextmanager
def webkit(server, folder):
    with ExitStack() as stack:
        screen = stack.enter_context(running("Xvfb", "-displayfd", 1, "-nolisten", "tcp", folder=folder))
        stack.callback(screen.wait)
        stack.callback(screen.terminate)  # so that it removes its socket
        display = when_ready(screen, lambda: next(filter(str.isdigit, screen.output.splitlines()), None))
        port = free_port()
        options = {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        driver = stack.enter_context(running("WebKitWebDriver", f"--port={port}", folder=folder, **options))
        http = stack.enter_context(requests.Session())
        http.trust_env = False

        def call(path, body=None):
            method, address = "GET" if body is None else "POST", f"http://127.0.0.1:{port}/{path}"
            answer = http.request(method, address, json=body, timeout=SECONDS_A_COMMAND)
            if not answer.ok:
                raise CommandFailed(answer.text)
            return answer.json()["value"]

        when_ready(driver, lambda: call("status"))
        proxy = {"proxyType": "manual"} | dict.fromkeys(
            ["httpProxy", "sslProxy"], urlsplit(server.url).netloc
        )
        wanted = {"proxy": proxy, "webkitgtk:browserOptions": {"args": ["--automation"]}}
        session = call("session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        yield Phone(lambda command, body: call(f"session/{session}/{COMMANDS[command][0]}", body))


@contextmanager
def firefox(server, folder):
    port = urlsplit(server.url).port
    preferences = {
        "marionette.port": 0,  # it takes a free one, and writes the number in the profile
        "dom.security.https_first": False,
        "network.proxy.type": 1,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
        **{f"network.proxy.{scheme}_port": port for scheme in ("http", "ssl")},
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    (folder / "user.js").write_text("\n".join(lines))
    program = "firefox-esr" if shutil.which("firefox-esr") else "firefox"
    with running(program, "--headless", "--marionette", "--profile", folder, folder=folder) as browser:
        address = "127.0.0.1", int(when_ready(browser, (folder / "MarionetteActivePort").read_text))
        with socket.create_connection(address, SECONDS_A_COMMAND) as line, line.makefile("rb") as incoming:

            def receive():
                length = b""
                while (digit := incoming.read(1)).isdigit():
                    length += digit
                assert length, browser.output
                return json.loads(incoming.read(int(length)))

            def call(name, body):
                message = json.dumps([0, 1, f"WebDriver:{name}", body or {}])
                line.sendall(f"{len(message)}:{message}".encode())
                *_, error, answer = receive()
                if error:
                    raise CommandFailed(error)
                return answer and answer.get("value")

            receive()  # its greeting
            call("NewSession", {})
            yield Phone(lambda command, body: call(COMMANDS[command][1], body))
