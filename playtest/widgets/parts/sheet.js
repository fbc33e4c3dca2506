// A user's text is only ever set as text, never as markup.
const MOST_SHOWN = 300;
const WORTH = "\0worth", NAME = "\0name";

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
    if (order.key === NAME) return row.id;
    return order.key === WORTH ? model.get("worth")[row.id]?.value : row.cells[order.key];
  }

  function shownRows() {
    const wanted = search.value.trim().toLowerCase(), worth = model.get("worth");
    const rows = (model.get("content").rows ?? []).filter((row) =>
      [row.id, ...Object.values(row.cells), worth[row.id]?.verdict ?? ""].join("\n").toLowerCase().includes(wanted));
    if (order.key === null) return rows;
    const isBlank = (row) => (keyOf(row) ?? "") === "";
    return rows.sort((a, b) => isBlank(a) - isBlank(b) || order.sign * compare(keyOf(a), keyOf(b)));
  }

  function heading(line, key, label, isText) {
    const cell = make("th", line, { className: isText ? "pt-text" : "" });
    const arrow = order.key === key ? (order.sign > 0 ? " ▲" : " ▼") : "";
    make("button", cell, { textContent: label + arrow, title: words.sort }).onclick = () => {
      order = { key, sign: order.key === key ? -order.sign : key === WORTH ? -1 : 1 };
      draw(true);
    };
  }

  function box(cell, row, column) {
    const input = make("input", cell, { type: "number", step: column.whole ? 1 : "any" });
    input.setAttribute("aria-label", `${row.id}: ${column.name}`);
    input.onchange = () => {
      if (input.value === "") input.value = input.dataset.value;
      else model.send({ row: row.id, column: column.name, value: Number(input.value) });
    };
    input.onkeydown = (event) => event.stopPropagation();
    return input;
  }

  function build(rows, columns, hasWorth) {
    const table = document.createElement("table"), top = make("tr", make("thead", table));
    heading(top, NAME, words.name, true);
    if (hasWorth) heading(top, WORTH, words.worth, false);
    for (const column of columns) heading(top, column.name, column.name, !column.numeric);
    const body = make("tbody", table);
    lines = new Map();
    for (const row of rows.slice(0, MOST_SHOWN)) {
      const line = make("tr", body), parts = { cells: {} };
      make("th", line, { textContent: row.id, title: row.id, className: "pt-text" });
      if (hasWorth) parts.worth = make("b", make("td", line));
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
    const worth = model.get("worth")[row.id];
    if (parts.worth) {
      Object.assign(parts.worth, { textContent: worth?.text ?? "", title: worth?.tip ?? "" });
      parts.worth.className = worth ? `pt-worth pt-is-${worth.look}` : "";
    }
  }

  // Rows keep their places while a person is typing in one.
  function draw(isAsked) {
    const { columns = [], rows: all = [], name } = model.get("content"), rows = shownRows();
    const hasWorth = Object.keys(model.get("worth")).length > 0;
    const frame = JSON.stringify([name, columns, hasWorth, all.map((row) => row.id)]);
    const layout = frame + JSON.stringify([order, rows.map((row) => row.id)]);
    const isTyping = document.activeElement?.type === "number" && scroller.contains(document.activeElement);
    if (layout !== drawn && (isAsked || !isTyping || !drawn.startsWith(frame))) {
      build(rows, columns, hasWorth);
      drawn = layout;
    }
    for (const row of all) if (lines.has(row.id)) fill(row, lines.get(row.id));
    scroller.classList.toggle("pt-outdated", Boolean(model.get("content").outdated));
  }

  search.oninput = () => draw(true);
  search.onkeydown = (event) => event.stopPropagation();
  model.on("change:content", () => draw(false));
  model.on("change:worth", () => draw(false));
  draw(true);
}
