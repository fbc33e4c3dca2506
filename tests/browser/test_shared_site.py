import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from cases import only
from playwright.sync_api import expect
from set_games import Tenths
from shared_site import Tester, hosted, runtime
from test_one_screen import SMALL_TEXTS

import playtest as pt
from playtest.cli.games import game_of
from playtest.sharing.runtime import ADDRESS, copy_of

SHORT = {
    "uchropolis": {"players": 2, "bag_size": 8},
    "missions": {"players": 2, "mode": "timed", "round_limit": 8},
    "pig": {"goal": 20},
    "snakes": {},
    "tictactoe": {},
    "bazaar": {"rounds": 2},
    "envoy": {"seals": 1},
    "foundry": {"max_rounds": 4},
}
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def pyodide():
    if (found := runtime()) is None:
        reason = "There is no npm to fetch Pyodide, and PLAYTEST_PYODIDE names no copy."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@pytest.fixture
def visit(browser, pyodide, tmp_path):
    """Whatever the test does, the page may only fetch its own files."""
    with ExitStack() as stack:
        server, testers = stack.enter_context(hosted(tmp_path / "site")), []

        def visit(game, phone=False, bot="greedy", **options):
            pt.share(game, tmp_path / "site", runtime=pyodide, bots=bot, **options)
            testers.append(Tester(browser, server.url, game, phone=phone, bot=bot))
            stack.callback(testers[-1].context.close)
            return testers[-1]

        yield visit
    assert [(each.errors, each.outside) for each in testers] == [([], [])]
    assert {method for method, _ in server.requests} == {"GET"}


def finish(tester, game, folder, **answers):
    tester.play_on()
    plays = pt.read_plays(tester.send_back(folder, **answers), game)
    assert plays.match(0).timeline.now.digest == tester.twin.timeline.now.digest
    return plays


@pytest.mark.parametrize("name", only(["uchropolis", "missions", "foundry"], of=SHORT))
def test_a_shipped_game_is_played_to_its_end_and_its_file_replays(visit, tmp_path, name):
    game = pt.load(name, **SHORT[name])
    tester = visit(game, phone=name in ("uchropolis", "envoy"))
    plays = finish(tester, game, tmp_path, name="=1+1", comment=MARKUP)
    assert plays.comments[["player", "rating", "comment"]].values.tolist() == [["=1+1", 4, MARKUP]]
    assert set(plays.decisions["seat"]) == {0}
    assert plays.decisions["seconds"].min() >= 0
    assert tester.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_tenths_reach_a_goal_there_just_when_they_do_here(visit, tmp_path):
    game = pt.load(Tenths)
    assert finish(visit(game, bot="random"), game, tmp_path).count == 1


def test_a_new_project_is_played_and_markup_in_its_cards_stays_text(visit, tmp_path):
    command = [sys.executable, "-m", "playtest", "new", "fair", "--like", "bazaar"]
    subprocess.run(command, cwd=tmp_path, check=True)
    game = game_of(str(tmp_path / "fair" / "fair" / "rules.py"), ["rounds=2"])
    game = game.replace(cards=game.content.cards.assign(name=MARKUP))
    tester = visit(game)
    finish(tester, game, tmp_path)
    expect(tester.page.locator("#board")).to_contain_text("<img")
    expect(tester.page.locator("img")).to_have_count(0)


def test_undo_a_reload_french_and_a_slider_with_its_curve(visit):
    tester = visit(pt.load("pig", goal=50), controls="goal")
    page, body = tester.page, tester.page.locator("body")
    expect(page.locator("#rules")).to_contain_text("Goal: 50")
    tester.play_on(1)
    tester.named("Undo").click()
    expect(body).to_have_attribute("data-moves", "0")
    tester.twin.goto(0)
    tester.play_on(3)
    page.locator("#language").select_option("fr")
    page.reload()
    tester.catch_up()
    expect(page.locator("#prompt")).to_contain_text("À vous")
    page.locator("#sliders-part summary").click()
    page.locator("[name=goal]").fill("30")
    page.locator("[name=goal]").blur()
    expect(page.locator("#controls .changed")).to_have_count(1)
    expect(page.locator("#curve:not(.stale) svg")).to_be_visible()


def test_a_learned_player_plays_there_as_it_does_here(visit, tmp_path):
    game = pt.load("pig", goal=20)
    learned = pt.train(game, 6000, workers=1, progress=False)
    finish(visit(game, bot=learned), game, tmp_path)


def test_without_a_copy_the_runtime_is_asked_for_at_its_pinned_address(browser, pyodide, tmp_path):
    files, types = copy_of(pyodide), {"mjs": "text/javascript", "wasm": "application/wasm"}

    def stand_in(route):
        name = route.request.url.removeprefix(ADDRESS)
        kind, headers = types.get(name.split(".")[-1]), {"Access-Control-Allow-Origin": "*"}
        route.fulfill(body=files[name], content_type=kind, headers=headers)

    pt.share(game := pt.load("pig"), tmp_path)
    with hosted(tmp_path) as server:
        tester = Tester(browser, server.url, game, routes={f"{ADDRESS}*": stand_in})
        tester.play_on(1)
        tester.context.close()


def comments_in(path, game):
    with pytest.warns(pt.Notice, match="not played to its end"):
        return pt.read_plays(path, game).comments.comment.tolist()


def test_sharing_again_a_second_tab_and_a_double_tap_lose_nothing(visit, pyodide, tmp_path):
    tester = visit(game := pt.load("pig", goal=50), phone=True)
    page, body = tester.page, tester.page.locator("body")
    tester.catch_up()
    box = page.locator('#buttons [data-move="roll"]').bounding_box()
    for _ in "ab":
        page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    tester.twin.play("roll")
    tester.catch_up()
    page.locator("#end summary").tap()
    page.locator("#comment").fill("Too long")
    page.locator("#sending").get_by_role("button", name="Copy it").tap()
    expect(page.locator("#sending")).to_contain_text("It is copied")
    (tmp_path / "pasted.txt").write_text(page.evaluate("navigator.clipboard.readText()"))
    assert comments_in(tmp_path / "pasted.txt", game) == ["Too long"]

    pt.share(game, tmp_path / "site", runtime=pyodide, bots="greedy", controls="goal")
    newer = tester.context.new_page()
    newer.goto(page.url)
    expect(newer.locator("body")).to_have_attribute("data-moves", body.get_attribute("data-moves"))
    expect(newer.locator("#comment")).to_have_value("Too long")
    newer.locator('#buttons [data-move="hold"]').tap()
    expect(page.locator("#notice")).to_contain_text("gone on in another tab")
    page.close()

    pt.share(game.replace(die="d8"), tmp_path / "site", runtime=pyodide, bots="greedy")
    newer.reload()
    expect(newer.locator("#error")).to_contain_text("changed the rules")
    expect(newer.locator("#earlier")).to_contain_text("Too long")
    expect(newer.locator("#buttons button").first).to_be_visible()
    expect(newer.locator("#error")).to_contain_text("changed the rules")
    newer.screenshot(path=tmp_path / "earlier.png", full_page=True)
    with newer.expect_download() as download:
        newer.locator("#earlier .save").tap()
    download.value.save_as(tmp_path / "earlier.json")
    assert comments_in(tmp_path / "earlier.json", game) == ["Too long"]


def test_a_play_handed_to_the_phones_share_sheet_is_read(visit, tmp_path):
    tester = visit(game := pt.load("pig", goal=50), phone=True)
    page = tester.page
    page.add_init_script(
        "navigator.share = async ({ files: [file] }) => { window.sent = await file.text(); }"
    )
    page.reload()
    tester.play_on(most=1)
    tester.press(page.locator("#end summary"))
    page.locator("#comment").fill("Fun")
    tester.press(page.locator("#sending .share"))
    expect(page.locator("#sending [role=status]")).not_to_be_empty()
    expect(page.locator("#sending [role=status]")).to_be_in_viewport()
    page.screenshot(path=tmp_path / "shared.png")
    (tmp_path / "play.txt").write_text(page.evaluate("window.sent"))
    assert comments_in(tmp_path / "play.txt", game) == ["Fun"]


def test_on_a_phone_cards_can_be_read_and_a_first_tap_buys_none(visit, tmp_path):
    tester = visit(pt.load("foundry"), phone=True, bot="list")
    page = tester.page
    tester.catch_up()
    assert page.locator("main").evaluate(SMALL_TEXTS) == []
    card = page.locator('#board .lit:not(.near)[data-tip^="Scrap"]').last
    card = page.locator(f'#board [data-spot="{card.get_attribute("data-spot")}"]').last
    tester.press(card)
    expect(page.locator("#tip")).to_contain_text("Metal, cost 0")
    expect(page.locator("#tip")).to_be_in_viewport()
    expect(page.locator("#buttons")).to_contain_text("buy Scrap")
    expect(page.locator("body")).to_have_attribute("data-moves", "0")
    page.screenshot(path=tmp_path / "card.png")
    tester.press(card)
    expect(page.locator("#log")).to_contain_text("Blue buys the Scrap")


def test_a_host_with_wrong_types_works_and_one_with_broken_files_says_so(
    browser, pyodide, tmp_path
):
    def as_bytes(route):
        route.fulfill(response=route.fetch(), content_type="application/octet-stream")

    def as_text(route):
        route.fulfill(response=route.fetch(), content_type="text/plain")

    pt.share(game := pt.load("pig"), tmp_path, runtime=pyodide, bots="greedy")
    with hosted(tmp_path) as server:
        routes = {"**/*.mjs": as_bytes, "**/*.wasm": as_bytes, "**/*.js": as_text}
        tester = Tester(browser, server.url, game, routes=routes)
        tester.play_on(1)
        tester.context.close()
        (tmp_path / "runtime" / "pyodide.asm.wasm").write_bytes(b"cut short")
        tester = Tester(browser, server.url, game)
        expect(tester.page.locator("#notice")).to_contain_text("pyodide.asm.wasm")
        tester.context.close()


def test_two_people_on_a_phone_find_the_cover_after_each_slip(visit, tmp_path):
    tester = visit(pt.load("foundry"), phone=True, bot="list")
    page, options = tester.page, tester.page.locator("#moves option")

    def tap_twice(locator):
        locator.scroll_into_view_if_needed()
        page.wait_for_timeout(320)
        box = locator.bounding_box()
        for _ in "ab":
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def is_covered_for(who):
        expect(tester.named(f"I am {who}")).to_be_visible()
        page.wait_for_timeout(1000)
        expect(options).to_have_count(0)

    tester.catch_up()
    tester.press(page.locator("#players-part summary"))
    page.locator("#seats select").last.select_option("person")
    is_covered_for("Blue")
    tester.press(tester.named("I am Blue"))
    tap_twice(page.locator('#buttons [data-move="pass"]'))
    expect(page.locator("body")).to_have_attribute("data-moves", "1")
    tap_twice(tester.named("Cover the screen"))
    is_covered_for("Green")
    tester.press(tester.named("I am Green"))
    expect(options).not_to_have_count(0)
    page.reload()
    is_covered_for("Green")
    tap_twice(tester.named("Undo"))
    is_covered_for("Blue")
    expect(page.locator("#end")).not_to_have_attribute("open", "")
    tester.press(page.locator("#players-part summary"))
    tap_twice(page.locator("#new"))
    is_covered_for("Blue")
    expect(tester.named("I am Blue")).to_be_in_viewport()
    page.screenshot(path=tmp_path / "cover.png")
