// Plays each film on the page. Its shapes were escaped as SVG when the page was written.
for (const film of document.querySelectorAll(".film")) {
  const { shapes, frames } = JSON.parse(film.querySelector("script").textContent);
  const [board, slider, play] = ["svg", "input", ".play"].map((name) => film.querySelector(name));
  const last = frames.length - 1;
  let timer = null;

  const show = (at) => {
    slider.value = Math.max(0, Math.min(last, at));
    const frame = frames[slider.valueAsNumber];
    let drawn = "";
    for (let run = 0; run < frame.runs.length; run += 2) {
      drawn += shapes.slice(frame.runs[run], frame.runs[run] + frame.runs[run + 1]).join("");
    }
    board.setAttribute("viewBox", frame.box);
    board.setAttribute("aria-label", frame.status);
    board.innerHTML = drawn;
    film.querySelector("output").textContent = `${frame.move} / ${frames[last].move}`;
    film.querySelector("figcaption b").textContent = `${frame.status}.`;
    film.querySelector("figcaption span").textContent = frame.said;
  };
  const stop = () => {
    clearInterval(timer);
    timer = null;
    play.textContent = play.dataset.play;
  };
  const step = (by) => {
    stop();
    show(slider.valueAsNumber + by);
  };

  play.onclick = () => {
    if (timer) return stop();
    if (slider.valueAsNumber === last) show(0);
    play.textContent = play.dataset.pause;
    timer = setInterval(() => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : stop()), 600);
  };
  film.querySelector(".back").onclick = () => step(-1);
  film.querySelector(".next").onclick = () => step(1);
  slider.oninput = () => step(0);
  film.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider) step(by);
  };
  show(0);
}
