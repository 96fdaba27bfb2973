"""Starting and stopping the web server, who gets in, its health, and its worker."""

import asyncio
import os
import re
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import psutil
import pytest

from digest.manage.checks import check
from digest.model.errors import DigestError, Unreadable, UsageError
from digest.settings.loading import Watched
from digest.web import worker
from digest.web.server import in_background
from tests.visitor import FERRY, Visitor, visiting
from tests.world import wait_until

PASSWORD = "sésame: ouvre-toi"
LOGIN = (b"anyone", PASSWORD.encode())


@pytest.mark.parametrize(("host", "web"), [("0.0.0.0", {}), (None, {"public_url": "https://news.example"})])
def test_it_does_not_start_in_the_open_without_a_password(world, host, web):
    world.configure(web=web | {"password": ""})
    with pytest.raises(UsageError, match="without a password"), visiting(world, host):
        pass


def test_a_port_in_use_is_named(world):
    world.configure()
    port = world.site().port
    server = in_background(Watched(world.config, check), None, port)
    with pytest.raises(DigestError, match=f"{port}: Address already in use. Choose another"), server:
        pass


def test_an_empty_installation_says_what_to_do_under_a_strict_policy(world):
    world.configure()
    advice = {
        "/": "feeds add",
        "/digests": "run",
        "/search": "poll",
        "/topics": "poll",
        "/status": "feeds add",
    }
    with visiting(world) as visitor:
        for path, command in advice.items():
            answer = visitor.get(path)
            assert answer.ok and f"<code>digest {command}" in answer.text
            assert re.fullmatch(
                "default-src 'none'.*img-src 'self'", answer.headers["Content-Security-Policy"]
            )
        assert visitor.get("/docs").status_code == visitor.get("/redoc").status_code == 404


def test_on_loopback_strange_hosts_proxies_and_other_sites_forms_are_refused(world):
    world.configure()
    with visiting(world) as visitor:
        for headers, status in [
            ({"Host": "LOCALHOST:9"}, 200),
            ({"Host": "[::1]:9"}, 200),
            ({"Host": "other.example"}, 400),
            ({"Host": "localhost.other.example"}, 400),
            ({"X-Forwarded-For": "192.0.2.1"}, 403),
            ({"Sec-Fetch-Site": "cross-site"}, 200),
        ]:
            assert visitor.get("/", headers=headers).status_code == status, headers
        for headers, refused in [
            ({"Sec-Fetch-Site": "same-origin"}, False),
            ({"Origin": visitor.address}, False),
            ({"Sec-Fetch-Site": "same-site"}, True),
            ({"Origin": "http://other.example"}, True),
            ({"Origin": "null"}, True),
        ]:
            assert (visitor.post("/summarize", headers=headers).status_code == 403) == refused, headers


def test_the_password_guards_everything_but_the_health_check(world):
    world.configure(web={"password": PASSWORD, "public_url": "https://news.example/digest"})
    with visiting(world) as visitor:
        for path in ("/", "/api/search", "/metrics", "/openapi.json", "/style.css"):
            assert visitor.get(path).headers["WWW-Authenticate"].startswith("Basic")
            assert visitor.get(path, auth=("anyone", "sesame")).status_code == 401
            assert visitor.get(path, auth=LOGIN, headers={"Host": "news.example"}).ok
        assert visitor.get("/", headers={"Authorization": "Basic é="}).status_code == 401
        assert visitor.get("/", auth=LOGIN, headers={"Host": "other.example"}).status_code == 400
        proxied = visitor.post("/summarize", auth=LOGIN, headers={"Origin": "https://news.example"})
        assert "Paste a text" in proxied.text
        assert visitor.get("/healthz").text == "ok\n"


def test_on_a_network_any_name_works_and_the_password_can_change_but_not_go(world, caplog):
    world.configure(web={"password": "old"})
    with visiting(world, "0.0.0.0") as visitor:
        assert visitor.get("/", auth=("", "old"), headers={"Host": "container:8080"}).ok
        world.configure(web={"password": PASSWORD})
        assert visitor.get("/", auth=("", "old")).status_code == 401
        world.configure(edition={"name": "renamed"})
        assert visitor.get("/").status_code == 401
        assert "renamed" in visitor.get("/status", auth=LOGIN).text
    assert caplog.text.count("earlier [web] settings") == 1


def test_a_new_password_in_its_file_holds_at_once_but_an_empty_one_does_not(world):
    (file := world.folder / "web-password").write_text("first")
    world.configure(web={"password_file": file.name})
    with visiting(world) as visitor:
        for written in ("the second", ""):
            file.write_text(written)
            tried = [
                visitor.get("/status", auth=("", each)).status_code for each in ("first", "", "the second")
            ]
            assert tried == [401, 401, 200]


def test_of_editions_that_came_out_together_the_first_is_the_latest(world):
    site = world.site()
    world.configure(site.feed(world.news(site, 1)), editions=[{"name": "main"}, {"name": "other"}])
    world.run()
    with visiting(world) as visitor:
        assert visitor.get("/api/digests/latest").json()["edition"] == "main"


@pytest.mark.parametrize("declared", [True, False])
def test_an_upload_over_the_limit_is_refused_with_the_limit(world, declared):
    world.configure()
    start = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="big.txt"\r\n\r\n'
    chunks = [start, *[b"word " * 200_000] * 51, b"\r\n--edge--\r\n"]
    with visiting(world) as visitor:
        body, kind = b"".join(chunks) if declared else iter(chunks), "multipart/form-data; boundary=edge"
        answer = visitor.post("/summarize", data=body, headers={"Content-Type": kind})
    assert answer.status_code == 413 and "50 MB" in answer.text


def test_health_fails_without_details_when_the_schedule_stalls_or_the_database_breaks(world):
    world.configure()
    world.later(days=-3)
    with world.daemon() as tick:
        tick()
    with visiting(world) as visitor:
        assert (visitor.head("/healthz").status_code, visitor.get("/healthz").text) == (503, "stalled\n")
        assert "daily digest is over an hour late" in visitor.get("/status").text
        with closing(sqlite3.connect(world.folder / "digest.db")) as database:
            for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                database.execute(f"DROP TABLE IF EXISTS {name}")
        assert (visitor.head("/healthz").status_code, visitor.get("/healthz").text) == (
            503,
            "database failed\n",
        )
        assert visitor.get("/status").status_code == 503


@pytest.mark.parametrize(
    ("command", "stop"), [(["serve"], signal.SIGINT), (["daemon", "--web"], signal.SIGTERM)]
)
def test_the_command_stays_small_and_stops_cleanly(world, command, stop):
    world.configure()
    process = world.start(*command, "--port", 0, stderr=subprocess.PIPE, text=True)
    address = next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
    with Visitor(address) as visitor:
        assert visitor.post("/api/summarize", json={"text": FERRY, "method": "lead"}).json()["sentences"]
    assert psutil.Process(process.pid).memory_info().rss < 120e6
    process.send_signal(stop)
    assert "Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == 0


def test_the_worker_is_replaced_after_a_hang_and_ends_when_idle(monkeypatch):
    async def visit():
        process = worker.Worker()
        with monkeypatch.context() as patch, pytest.raises(Unreadable, match=r"limit of 0\.1 s"):
            patch.setattr(worker, "JOB_SECONDS", 0.1)
            await process.run(time.sleep, 60)
        pid = await process.run(os.getpid)
        await asyncio.to_thread(wait_until, lambda: not psutil.pid_exists(pid))

    monkeypatch.setattr(worker, "IDLE_SECONDS", 0)
    asyncio.run(visit())
