// The playtester's answers, and the three ways to send a play back.
const FILE_PAUSE_MS = 800;
let filing;

// The file is made now, since a later version of the rules may be unable to play the match again.
async function keepTheFile() {
  clearTimeout(filing);
  const { saved } = plays.now;
  if (!table.hasBegun && !saved.undone.length && !plays.now.answers.comment) return;
  const { file } = await python.ask({ do: "file", language });
  if (file && plays.now.saved.seed === saved.seed) plays.update({ file });
}

function keepTheFileSoon() {
  clearTimeout(filing);
  filing = setTimeout(keepTheFile, table.scores ? 0 : FILE_PAUSE_MS);
}

const WAYS = {
  save(text, name) {
    element("a", { href: URL.createObjectURL(new Blob([text], { type: "application/json" })), download: `${name}.json` }).click();
    return "saved";
  },
  async share(text, name) { // as text, which is among the few kinds of file that browsers share
    await navigator.share({ files: [new File([text], `${name}.txt`, { type: "text/plain" })] });
    return "shared";
  },
  async copy(text) {
    await navigator.clipboard.writeText(text);
    return "copied";
  },
};

// `play()` gives an earlier play, or the answers alone for the match on the table.
function sendingButtons(play) {
  const said = element("p", { role: "status" }), box = element("textarea", { hidden: true, readOnly: true, rows: 3, ariaLabel: say("copy") });
  const buttons = Object.entries(WAYS).map(([way, send]) => element("button", {
    className: way,
    hidden: way === "share" && !navigator.share,
    async onclick() {
      const { file, answers, seed = table.saved.seed, date = new Date().toISOString() } = play();
      const signed = await python.ask({ do: "sign", language, file, answers: { ...answers, tester, date } });
      try {
        box.hidden = true;
        said.textContent = say(await send(signed.file, `${settings.file}-play-${seed}-${tester}`));
      } catch (error) {
        said.textContent = error.name === "AbortError" ? "" : say("byHand");
        Object.assign(box, { value: signed.file, hidden: error.name === "AbortError" }).select();
      }
      said.scrollIntoView({ block: "nearest" });
    },
  }, say(way)));
  return [element("div", { className: "row" }, ...buttons), said, box];
}

function showAnswers() {
  const { answers } = plays.now;
  for (const radio of document.getElementsByName("rating")) radio.checked = Number(radio.value) === answers.rating;
  [$("comment").value, $("name").value] = [answers.comment ?? "", answers.name ?? ""];
  $("sending").replaceChildren(...sendingButtons(() => ({ answers: plays.now.answers })));
  Object.assign($("sending").querySelector(".save"), { id: "save" }).classList.add("main");
  showEarlier();
}

function showEarlier() {
  $("earlier-part").hidden = !plays.earlier.length;
  $("earlier").replaceChildren(...plays.earlier.map((play) => {
    const [row, ...rest] = sendingButtons(() => play);
    const remove = () => confirm(say("removing")) && ((plays.earlier = plays.earlier.filter(({ date }) => date !== play.date)), showEarlier());
    row.append(element("button", { onclick: remove }, say("remove")));
    const heading = say("earlierPlay").replace("{date}", new Date(play.date).toLocaleString(language)).replace("{n}", play.moves);
    return element("div", {}, element("h3", {}, heading), element("p", { className: "quiet" }, play.answers.comment ?? ""), row, ...rest);
  }));
}

function noteAnswers() {
  const rating = Number(document.querySelector("[name=rating]:checked")?.value) || null;
  plays.update({ answers: { rating, comment: $("comment").value, name: $("name").value } });
  if (!plays.now.file) keepTheFileSoon();
}
