// It sends {ready}, {again} before the second click of a double one, {narrow}, {typing}
// and {too_large}.
const NARROW = 680; // px, as in the style sheet
const isBoard = (event) => event.target.matches?.(".pt-board, .pt-board canvas");
const AS_MOUSE = { touchstart: "mousedown", touchmove: "mousemove", touchend: "mouseup", touchcancel: "mouseup" };

// ipycanvas swallows every touch and key, and takes any button for a click. We come before it.
function guardBoard(model, bench, on) {
  for (const [touch, mouse] of Object.entries(AS_MOUSE)) {
    on(touch, (event) => {
      if (!isBoard(event)) return;
      event.stopPropagation(); // so the browser scrolls, or makes a click of a tap
      if (!event.target.closest(".pt-drags") || event.touches.length > 1) return;
      event.preventDefault();
      const { clientX, clientY } = event.changedTouches[0];
      event.target.dispatchEvent(new MouseEvent(mouse, { clientX, clientY }));
    });
  }
  for (const name of ["mousedown", "mouseup"]) {
    on(name, (event) => {
      if (!isBoard(event)) return;
      if (event.button || event.ctrlKey) event.stopPropagation();
      else if (name === "mousedown" && event.detail > 1) model.send({ again: true });
    });
  }
  bench.tabIndex = -1;
  on("focusin", (event) => isBoard(event) && bench.focus({ preventScroll: true }));
}

function guardUploads(model, on) {
  const guarded = new WeakSet();
  on("click", async (event) => {
    if (!event.target.closest(".widget-upload")) return;
    for (const id of model.get("uploads")) {
      const button = await model.widget_manager.get_model(id);
      for (const { fileInput } of await Promise.all(Object.values(button.views))) {
        if (!fileInput || guarded.has(fileInput)) continue;
        guarded.add(fileInput);
        fileInput.addEventListener("change", (change) => {
          const file = [...fileInput.files].find((each) => each.size > model.get("most_uploaded"));
          if (!file) return;
          change.stopImmediatePropagation();
          model.send({ too_large: file.name });
        }, true);
      }
    }
  });
}

// Not while a slider is held, or it would slide from under the pointer.
function keepTheLoopInView(bench, on, signal) {
  let isTuning = false;
  const show = () => setTimeout(() => {
    const side = bench.querySelector(".pt-side:has(.pt-headline)");
    if (side && side.offsetHeight < innerHeight) side.scrollIntoView({ block: "nearest" });
  }, 50);
  on("pointerdown", (event) => (isTuning = Boolean(event.target.closest(".pt-param .slider-container"))));
  document.addEventListener("pointerup", () => (isTuning && show(), (isTuning = false)), { signal });
  on("keyup", (event) => event.key !== "Tab" && event.target.closest(".pt-param") && show());
}

function followScrolls(model, bench) {
  let done = model.get("scrolls");
  model.on("change:scrolls", () => {
    for (const [part, times] of Object.entries(model.get("scrolls"))) {
      const block = part === "top" ? "start" : "nearest";
      const show = () => bench.querySelector(`.pt-${part}`)?.scrollIntoView({ block });
      if (times > (done[part] ?? 0)) setTimeout(show, 50);
    }
    done = model.get("scrolls");
  });
}

function watchTheKernel(model, bench) {
  let missed = 0;
  return setInterval(() => {
    const kernel = model.widget_manager.kernel, isGone = !model.comm_live || kernel?.status === "dead";
    missed = kernel && kernel.connectionStatus !== "connected" ? missed + 1 : 0;
    bench.classList.toggle("pt-is-gone", isGone);
    bench.classList.toggle("pt-is-cut-off", !isGone && missed > 1);
  }, 1000);
}

// JupyterLab forgets at a reload which output a display's updates are for.
function keepThePicture(model) {
  model.on("msg:custom", ({ still, data }) => {
    for (const { outputs } of model.widget_manager.context?.model.cells ?? []) {
      for (let at = 0; at < (outputs?.length ?? 0); at++) {
        const output = outputs.get(at).toJSON();
        if (output.metadata?.playtest_still === still) outputs.set(at, { ...output, data });
      }
    }
  });
}

async function render({ model, el }) {
  while (!el.closest(".pt-bench")) await new Promise((resolve) => setTimeout(resolve, 20));
  const bench = el.closest(".pt-bench"), ending = new AbortController(), { signal } = ending;
  const on = (name, listener) => bench.addEventListener(name, listener, { capture: true, passive: false, signal });
  guardBoard(model, bench, on);
  guardUploads(model, on);
  keepTheLoopInView(bench, on, signal);
  followScrolls(model, bench);
  keepThePicture(model);
  for (const name of ["focusin", "focusout"]) {
    on(name, (event) => event.target.closest(".pt-note") && model.send({ typing: name === "focusin" }));
  }
  const timer = watchTheKernel(model, bench);
  let wasNarrow = null;
  const size = new ResizeObserver(() => {
    const narrow = bench.clientWidth <= NARROW;
    if (bench.clientWidth && narrow !== wasNarrow) model.send({ narrow: (wasNarrow = narrow) });
  });
  size.observe(bench);
  model.send({ ready: true });
  return () => (ending.abort(), clearInterval(timer), size.disconnect());
}
