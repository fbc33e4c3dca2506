// Each chart is drawn at the width that it has, so that its text keeps its size.
const ASK_AGAIN_MS = 8000, UNSEEN_MS = 500, USUAL_FONT = 12;
const ON_DARK = {
  "#2b2622": "#f1ede8", "#6f6f6f": "#b5b5b5", "#ececec": "#3a3a3a", "#e9e9e9": "#404040",
  "#d9560b": "#ff8c42", "#efa672": "#b8662c", "#a32c00": "#ff5c33",
  "#0067b1": "#5aaeea", "#00835c": "#35c497", "#b23a86": "#e67bbd", "#3a3a3a": "#c4c4c4",
  "#8a5a00": "#cf9a3a", "#5b4bc4": "#a196f2",
};

const shared = (globalThis.playtestVega ??= { askedAt: -Infinity });
shared.loaded ??= new Promise((resolve) => (shared.resolve = resolve));

function fetchVega(model, el) {
  model.on("msg:custom", (_, [bundle]) => {
    const url = URL.createObjectURL(new Blob([bundle], { type: "text/javascript" }));
    shared.loading ??= import(url).then(() => shared.resolve(globalThis.vegaEmbed));
  });
  (function ask() {
    if (shared.loading) return;
    if (performance.now() > shared.askedAt + ASK_AGAIN_MS) {
      shared.askedAt = performance.now();
      model.send({});
    }
    setTimeout(() => el.isConnected && ask(), 1000);
  })();
}

function isDark(el) {
  const [red, green, blue] = (getComputedStyle(el).color.match(/[\d.]+/g) ?? []).map(Number); // none once it has left the page
  return red + green + blue > 450;
}

function themed(spec, el) {
  const text = JSON.stringify(spec), dark = isDark(el);
  const swap = (_, value) => (typeof value === "string" && value[0] === "#" && ON_DARK[value]) || value;
  const copy = dark && !text.includes('"inferno"') ? JSON.parse(text, swap) : JSON.parse(text);
  const ink = dark ? "#e6e6e6" : "#2b2622", faint = dark ? "#b5b5b5" : "#6f6f6f";
  copy.config.background = "transparent";
  for (const guide of ["axis", "legend"]) Object.assign(copy.config[guide], { labelColor: ink, titleColor: faint });
  return copy;
}

function add(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// As text of the page, a title can wrap.
function addTitle(title, parent) {
  if (!title) return;
  const heading = add("p", parent);
  add("b", heading, { textContent: title.text ?? title });
  add("span", heading, { textContent: title.subtitle ? ` ${title.subtitle}` : "" });
}

// For a screen reader: the title, and what the axes show.
function nameOf(picture, title) {
  const axes = [...picture.querySelectorAll(".role-axis-title")].map((each) => each.textContent);
  return [...new Set([title?.text ?? title, ...axes])].filter(Boolean).join(", ");
}

function fitted(part, width) {
  const { title, ...chart } = part;
  if (chart.vconcat) {
    const narrowed = (each) => ({ ...each, width: Math.max(120, Math.min(each.width, width - 170)) });
    return { ...chart, vconcat: chart.vconcat.map((each) => (each.width > 0 ? narrowed(each) : each)) };
  }
  if (!(chart.width > 0) || chart.usermeta?.keepsItsShape) return chart;
  return { ...chart, width, autosize: { type: "fit-x", contains: "padding" } };
}

function render({ model, el }) {
  let views = [], drawn = null, isDrawing = false, isSeen = true, timer;
  el.classList.add("pt-live");
  fetchVega(model, el);
  const wanted = () => [model.get("spec"), el.clientWidth, isDark(el)];
  const isCurrent = () => drawn && wanted().every((each, at) => each === drawn[at]);

  async function draw() {
    const embed = await shared.loaded, now = wanted();
    if (!now[0]) return;
    const spec = themed(now[0], el);
    const parts = spec.hconcat ?? spec.concat ?? [spec], made = [];
    const zoom = parseFloat(getComputedStyle(el).fontSize) / USUAL_FONT;
    const sheet = add("div", el, { className: "pt-figure pt-unready" });
    if (parts[0] !== spec) addTitle(spec.title, sheet);
    const boxes = parts.map((part) => {
      const box = add("div", sheet);
      addTitle(part.title, box);
      return add("div", box);
    });
    try {
      for (const [at, part] of parts.entries()) {
        const config = { ...spec.config, aria: false }; // Vega's own descriptions are in English
        const chart = { config, ...fitted(part, boxes[at].clientWidth / zoom) };
        const options = { mode: "vega-lite", actions: false, renderer: "svg", tooltip: { theme: now[2] ? "dark" : "light" } };
        made.push(await embed(boxes[at], chart, options));
        const picture = boxes[at].querySelector("svg");
        picture.style.width = `${picture.getAttribute("width") * zoom}px`;
        Object.assign(boxes[at], { role: "img", ariaRoleDescription: null, ariaLabel: nameOf(picture, part.title ?? spec.title) });
      }
      for (const view of views) view.finalize();
      el.replaceChildren(sheet);
      sheet.classList.remove("pt-unready");
      views = made;
    } catch (error) {
      el.replaceChildren(String(error));
    }
    drawn = now;
  }

  // A chart that is out of sight lets the board and the other charts go first.
  function update() {
    clearTimeout(timer);
    el.classList.toggle("pt-behind", drawn?.[0] !== model.get("spec"));
    if (!model.get("spec")) el.replaceChildren();
    if (isDrawing || !model.get("spec") || !el.clientWidth || isCurrent()) return;
    timer = setTimeout(async () => {
      isDrawing = true;
      await draw();
      isDrawing = false;
      update();
    }, isSeen ? 0 : UNSEEN_MS);
  }

  const sight = new IntersectionObserver((entries) => ((isSeen = entries.at(-1).isIntersecting), update()));
  const size = new ResizeObserver(update), theme = new MutationObserver(() => setTimeout(update, 300));
  sight.observe(el);
  size.observe(el);
  theme.observe(document.body, { attributes: true });
  model.on("change:spec", update);
  return () => {
    model.off("change:spec", update);
    for (const observer of [sight, size, theme]) observer.disconnect();
    for (const view of views) view.finalize();
  };
}
