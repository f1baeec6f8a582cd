import http.client
import re
import signal
import stat

import psutil
import pytest
import requests

from entrelinhas.errors import InputError
from entrelinhas.web.server import serving
from tests.support import Shell, value
from tests.workbench.support import names_in

MARKS = {"c1": 40, "c2": 40, "c3": 40, "c4": 40, "c5": 40, "grader": "Rui"}


def test_nothing_is_served_without_the_token(full, serve):
    site = serve(full)
    paths = ["/", "/?token=errado", "/?token=é", "/api/essays", "/api/openapi.json", "/essays", "/docs"]
    pages = ["", "essays", "essays/1", "files/essays", "static/web/workbench.js"]
    for url in [site.origin + path for path in paths] + [site.root + path for path in pages]:
        response = requests.get(url, headers={"Authorization": "Bearer errado"}, cookies={"entrelinhas": "x"})
        assert (response.status_code, names_in(response.text)) == (401, set()), url
    assert site.session.get(f"{site.origin}/api/essays").status_code == 401
    assert "Berenice Pradera" in site.get("essays").text


def test_the_cookie_is_kept_from_scripts_and_from_other_ports(workspace, serve):
    site = serve(workspace)
    (cookie,) = site.session.cookies
    assert cookie.has_nonstandard_attr("HttpOnly")
    assert site.root == f"{site.origin}{cookie.path}/" != f"{site.origin}/"
    assert site.token not in site.root + cookie.value
    assert stat.S_IMODE((workspace.settings.home / "token").stat().st_mode) == 0o600
    assert serve(workspace).token == site.token


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "https://elsewhere.example"])
def test_a_form_from_another_site_changes_nothing(full, serve, origin):
    site = serve(full)
    response = site.session.post(f"{site.root}essays/1", MARKS, headers={"Origin": origin})
    assert response.status_code == 403
    assert not any(name.lower().startswith("access-control") for name in response.headers)
    assert value(full, "SELECT count(*) FROM human_grades WHERE grader = 'Rui'") == 0


def test_too_large_a_body_is_refused_before_it_is_sent(workspace, serve):
    site = serve(workspace)
    connection = http.client.HTTPConnection("127.0.0.1", site.port)
    headers = {"Authorization": f"Bearer {site.token}", "Content-Length": str(1 << 30)}
    connection.request("POST", "/api/essays", headers=headers)
    assert connection.getresponse().status == 413
    connection.close()


def test_a_port_in_use_is_reported(workspace, serve):
    with pytest.raises(InputError, match="--port"), serving(workspace.settings, port=serve(workspace).port):
        pass


def test_serve_prints_an_address_on_loopback_and_stops_cleanly(workspace):
    process = Shell(workspace).start("serve", "--port", "0")
    try:
        address = re.search(r"http://\S+", process.stderr.readline())[0]
        assert "Corrigir redações" in requests.get(address).text
        listening = [
            each for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"
        ]
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        assert "Watching" in process.stderr.readline()
        process.send_signal(signal.SIGTERM)
        assert process.wait(120) == 0
    finally:
        process.kill()
        process.communicate()
