// It sends {ready}, {width} of a narrow page, {typing} and {too_large}.
const NARROW = 680; // px, as in the style sheet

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
  while (!el.closest(".pt-bench")?.querySelector(".pt-top")) await new Promise((resolve) => setTimeout(resolve, 20));
  const bench = el.closest(".pt-bench"), ending = new AbortController(), { signal } = ending;
  const on = (name, listener) => bench.addEventListener(name, listener, { capture: true, passive: false, signal });
  ignoreSecondTaps(".pt-board:not(.pt-turning), .pt-thumbs, .pt-plays", signal);
  guardBoard(model, bench, on);
  showTipsOnTaps(bench, on);
  guardUploads(model, on);
  keepTheLoopInView(bench, on, signal);
  followScrolls(model, bench);
  keepThePicture(model);
  on("click", async ({ target: { dataset, value } }) => {
    if (dataset.widget) (await model.widget_manager.get_model(dataset.widget)).send({ pressed: value });
  });
  for (const name of ["focusin", "focusout"]) {
    on(name, (event) => event.target.closest(".pt-note") && model.send({ typing: name === "focusin" }));
  }
  const timer = watchTheKernel(model, bench);
  let told;
  const size = new ResizeObserver(() => {
    const width = bench.clientWidth <= NARROW ? bench.querySelector(".pt-top").clientWidth : null;
    if (bench.clientWidth && width !== told) model.send({ width: (told = width) });
  });
  size.observe(bench);
  const observers = [size, nameControls(model, bench), keepMessagesInSight(bench)];
  // Until the kernel has answered, the page has what its last holder saw.
  model.once("change:pages", () => bench.classList.add("pt-is-heard"));
  model.send({ ready: true });
  return () => (ending.abort(), clearInterval(timer), observers.forEach((each) => each.disconnect()));
}
