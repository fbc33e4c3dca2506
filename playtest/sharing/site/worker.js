// The first message says where Pyodide is. Each later one is a request for `SharedPage.answer`.
async function fetched(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function start(runtime) {
  const [python, code, site] = await Promise.all([
    import(`${runtime}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: runtime })),
    fetched("code.zip").then((response) => response.arrayBuffer()),
    fetched("site.json").then((response) => response.text()),
  ]);
  python.unpackArchive(code, "zip");
  python.globals.set("site", site);
  return python.runPython(`
import gc, json, sys
sys.dont_write_bytecode = True
gc.set_threshold(50_000)
from playtest.sharing.page.page import SharedPage
SharedPage(json.loads(site)).answer`);
}

let ready;
onmessage = async ({ data }) => {
  try {
    if (data.runtime) await (ready = start(data.runtime));
    else postMessage((await ready)(data));
  } catch (error) {
    postMessage({ failure: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};
