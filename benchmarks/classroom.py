"""A class on `playtest serve`: `python benchmarks/classroom.py [VISITORS]`, 30 by default.

Visitors are scripts that speak the widgets' protocol, since 30 browsers would take the host's
cores. All arrive at once. Then each plays a move about every 4 seconds, and moves a slider to a
value of their own about every 30.
"""

import json
import random
import re
import sys
import tempfile
import time
import urllib.request
import uuid
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlparse

import psutil
import websocket

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests" / "browser"))
app = import_module("app")
wire = import_module("jupyter_server.services.kernels.connection.base")

SECONDS, CLICK_SECONDS, SLIDER_SECONDS = 70, 4, 30
PROTOCOL = "v1.kernel.websocket.jupyter.org"  # as browsers speak
SLIDERS = ("Depth of the clock", "Cost of a station", "Toll", "Cost of a shuttle")


class Visitor:
    def __init__(self, url: str, number: int) -> None:
        began, self.luck = time.perf_counter(), random.Random(number)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(url, timeout=600) as response:
            [kernel] = re.findall(r'"kernelId": "([-\w]+)"', response.read().decode())
        address = f"ws://{urlparse(url).netloc}/api/kernels/{kernel}/channels"
        self.socket = websocket.create_connection(address, timeout=600, subprotocols=[PROTOCOL])
        self._send("comm_open", "states", {}, target_name="jupyter.widget.control")
        self._send("comm_msg", "states", {"method": "request_states"})
        while "states" not in (data := self._receive()[1]):
            pass
        widgets = {id: each["state"] | {"id": id} for id, each in data["states"].items()}
        self.labelled = {each.get("description"): each for each in widgets.values()}
        [self.status] = [i for i, w in widgets.items() if "pt-status" in w.get("_dom_classes", ())]
        self.arrival = time.perf_counter() - began
        self.clicks: list[float] = []
        self.first_curves: list[float] = []
        self.whole_curves: list[float] = []

    def _send(self, kind: str, comm: str, data: Any, **more: Any) -> None:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "version": "5.3"}
        content = {"comm_id": comm, "data": data, **more}
        parts = [json.dumps(part).encode() for part in (header, {}, {"version": "1.0.0"}, content)]
        self.socket.send_binary(wire.serialize_msg_to_ws_v1(parts, "shell"))

    def _receive(self) -> tuple[str, Any]:
        content = json.loads(wire.deserialize_msg_from_ws_v1(self.socket.recv())[1][3])
        return content.get("comm_id", ""), content.get("data", {})

    def play(self) -> None:
        clock, luck = time.perf_counter, self.luck
        end, click = clock() + SECONDS, clock() + luck.uniform(0, CLICK_SECONDS)
        slide, clicked, slid, shown = clock() + luck.uniform(0, SLIDER_SECONDS), 0.0, 0.0, True
        self.socket.settimeout(0.1)
        while clock() < end or ((clicked or slid) and clock() < end + 60):
            if click < clock() < end and not clicked:
                press = {"method": "custom", "content": {"event": "click"}}
                self._send("comm_msg", self.labelled["Move ›"]["id"], press)
                clicked, click = clock(), clock() + CLICK_SECONDS * luck.uniform(0.5, 1.5)
            if slide < clock() < end and not slid:
                slider = self.labelled[luck.choice(SLIDERS)]
                slider["value"] = luck.choice([n for n in range(2, 11) if n != slider["value"]])
                update = {"method": "update", "state": {"value": slider["value"]}}
                self._send("comm_msg", slider["id"], update)
                slid, slide, shown = clock(), clock() + SLIDER_SECONDS, False
            try:
                comm, data = self._receive()
            except websocket.WebSocketTimeoutException:
                continue
            state = data.get("state", {})
            if clicked and data.get("method") == "custom":  # only the canvas is sent these
                self.clicks.append(clock() - clicked)
                clicked = 0.0
            if slid and not shown and "Simulated" in str((state.get("spec") or {}).get("title")):
                self.first_curves.append(clock() - slid)
                shown = True
            if slid and comm == self.status and state.get("value", "").startswith("200 games."):
                self.whole_curves.append(clock() - slid)
                slid = 0.0
        if clicked or slid:
            raise TimeoutError("A visitor was never answered.")


def spread(what: str, seconds: list[float]) -> None:
    worst = quantiles(seconds, n=20, method="inclusive")[-1]
    print(
        f"{what:28} median {median(seconds):6.2f} s, 95% within {worst:6.2f} s, of {len(seconds)}"
    )


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 30
    with (
        tempfile.TemporaryDirectory() as home,
        app.served(Path(home), "uchropolis") as (url, process),
        ThreadPoolExecutor(count) as threads,
    ):
        visitors = list(threads.map(Visitor, [url] * count, range(count)))
        list(threads.map(Visitor.play, visitors))
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
        sizes = {each: each.memory_full_info().pss / 1e6 for each in family}
        commands = {each: " ".join(each.cmdline()) for each in family}
        kernels = [sizes[p] for p in family if re.search("ipykernel|forkserver", commands[p])]
    spread("arrival", [each.arrival for each in visitors])
    spread("click to drawing sent", [n for each in visitors for n in each.clicks])
    spread("slider to first curve", [n for each in visitors for n in each.first_curves])
    spread("slider to 200 games", [n for each in visitors for n in each.whole_curves])
    print(f"{median(kernels):.0f} MB a visitor; {sum(sizes.values()):,.0f} MB for the whole host")
