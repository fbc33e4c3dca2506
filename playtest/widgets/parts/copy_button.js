function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "jupyter-button widget-button";
  button.textContent = model.get("description");
  button.title = model.get("help");
  button.onclick = async () => {
    let copied = true;
    try { await navigator.clipboard.writeText(model.get("text")); } catch { copied = false; }
    model.send({ copied });
  };
  el.appendChild(button);
}
