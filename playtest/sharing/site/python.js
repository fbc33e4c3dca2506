// The rules run in a worker, so that no bot can freeze the page. Requests are answered in order.
class Python {
  #waiting = [];
  #worker;

  constructor(runtime, onFailure) {
    this.#worker = this.#start(runtime, onFailure);
    this.#worker.catch((error) => onFailure(error.message));
  }

  // From its text, since a browser refuses a worker that its host gives the wrong type.
  async #start(runtime, onFailure) {
    const response = await fetch("worker.js", { cache: "no-cache" });
    if (!response.ok) throw new Error(`worker.js: ${response.status}`);
    const worker = new Worker(URL.createObjectURL(new Blob([await response.text()], { type: "text/javascript" })), { type: "module" });
    worker.onerror = (event) => onFailure(event.message ?? "worker.js");
    worker.onmessage = ({ data }) => {
      const answered = data.isFatal ? null : this.#waiting.shift();
      if (data.failure) onFailure(data.failure);
      else answered(JSON.parse(data));
    };
    worker.postMessage({ home: location.href, runtime: new URL(runtime, location).href });
    return worker;
  }

  async ask(request) {
    (await this.#worker).postMessage(JSON.stringify(request));
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
