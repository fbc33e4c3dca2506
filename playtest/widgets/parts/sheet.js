// A user's text is only ever set as text, never as markup.
const MOST_SHOWN = 300;
const NAME = "\0name", APPRAISALS = { "\0worth": "worth", "\0before": "before", "\0fair": "fair" }; // keys that no column has

function make(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function compare(a, b) {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return String(a).localeCompare(String(b), undefined, { numeric: true });
}

function render({ model, el }) {
  const words = model.get("words");
  const search = make("input", el, { type: "search", placeholder: words.search });
  const scroller = make("div", el, { className: "pt-sheet-rows" });
  let order = { key: null, sign: 1 }, drawn = "", lines = new Map();
  search.setAttribute("aria-label", words.search);
  el.classList.add("pt-sheet");

  function keyOf(row) {
    if (order.key === NAME) return row.label;
    return order.key in APPRAISALS ? model.get(APPRAISALS[order.key])[row.id]?.value : row.cells[order.key];
  }

  function shownRows() {
    const wanted = search.value.trim().toLowerCase(), worth = model.get("worth");
    const rows = (model.get("content").rows ?? []).filter((row) =>
      [row.label, row.id, ...Object.values(row.cells), worth[row.id]?.verdict ?? ""].join("\n").toLowerCase().includes(wanted));
    if (order.key === null) return rows;
    const isBlank = (row) => (keyOf(row) ?? "") === "";
    return rows.sort((a, b) => isBlank(a) - isBlank(b) || order.sign * compare(keyOf(a), keyOf(b)));
  }

  function heading(line, key, label, isText) {
    const cell = make("th", line, { className: isText ? "pt-text" : "" });
    const arrow = order.key === key ? (order.sign > 0 ? " ▲" : " ▼") : "";
    make("button", cell, { textContent: label + arrow, title: words.sort }).onclick = () => {
      order = { key, sign: order.key === key ? -order.sign : key in APPRAISALS ? -1 : 1 };
      draw(true);
    };
  }

  function box(cell, row, column) {
    const input = make("input", cell, { type: "number", step: column.whole ? 1 : "any" });
    input.setAttribute("aria-label", `${row.label}: ${column.label}`);
    input.onchange = () => {
      if (input.value === "") input.value = input.dataset.value;
      else model.send({ row: row.id, column: column.name, value: Number(input.value) });
    };
    input.onkeydown = (event) => event.stopPropagation();
    return input;
  }

  function build(rows, columns, appraisals) {
    const table = document.createElement("table"), top = make("tr", make("thead", table));
    heading(top, NAME, words.name, true);
    for (const [key, name] of appraisals) heading(top, key, words[name], false);
    for (const column of columns) heading(top, column.name, column.label, !column.numeric);
    const body = make("tbody", table);
    lines = new Map();
    for (const row of rows.slice(0, MOST_SHOWN)) {
      const line = make("tr", body), parts = { cells: {} };
      make("th", line, { textContent: row.label, title: row.label, className: "pt-text" });
      for (const [, name] of appraisals) parts[name] = make("b", make("td", line));
      for (const column of columns) {
        const cell = make("td", line, { className: column.numeric ? "" : "pt-text" });
        parts.cells[column.name] = column.numeric ? box(cell, row, column) : cell;
      }
      lines.set(row.id, parts);
    }
    scroller.replaceChildren(table);
    const more = rows.length - MOST_SHOWN;
    if (more > 0) make("p", scroller, { textContent: words.more.replace("{n}", more) });
    if (!rows.length) make("p", scroller, { textContent: words.none });
  }

  function fill(row, parts) {
    for (const [name, part] of Object.entries(parts.cells)) {
      const value = String(row.cells[name] ?? ""), was = row.was[name];
      if (part.tagName !== "INPUT") part.textContent = part.title = value;
      else {
        const isNews = part.dataset.value !== value || part.dataset.turn !== String(model.get("content").refusals);
        if (isNews || document.activeElement !== part) part.value = value;
        Object.assign(part.dataset, { value, turn: model.get("content").refusals });
        part.title = was === undefined ? "" : words.was.replace("{value}", was);
      }
      part.classList.toggle("pt-set", was !== undefined);
    }
    for (const name of Object.values(APPRAISALS).filter((name) => parts[name])) {
      const worth = model.get(name)[row.id];
      Object.assign(parts[name], { textContent: worth?.text ?? "", title: worth?.tip ?? "" });
      parts[name].className = worth ? `pt-worth pt-${name}-figure pt-is-${worth.look}` : "";
    }
  }

  // Rows keep their places while a person is typing in one.
  function draw(isAsked) {
    const { columns = [], rows: all = [], name } = model.get("content"), rows = shownRows();
    const appraisals = Object.entries(APPRAISALS).filter(([, name]) => Object.keys(model.get(name)).length);
    const frame = JSON.stringify([name, columns, appraisals, all.map((row) => row.id)]);
    const layout = frame + JSON.stringify([order, rows.map((row) => row.id)]);
    const isTyping = document.activeElement?.type === "number" && scroller.contains(document.activeElement);
    if (layout !== drawn && (isAsked || !isTyping || !drawn.startsWith(frame))) {
      build(rows, columns, appraisals);
      drawn = layout;
    }
    for (const row of all) if (lines.has(row.id)) fill(row, lines.get(row.id));
    scroller.classList.toggle("pt-outdated", Boolean(model.get("content").outdated));
  }

  search.oninput = () => draw(true);
  search.onkeydown = (event) => event.stopPropagation();
  model.on("change:content change:worth change:before change:fair", () => draw(false));
  draw(true);
}
