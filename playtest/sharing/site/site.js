// It shows what `SharedPage` answers, and knows no rule. Text goes in as text; only our own SVG is markup.
const settings = JSON.parse(document.body.dataset.settings);
const $ = (id) => document.getElementById(id);
const random = () => crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;
const MOST_BUTTONS = 12; // the list of moves has any others

// A browser may refuse storage. The match then lasts as long as the page.
function kept(key, value) {
  try {
    if (value === undefined) return JSON.parse(localStorage.getItem(`playtest ${key}`));
    localStorage.setItem(`playtest ${key}`, JSON.stringify(value));
  } catch {}
  return value;
}

const tester = kept("tester") ?? kept("tester", `${random()}`);
let language = [kept("language"), navigator.language.slice(0, 2), "en"].find((each) => each in settings.languages);
let python, simulator, table, thinking, lastButton;
let answers = kept(`answers ${settings.id}`) ?? {};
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

// The time that a person takes, without that for which the page is out of sight.
const clock = { spent: 0, since: performance.now(), of: null };
const seconds = () => (clock.spent + performance.now() - clock.since) / 1000;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) clock.spent = seconds() * 1000;
  clock.since = performance.now();
});

async function send(what, more = {}) {
  clearTimeout(thinking);
  const answer = await python.ask({ do: what, language, step: table?.step, seconds: seconds(), ...more });
  show(answer);
  clearTimeout(thinking);
  if (answer.pause !== null) thinking = setTimeout(() => send("think"), $("quick").checked ? 0 : answer.pause * 1000);
}

// The table

function show(answer) {
  const before = table, changed = (key) => JSON.stringify(answer[key]) !== JSON.stringify(before?.[key]);
  table = answer;
  kept(`match ${settings.id}`, answer.saved);
  if (clock.of !== `${answer.step} ${answer.isMine}`) Object.assign(clock, { spent: 0, since: performance.now(), of: `${answer.step} ${answer.isMine}` });
  $("notice").textContent = "";
  document.querySelector("main").hidden = false;
  document.body.dataset.moves = answer.saved.steps.length;
  $("prompt").textContent = answer.prompt;
  Object.assign($("error"), { textContent: answer.error, hidden: !answer.error });
  $("undo").disabled = !answer.hasBegun;
  $("looking").hidden = !answer.isLarge;
  if (changed("step") || changed("take")) $("tip").textContent = "";
  showBoard(answer);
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
function showBoard({ svg, spots }) {
  $("board").innerHTML = svg;
  const picture = $("board").firstElementChild, lit = spots.filter((spot) => spot.lit);
  picture.querySelector("title").remove();
  picture.setAttribute("aria-label", table.prompt);
  for (const [some, look] of [[spots.filter((spot) => !spot.lit), ""], [lit, "lit near"], [lit, "lit"]]) {
    for (const { name, tip, shape: [tag, sizes] } of some) {
      const area = picture.appendChild(document.createElementNS(picture.namespaceURI, tag));
      for (const [key, value] of Object.entries({ ...sizes, class: look })) area.setAttribute(key, value);
      Object.assign(area.dataset, { spot: name, tip });
    }
  }
}

function showMoves({ buttons, moves, take }) {
  const button = (label, action) => element("button", { onclick: (event) => once(event, label) && action() }, label);
  const plays = buttons.slice(0, MOST_BUTTONS).map(([move, label]) => {
    const made = button(label, () => send("play", { move }));
    made.dataset.move = move;
    return made;
  });
  $("buttons").replaceChildren(...(take ? [button(take, () => send("take"))] : plays));
  $("moves").replaceChildren(...moves.map(([move, words]) => new Option(words, move)));
  $("moves").disabled = $("play").disabled = !moves.length;
}

// The second click of a double one must not play whatever has come under the pointer.
function once(event, what) {
  const isMeant = event.detail < 2 || event.pointerType === "touch" || what === lastButton;
  lastButton = what;
  return isMeant;
}

$("board").onclick = (event) => {
  const { spot = null, tip = "" } = event.target.dataset;
  $("tip").textContent = tip;
  if (table.isMine && once(event, null)) send("click", { spot });
};
$("board").onpointerover = (event) => event.pointerType === "mouse" && ($("tip").textContent = event.target.dataset.tip ?? "");
$("play").onclick = () => send("play", { move: $("moves").value });
$("undo").onclick = () => send("undo");
$("size").onclick = () => ($("frame").classList.toggle("large"), showWords());
for (const button of document.querySelectorAll("[data-look]")) {
  const [zoom, right, down] = button.dataset.look.split(" ").map(Number);
  button.onclick = () => send("look", { zoom, right, down });
}

// Players and rules

function showSeats({ seats, choices }) {
  $("seats").replaceChildren(...seats.map(([name, chosen]) => {
    const list = element("select", {}, ...choices.map(([value, words]) => new Option(words, value, false, value === chosen)));
    list.onchange = () => table.hasBegun || $("new").click();
    return element("label", {}, element("span", {}, name), list);
  }));
}

function newMatch(more) {
  if (table.hasBegun && !answers.isSaved && !confirm(say("leave"))) return;
  answers = kept(`answers ${settings.id}`, { name: answers.name });
  send("new", { seed: random(), ...more });
}
$("new").onclick = () => newMatch({ seats: [...$("seats").querySelectorAll("select")].map((each) => each.value) });
$("again").onclick = () => (newMatch(), scrollTo(0, 0));
$("quick").checked = kept("quick") ?? false;
$("quick").onchange = () => kept("quick", $("quick").checked);

async function showRules() {
  if (!$("rules-part").open) return;
  const { rules } = await python.ask({ do: "rules", language });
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

function showEnd({ scores }) {
  $("end").hidden = !scores;
  if (!scores) return;
  $("scores").replaceChildren(...scores.map(([name, score, colour]) =>
    element("tr", {}, coloured(element("th", {}, name), "borderColor", colour), element("td", {}, score))));
  for (const radio of document.getElementsByName("rating")) radio.checked = Number(radio.value) === answers.rating;
  [$("comment").value, $("name").value, $("saved").hidden] = [answers.comment ?? "", answers.name ?? "", true];
  $("end").scrollIntoView({ block: "nearest" });
}

$("end").oninput = () => {
  const rating = Number(document.querySelector("[name=rating]:checked")?.value) || null;
  answers = kept(`answers ${settings.id}`, { rating, comment: $("comment").value, name: $("name").value });
};

$("save").onclick = async () => {
  const { file } = await python.ask({ do: "file", language, answers: { ...answers, tester, date: new Date().toISOString() } });
  const href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  element("a", { href, download: `${settings.file}-play-${table.saved.seed}-${tester}.json` }).click();
  answers = kept(`answers ${settings.id}`, { ...answers, isSaved: true });
  $("saved").hidden = false;
};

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
  language = kept("language", $("language").value);
  showWords();
  if (python) send("show");
};
showWords();
$("notice").textContent = say(location.protocol === "file:" ? "fromDisk" : "loading");
if (location.protocol !== "file:") {
  const saved = kept(`match ${settings.id}`);
  $("rules-part").open = !saved?.steps.some(([, bot]) => !bot);
  python = new Python(settings.runtime, fail);
  send("start", { saved, seed: Number(new URLSearchParams(location.search).get("seed") ?? random()) || 0 });
}
