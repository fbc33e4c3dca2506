// It shows what `SharedPage` answers, and knows no rule. Text goes in as text; only our own SVG is markup.
const $ = (id) => document.getElementById(id);
const random = () => crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;
const MOST_BUTTONS = 12; // the list of moves has any others

const NARROW = 680; // px
const tester = kept("tester") ?? keep("tester", `${random()}`);
let language = [kept("language"), navigator.language.slice(0, 2), "en"].find((each) => each in settings.languages);
let python, simulator, table, thinking, isTouched, hasNewRules;
const say = (word) => settings.words[language][word];

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fail(why) {
  $("notice").textContent = `${say("failed")}\n${why}`;
  $("notice").scrollIntoView();
}

// An older tab must not write over a newer one.
function giveWayIfOvertaken() {
  if (!plays.isOvertaken) return false;
  clearTimeout(thinking);
  document.querySelector("main").hidden = true;
  $("notice").replaceChildren(`${say("overtaken")}\n`, element("button", { onclick: () => location.reload() }, say("goOn")));
  return true;
}
addEventListener("storage", giveWayIfOvertaken);

// The time that a person takes, without that for which the page is out of sight.
const clock = { spent: 0, since: performance.now(), of: null };
const seconds = () => (clock.spent + performance.now() - clock.since) / 1000;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) clock.spent = seconds() * 1000;
  clock.since = performance.now();
});

const narrowWidth = () => (innerWidth <= NARROW ? document.querySelector("header").clientWidth : null);

async function send(what, more = {}) {
  clearTimeout(thinking);
  const answer = await python.ask({ do: what, language, width: narrowWidth(), step: table?.step, seconds: seconds(), ...more });
  if (giveWayIfOvertaken()) return;
  const isLeftBehind = what === "start" && plays.now.file && plays.now.saved.history !== answer.saved.history;
  if (isLeftBehind) plays.putAside();
  if (!["think", "show"].includes(what)) hasNewRules = isLeftBehind;
  show(answer);
  if (what === "start" || what === "new") showAnswers();
  if (isLeftBehind) $("earlier-part").open = true;
  clearTimeout(thinking);
  if (answer.pause !== null) thinking = setTimeout(() => send("think"), $("quick").checked ? 0 : answer.pause * 1000);
}

function showError(text) {
  Object.assign($("error"), { textContent: text, hidden: !text });
}

// The table

function show(answer) {
  const before = table, changed = (key) => JSON.stringify(answer[key]) !== JSON.stringify(before?.[key]);
  table = answer;
  plays.update({ saved: answer.saved });
  if (changed("step")) keepTheFileSoon();
  if (clock.of !== `${answer.step} ${answer.isMine}`) Object.assign(clock, { spent: 0, since: performance.now(), of: `${answer.step} ${answer.isMine}` });
  $("notice").textContent = "";
  document.querySelector("main").hidden = false;
  document.body.dataset.moves = answer.saved.steps.length;
  $("prompt").textContent = answer.prompt;
  showError(answer.error || (hasNewRules && say("newRules")) || (unkept.size ? say("unkept") : ""));
  $("undo").disabled = !answer.hasBegun;
  $("looking").hidden = !answer.isLarge;
  if (changed("step") || changed("uncover")) $("tip").textContent = "";
  showBoard(answer);
  if (changed("step") || changed("spots")) showWhatIsLit();
  showMoves(answer);
  $("log").replaceChildren(...answer.log.map(([text, colour]) => coloured(element("p", {}, text), "borderColor", colour)));
  if (changed("seats") || changed("choices")) showSeats(answer);
  if (changed("controls") || answer.error) showControls(answer);
  if (changed("settings") || changed("choices")) showRules(), showCurve();
  if (changed("scores")) showEnd(answer);
}

function coloured(part, property, colour) {
  part.style[property] = colour;
  return part;
}

// What can be clicked lies on top, and has a margin for fingers under that.
function showBoard({ svg, spots, turning }) {
  $("board").classList.toggle("turning", Boolean(turning)); // quick taps then turn a tile, and play nothing
  $("board").innerHTML = svg;
  const picture = $("board").firstElementChild, lit = spots.filter((spot) => spot.lit);
  picture.querySelector("title").remove();
  picture.setAttribute("aria-label", table.prompt);
  $("board").style.setProperty("--full", `${picture.getAttribute("width")}px`);
  $("size").hidden = narrowWidth() >= picture.getAttribute("width");
  for (const [some, look] of [[spots.filter((spot) => !spot.lit), ""], [lit, "lit near"], [lit, "lit"]]) {
    for (const { name, tip, shape: [tag, sizes] } of some) {
      const area = picture.appendChild(document.createElementNS(picture.namespaceURI, tag));
      for (const [key, value] of Object.entries({ ...sizes, class: look })) area.setAttribute(key, value);
      Object.assign(area.dataset, { spot: name, tip });
    }
  }
}

// On a board that is wider than the screen.
function showWhatIsLit() {
  const { left, right } = $("frame").getBoundingClientRect();
  const lit = [...$("board").querySelectorAll(".lit")].map((each) => each.getBoundingClientRect());
  if (lit.length && !lit.some((each) => each.left >= left && each.right <= right)) $("frame").scrollLeft += lit[0].left - (left + right) / 2;
}

function showMoves({ buttons, moves, isToBeCovered, uncover }) {
  const focused = document.activeElement, had = $("buttons").contains(focused) || focused === $("play");
  const plays = buttons.slice(0, MOST_BUTTONS).map(([move, label]) => {
    const made = element("button", { onclick: () => send("play", { move }) }, label);
    made.dataset.move = move;
    return made;
  });
  $("buttons").replaceChildren(...plays);
  $("cover").hidden = !isToBeCovered;
  Object.assign($("uncover"), { textContent: uncover, hidden: !uncover });
  const chosen = $("moves").value;
  $("moves").replaceChildren(...moves.map(([move, words]) => new Option(words, move, false, move === chosen)));
  $("moves").disabled = $("play").disabled = !moves.length;
  // The keyboard stays by the moves, but never lands on one that it was not on.
  const same = plays.find((each) => each.dataset.move === focused.dataset.move);
  if (had && (focused.disabled || !focused.isConnected)) (same ?? $("prompt")).focus({ preventScroll: true });
}

ignoreSecondTaps("#board:not(.turning), summary, button:not([data-look])");
addEventListener("pointerdown", ({ pointerType }) => (isTouched = pointerType === "touch"));
$("cover").onclick = () => send("cover");
$("uncover").onclick = () => (send("uncover"), $("prompt").focus({ preventScroll: true }));
$("board").onclick = (event) => {
  const { spot = null, tip = "" } = event.target.dataset;
  $("tip").textContent = tip;
  if (table.isMine) send("click", { spot, touch: isTouched });
};
$("board").onpointerover = (event) => event.pointerType === "mouse" && ($("tip").textContent = event.target.dataset.tip ?? "");
$("play").onclick = () => send("play", { move: $("moves").value });
$("undo").onclick = () => send("undo");
$("frame").classList.toggle("large", innerWidth <= NARROW); // where any smaller is too small to read
let shownWidth = narrowWidth();
addEventListener("resize", () => table && shownWidth !== (shownWidth = narrowWidth()) && send("show"));
$("size").onclick = () => ($("frame").classList.toggle("large"), showWords());
for (const button of document.querySelectorAll("[data-look]")) {
  const [zoom, right, down] = button.dataset.look.split(" ").map(Number);
  button.onclick = () => send("look", { zoom, right, down });
}

// Players and rules

function showSeats({ seats, choices }) {
  $("seats").replaceChildren(...seats.map(([name, chosen]) => {
    const list = element("select", {}, ...choices.map(([value, words]) => new Option(words, value, false, value === chosen)));
    list.onchange = () => table.hasBegun || newMatch({ seats: chosenSeats() });
    return element("label", {}, element("span", {}, name), list);
  }));
}

async function newMatch(more) {
  await keepTheFile();
  plays.putAside();
  $("end").open = false;
  send("new", { seed: random(), ...more });
}
const chosenSeats = () => [...$("seats").querySelectorAll("select")].map((each) => each.value);
$("new").onclick = () => (newMatch({ seats: chosenSeats() }), scrollTo(0, 0));
$("again").onclick = () => (newMatch(), scrollTo(0, 0));
$("quick").checked = kept("quick") ?? false;
$("quick").onchange = () => keep("quick", $("quick").checked);

async function showRules() {
  if (!$("rules-part").open) return;
  const { rules = [] } = await python.ask({ do: "rules", language });
  $("rules").replaceChildren(...rules.flatMap(([heading, text]) => [
    ...(heading === say("rules") ? [] : [element("h3", {}, heading)]),
    ...text.split("\n").map((line) => element("p", { dir: "auto" }, line)),
  ]));
}
$("rules-part").ontoggle = () => table && showRules();

function showControls({ controls }) {
  const focused = document.activeElement.name;
  $("sliders-part").hidden = !controls.length;
  $("controls").replaceChildren(...controls.map(({ name, label, value, shown, help, changed, choices, range }) => {
    const set = (value) => send("set", { name, value }), parts = [];
    if (choices) {
      const options = choices.map(([each, words]) => new Option(words, "", false, each === value));
      parts.push(element("select", { name, onchange: ({ target }) => set(choices[target.selectedIndex][0]) }, ...options));
    } else if (range) {
      const [min, max, step] = range, output = element("output", {}, shown);
      const slider = element("input", { name, type: "range", min, max, step, value, ariaLabel: label });
      slider.oninput = () => (output.value = slider.valueAsNumber.toLocaleString(language));
      slider.onchange = () => set(slider.valueAsNumber);
      parts.push(output, slider);
    } else {
      parts.push(element("input", { name, value, onchange: ({ target }) => set(target.value) }));
    }
    return element("label", { className: changed ? "changed" : "" }, element("b", {}, label), ...parts, element("small", {}, help));
  }));
  [...$("controls").querySelectorAll("[name]")].find((each) => each.name === focused)?.focus({ preventScroll: true });
}

// The curve has a Python of its own, so that the match never waits for it.
let curveAsked = 0;
async function showCurve() {
  if (!$("sliders-part").open) return;
  const mine = ++curveAsked;
  simulator ??= new Python(settings.runtime, fail);
  $("curve").classList.add("stale");
  $("curve-words").textContent = say("simulating");
  for (let done = false; !done && $("sliders-part").open; ) {
    const curve = await simulator.ask({ do: "curve", language, settings: table.settings });
    if (mine !== curveAsked) return;
    $("curve").innerHTML = curve.svg;
    $("curve").classList.remove("stale");
    $("curve-words").textContent = curve.words;
    done = curve.done;
  }
}
$("sliders-part").ontoggle = showCurve;

// The end

function showEnd({ scores, result }) {
  $("outcome").hidden = !scores;
  if (!scores) return;
  $("result").textContent = result;
  $("scores").replaceChildren(...scores.map(([name, score, colour]) =>
    element("tr", {}, coloured(element("th", {}, name), "borderColor", colour), element("td", {}, score))));
  $("end").open = true;
  $("outcome").scrollIntoView({ block: "nearest" });
}
$("end").oninput = noteAnswers;

// The page

function showWords() {
  document.documentElement.lang = $("language").value = language;
  document.title = document.querySelector("h1").textContent = settings.titles[language];
  for (const part of document.querySelectorAll("[data-word]")) part.textContent = say(part.dataset.word);
  for (const part of document.querySelectorAll("[data-label]")) part.ariaLabel = say(part.dataset.label);
  $("size").textContent = say($("frame").classList.contains("large") ? "small" : "large");
}

$("language").append(...Object.entries(settings.languages).map(([code, name]) => new Option(name, code)));
$("language").onchange = () => {
  language = keep("language", $("language").value);
  showWords();
  if (table) send("show"), showAnswers();
};
showWords();
$("notice").textContent = say(location.protocol === "file:" ? "fromDisk" : "loading");
if (location.protocol !== "file:") {
  const { saved } = plays.now;
  $("rules-part").open = !saved?.steps.some(([, bot]) => !bot);
  python = new Python(settings.runtime, fail);
  send("start", { saved, seed: Number(new URLSearchParams(location.search).get("seed") ?? random()) || 0 });
}
