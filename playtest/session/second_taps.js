// The second tap of a double one must not play whatever has come under the finger meanwhile.
// `parts` selects what must not be pressed so. A browser counts a mouse's clicks, but not every one counts taps.
function ignoreSecondTaps(parts, signal) {
  const DOUBLE_MS = 300, NEAR_PX = 30;
  let last = null, isSoon = false, isTouch = false;
  const on = (name, listener) => addEventListener(name, listener, { capture: true, signal });
  on("pointerdown", ({ timeStamp, clientX, clientY, pointerType }) => {
    const isNear = last && Math.hypot(clientX - last.clientX, clientY - last.clientY) < NEAR_PX;
    isSoon = isNear && timeStamp < last.timeStamp + DOUBLE_MS;
    isTouch = pointerType === "touch";
  });
  on("pointerup", (event) => (last = event));
  for (const name of ["mousedown", "mouseup", "click"]) {
    on(name, (event) => {
      const isSecond = isSoon && event.detail > (isTouch ? 0 : 1);
      if (isSecond && event.target.closest?.(parts)) event.stopImmediatePropagation(), event.preventDefault();
    });
  }
}
