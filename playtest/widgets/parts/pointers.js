// Fingers and mice on the Workbench. It sends {touch} when the one gives way to the other.
const isBoard = (event) => event.target.matches?.(".pt-board");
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
    on(name, (event) => isBoard(event) && (event.button || event.ctrlKey) && event.stopPropagation());
  }
  let wasTouch = null;
  on("pointerdown", ({ pointerType }) => {
    if (wasTouch !== (pointerType === "touch")) model.send({ touch: (wasTouch = pointerType === "touch") });
  });
  bench.tabIndex = -1;
  on("focusin", (event) => isBoard(event) && bench.focus({ preventScroll: true }));
}

// A finger cannot point, so a tap shows what pointing would: an element's title, or a chart's figures.
function showTipsOnTaps(bench, on) {
  const tip = bench.appendChild(Object.assign(document.createElement("div"), { className: "pt-tip", popover: "manual" }));
  on("pointerdown", () => tip.togglePopover(false));
  on("pointerup", (event) => {
    if (event.pointerType !== "touch" || event.target.closest("button, select, .slider-container")) return;
    const { target, clientX, clientY } = event;
    const point = () => target.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, bubbles: true }));
    if (target.closest(".pt-live")) return void setTimeout(point, 50); // once the finger has left
    const part = target.closest("[title], rect:has(> title)");
    tip.textContent = part?.getAttribute("title") ?? part?.textContent ?? "";
    tip.style.top = `${Math.min(clientY + 24, innerHeight - 90)}px`;
    tip.togglePopover(Boolean(tip.textContent));
  });
}
