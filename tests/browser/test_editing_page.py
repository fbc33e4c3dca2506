"""The map editor, a note and a lost connection, on a page whose processor is slowed down."""

from playwright.sync_api import expect

import playtest as pt
from playtest.widgets.board.editors import NetworkEditor

CUTTABLE = """window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(url, ...more) {
        super(window.isCut ? url.replace("/channels", "/nowhere") : url, ...more);
        if (url.includes("/channels")) sockets.push(this);
    }
};"""


def place(name):
    board = pt.load("uchropolis").rules.content["board"]
    return next(s.centre for s in NetworkEditor(board).scene().spots if s.name == f"place {name}")


def test_a_map_is_edited_a_note_is_kept_and_a_lost_connection_is_told(notebook, tmp_path):
    page, bench = notebook.page, notebook.bench
    page.add_init_script(CUTTABLE)
    notebook.create(
        "editing.ipynb",
        "import playtest as pt\nbench = pt.Workbench(pt.load('uchropolis'), games=40)\nbench",
        "board = bench.game.rules.content['board']\n"
        "print(len(board.ids), board.names[0], board.names[-1], bench.journal.note.tolist())",
    )
    devtools = notebook.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    notebook.run(0)
    notebook.show_bench()
    notebook.settled()
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    note = bench.locator(".pt-note input")
    note.click()
    note.press_sequentially("as printed")
    # A real key would take the focus, and a run begun before the note may end before it too.
    notebook.param("Toll").get_by_role("slider").dispatch_event("keydown", {"key": "End"})
    expect(bench.locator(".pt-journal tr")).to_have_count(3)
    note.press("Enter")
    expect(bench.locator(".pt-journal tr").last).to_contain_text("as printed")

    notebook.tab("Files")
    notebook.button("Edit the board").click()
    tool, name = bench.get_by_label("Tool", exact=True), bench.get_by_label("Name", exact=True)
    (x, y), found = place("1"), bench.locator(".pt-help").filter(has_text="The network")
    for chosen, text, point in (
        ("Rename a place", "Old Mill", (x, y)),
        ("Add a place", "Lighthouse", (x + 45, y + 40)),
    ):
        tool.select_option(chosen)
        name.fill(text)
        before = notebook.picture()
        notebook.click(*point)
        notebook.until(lambda before=before: notebook.picture() != before)
    expect(found).to_contain_text("33 places")
    expect(found).to_contain_text("Old Mill")  # which alone joins the new place to the rest
    page.screenshot(path=tmp_path / "editor.png")
    tool.select_option("Remove a place")
    notebook.click(*place("32"))
    expect(found).to_contain_text("32 places")
    expect(notebook.run(1)).to_contain_text("32 Old Mill Lighthouse ['as printed', ''")

    page.evaluate("window.isCut = true; sockets.forEach(each => each.close(4000))")
    expect(bench.get_by_text("The connection is lost")).to_be_visible()
    page.evaluate("window.isCut = false")
    expect(bench.get_by_text("The connection is lost")).to_be_hidden()
