"""Voilà, as a class meets it."""

import json
import re
import urllib.error
import urllib.request
import uuid
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlparse

import psutil
import pytest
import websocket
from app import served
from jupyter_server.services.kernels.connection.base import serialize_binary_message
from lab import Page
from playwright.sync_api import expect
from test_jupyterlab import play_by_clicking
from voila.tornado import kernel_websocket_handler

import playtest as pt
from playtest.cli import main
from playtest.cli.serve import guard_voila, token_for

TOKEN = "eight-or-more"


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("host")
    (home / "secret.png").write_text("the teacher's")
    options = "--set", "players=2", "--workers", "1", "--visitors", "3", "--token", TOKEN
    with served(home, "uchropolis", *options) as (url, process):
        yield url, process, home


def status(url, **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(urllib.request.Request(url, headers=headers), timeout=120) as response:
            return response.status, response.url, response.read().decode(errors="replace")
    except urllib.error.HTTPError as error:
        return error.code, url, ""


def test_two_visitors_play_without_touching_each_others_match(browser, host):
    url, process, _ = host
    first, second = Page(browser), Page(browser)
    for visitor in (first, second):
        visitor.page.goto(url)
        visitor.show_bench()
        visitor.until(lambda visitor=visitor: visitor.picture()[1] == 1)
    untouched = second.picture()
    first.tab("Match")
    first.bench.get_by_label("Seed", exact=True).fill("0")  # each visitor has their own by lot
    first.button("New match").click()
    expect(first.bench.get_by_label("Match", exact=True)).to_contain_text("seed 0")
    expect(first.bench.locator(".pt-where")).to_have_text("1 / 1")
    first.bench.get_by_label("1 · Green", exact=True).select_option("person")
    twin = pt.Match(pt.load("uchropolis", players=2))
    while twin.player != 0:
        twin.step()
    play_by_clicking(first, twin, "open 2")
    first.tab("Rules")
    first.param("Toll").get_by_role("slider").press("ArrowRight")
    expect(first.bench.locator(".pt-verdicts")).to_contain_text("higher")
    assert second.picture() == untouched != first.picture()
    expect(second.status).to_have_text("200 games. Played by expert.")

    first.tab("Match")
    text = first.bench.inner_text()
    assert not re.search(r"Files|Save|Upload|Export|Copy as code", text)
    assert (
        first.bench.get_by_label("Games", exact=True).locator("option").last.inner_text() == "500"
    )
    commands = [" ".join(each.cmdline()) for each in psutil.Process(process.pid).children(True)]
    assert sum("popen_loky" in command for command in commands) == 1  # for the whole host
    assert (first.errors, second.errors) == ([], [])


def test_a_visitor_needs_the_token_and_can_run_no_code_and_read_no_file(host):
    url, _, home = host
    base, signed = url.partition("?")[0], {"Authorization": f"token {TOKEN}"}
    assert "/login" in status(base)[1]
    assert status(url, Host="elsewhere.example")[0] == 403
    for path in ("secret.png", "app.ipynb", f"..{home}/secret.png"):
        assert status(f"{base}voila/files/{path}", **signed)[0] in (403, 404)
    page = status(url)[2]
    assert "game_of" not in page
    kernel = re.search(r'"kernelId": "([-\w]+)"', page)[1]
    channel = websocket.create_connection(
        f"ws://{urlparse(url).netloc}/api/kernels/{kernel}/channels", header=signed, timeout=120
    )
    code = f"open({str(home / 'ran')!r}, 'w')"
    for kind, content in (("execute_request", {"code": code}), ("kernel_info_request", {})):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        channel.send(json.dumps({**message, "channel": "shell"}))
    replies = []
    while "kernel_info_reply" not in replies:
        data = channel.recv()
        replies += [json.loads(data)["msg_type"]] if isinstance(data, str) else []
    channel.close()
    assert ("execute_reply" in replies, (home / "ran").exists()) == (False, False)
    with ThreadPoolExecutor(5) as together:
        codes = [code for code, _, _ in together.map(status, [url] * 5)]
    assert codes.count(503) >= 3  # it takes three visitors, and has had one just now


def test_a_french_lesson_is_done_on_a_phone_and_a_reload_keeps_nobody_out(browser, tmp_path):
    with served(tmp_path, "lecon-2", "--visitors", "1") as (url, _):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", url)
        pupil = Page(browser, phone=True)
        page = pupil.page
        page.goto(url, wait_until="commit")
        page.wait_for_timeout(500)
        page.goto(url)  # again, while it loads
        pupil.button("Suite ›").tap()
        expect(pupil.bench.first).to_contain_text("Le joueur bleu fait 4")
        expect(page.locator("body")).to_contain_text("Exercice")
        expect(page).to_have_title("Quand faut-il s’arrêter ?")
        assert page.evaluate("document.documentElement.lang") == "fr"
        assert not re.search("enseignant|import playtest|5 × 4", page.inner_text("body"))
        pupil.button("Encaisser").tap()
        expect(pupil.bench.first).to_contain_text("encaisse 15")

        box, top = pupil.board.bounding_box(), lambda: pupil.board.bounding_box()["y"]
        finger = pupil.context.new_cdp_session(page)
        for step, kind in enumerate(["touchStart", *["touchMove"] * 12, "touchEnd"]):
            points = [{"x": 180, "y": box["y"] + 60 - 10 * step}] * (kind != "touchEnd")
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        pupil.until(lambda: top() < box["y"] - 60)
        pupil.button("Encaisser").tap()
        expect(pupil.bench.first).to_contain_text("Le joueur vert s’arrête")

        pupil.param("S’arrêter à").get_by_role("slider").press("Home")
        verdict = page.locator(".pt-verdicts b").first
        expect(page.locator(".pt-headline")).to_contain_text("fait baisser")
        verdict.scroll_into_view_if_needed()
        expect(verdict).to_be_in_viewport(ratio=0.99)
        page.screenshot(path=tmp_path / "phone.png")
        page.get_by_role("button", name="Montrer la réponse").tap()
        expect(page.get_by_text("5 × 4")).to_be_visible()

        other = Page(browser)
        assert other.page.goto(url).status == 503
        expect(other.page.locator("body")).to_contain_text("places sont prises")
        page.reload()
        expect(pupil.button("Suite ›")).to_be_visible()
        assert (pupil.outside, other.outside) == ([], [])


def test_beyond_loopback_there_is_always_a_token(capsys):
    assert [bool(token_for(ip, None)) for ip in ("127.0.0.1", "::1", "localhost")] == [False] * 3
    assert all(len(token_for(ip, None)) >= 16 for ip in ("0.0.0.0", "", "::", "classroom"))
    assert main(["serve", "pig", "--token", ""]) == 2
    assert "at least 8" in capsys.readouterr().err


def test_a_drawing_in_the_older_protocol_does_not_hang_the_host():
    guard_voila()
    message = serialize_binary_message({"header": {}, "buffers": [b"a drawing"]})
    assert kernel_websocket_handler.read_header_from_binary_message(message) is None
