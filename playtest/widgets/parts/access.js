// What a keyboard and a screen reader need, and ipywidgets leaves out.
function nameControls(model, bench) {
  const set = (part, name, value) => value && part.getAttribute(name) !== value && part.setAttribute(name, value);
  function name() {
    for (const board of bench.querySelectorAll(".pt-board")) { // the list of moves stands for it
      for (const [key, value] of Object.entries({ tabindex: "-1", role: "img", "aria-label": model.get("board") })) set(board, key, value);
    }
    for (const control of bench.querySelectorAll(".widget-slider [role=slider], .widget-dropdown > select")) {
      const label = control.closest(".jupyter-widgets").querySelector("label");
      if (control.role === "slider" || !label.textContent.trim()) set(control, "aria-label", label.textContent.trim() || label.title);
    }
    for (const prompt of bench.querySelectorAll(".pt-prompt")) set(prompt, "aria-live", "polite");
  }
  let timer = setTimeout(name);
  const observer = new MutationObserver(() => (clearTimeout(timer), (timer = setTimeout(name, 100))));
  observer.observe(bench, { childList: true, subtree: true });
  return observer;
}

// A message has its place under the board. If that is out of sight when it comes, it floats.
function keepMessagesInSight(bench) {
  let said = "";
  const observer = new MutationObserver(() => {
    const message = bench.querySelector(".pt-message");
    if (!message || message.textContent === said) return;
    said = message.textContent;
    message.popover = null;
    setTimeout(() => {
      const { top, bottom, left, height } = message.getBoundingClientRect();
      const isSeenAt = (y) => message.contains(document.elementFromPoint(left + 12, y));
      const around = bench.getBoundingClientRect();
      if (!height || around.bottom < 0 || around.top > innerHeight || (isSeenAt(top + 2) && isSeenAt(bottom - 2))) return;
      message.popover = "manual";
      message.showPopover();
    }, 150);
  });
  observer.observe(bench, { childList: true, subtree: true });
  return observer;
}
