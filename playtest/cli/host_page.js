// Voilà's own script would declare the page to be in English.
const root = document.documentElement;
const declare = () => root.lang === language || (root.lang = language);
new MutationObserver(declare).observe(root, { attributeFilter: ["lang"] });
declare();

// What the notebook keeps under a collapsed heading waits behind a button.
const cell = (number) => document.querySelector(`[cell-index="${number}"]`);
for (const [heading, under] of Object.entries(folds)) {
  const button = Object.assign(document.createElement("button"), { textContent: show });
  button.style.cssText = "font: 18px sans-serif; margin: 4px 12px 16px; padding: 8px 16px; cursor: pointer";
  for (const number of under) cell(number).hidden = true;
  button.onclick = () => {
    for (const number of under) cell(number).hidden = false;
    button.remove();
  };
  cell(heading).append(button);
}
