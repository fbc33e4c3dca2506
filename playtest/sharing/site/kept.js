// What the browser keeps. A site is known by its address and its game, so that a match outlasts a new version of it.
const settings = JSON.parse(document.body.dataset.settings);
const SITE = `${location.pathname.replace(/index\.html$/, "")} ${settings.file}`;
const unkept = new Map(); // what the browser has refused, which lasts as long as the page

function kept(key) {
  try {
    return JSON.parse(unkept.get(key) ?? localStorage.getItem(`playtest ${key}`));
  } catch {
    return null;
  }
}

// `null` removes it.
function keep(key, value) {
  try {
    unkept.delete(key);
    if (value === null) localStorage.removeItem(`playtest ${key}`);
    else localStorage.setItem(`playtest ${key}`, JSON.stringify(value));
  } catch {
    if (value !== null) unkept.set(key, JSON.stringify(value));
  }
  return value;
}

// A play is {saved, file, answers}: the match to go on with, its file to send back, and what was said of it.
const plays = {
  now: kept(`match ${SITE}`) ?? { answers: {} },

  // Another tab has gone on with the match. This one must then write nothing. A file is no news: it follows from the match.
  get isOvertaken() {
    const told = ({ saved, answers }) => JSON.stringify([saved, answers]);
    return told(kept(`match ${SITE}`) ?? { answers: {} }) !== told(this.now);
  },

  update(parts) {
    if (!this.isOvertaken) this.now = keep(`match ${SITE}`, { ...this.now, ...kept(`match ${SITE}`), ...parts });
  },

  get earlier() {
    return kept(`earlier ${SITE}`) ?? [];
  },

  set earlier(some) {
    keep(`earlier ${SITE}`, some);
  },

  // A page cannot tell whether its file arrived, so a play that is left stays until its playtester removes it.
  putAside() {
    const { saved, file, answers } = this.now;
    if (this.isOvertaken) return;
    if (file) this.earlier = [{ seed: saved.seed, moves: saved.steps.length, date: new Date().toISOString(), file, answers }, ...this.earlier];
    this.update({ file: null, answers: { name: answers.name } });
  },
};
