// The rules run in a worker, so that no bot can freeze the page. Requests are answered in order.
class Python {
  #waiting = [];

  constructor(runtime, onFailure) {
    this.worker = new Worker("worker.js", { type: "module" });
    this.worker.onerror = (event) => onFailure(event.message ?? "worker.js");
    this.worker.onmessage = ({ data }) => (data.failure ? onFailure(data.failure) : this.#waiting.shift()(JSON.parse(data)));
    this.worker.postMessage({ runtime: new URL(runtime, location).href });
  }

  ask(request) {
    this.worker.postMessage(JSON.stringify(request));
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
