"""The embedded server behind nginx, with the configuration from the docs."""

import os
import re
import shutil
import socket
import subprocess

import pytest
import requests

from tests.processes import ROOT, Process, embedded_environment, free_port, serving, wait_until
from tests.web import FormSession, set_up

pytestmark = pytest.mark.slow


def documented_configuration(folder, tls_port, server_port):
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{tls_port}").replace(":8000", f":{server_port}")
    site = site.replace("/etc/gamut", str(folder)).replace("/var/log/nginx", str(folder))
    spools = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    in_the_foreground = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{in_the_foreground} http {{ access_log off; {spools} {site} }}"


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_club_is_set_up_through_a_tls_proxy(tmp_path):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not nginx or not shutil.which("openssl"):
        pytest.skip("needs nginx and openssl")
    make_certificate = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=localhost"
        " -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(make_certificate.split(), cwd=tmp_path, check=True, capture_output=True)
    tls_port, port = free_port(), free_port()
    site = f"https://127.0.0.1:{tls_port}"
    (tmp_path / "nginx.conf").write_text(documented_configuration(tmp_path, tls_port, port))
    with (
        serving(env=embedded_environment(tmp_path / "data", GAMUT_URL=site), port=port) as server,
        Process([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as proxy,
    ):
        wait_until(lambda: accepts(tls_port) or proxy.poll(), "nginx")
        assert proxy.poll() is None, proxy.output
        browser = FormSession()
        browser.trust_env, browser.verify = False, str(tmp_path / "certificate.pem")
        link = re.search(rf"{site}/l/\w+", server.output)[0]
        set_up(link, browser)

        page = browser.submit(f"{site}/c/meeples/players/add/", roster="Ana")
        assert (page.url, "Ana" in page.text) == (f"{site}/c/meeples/players/", True)
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert {cookie.secure for cookie in browser.cookies} == {True}
        assert browser.get(f"{site}/static/site/base.css").status_code == 200
        assert requests.get(server.url, allow_redirects=False).headers["Location"].startswith("https://")
    log = (tmp_path / "gamut.log").read_text()
    assert "/c/meeples/players/" in log
    assert link.rpartition("/")[2] not in log
