// The first message says where the site and Pyodide are. Each later one is for `SharedPage.answer`.
async function fetched(address, options) {
  const name = address.pathname.split("/").at(-1);
  const response = await fetch(address, options).catch((error) => ({ status: error.message }));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

// Many hosts give .mjs or .wasm a type that a browser refuses, so we say what each file is.
async function imported(address) {
  const text = await (await fetched(address)).text();
  return import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
}

// Pyodide would only log a failure here, and then wait for ever.
function guardWebAssembly(fail) {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (asked, imports) => {
    try {
      const { ok, status, body } = await asked;
      if (!ok) throw new Error(status);
      return await instantiate(new Response(body, { headers: { "Content-Type": "application/wasm" } }), imports);
    } catch (error) {
      fail(new Error(`pyodide.asm.wasm: ${error.message}`));
      throw error;
    }
  };
}

async function pyodideAt(runtime) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => imported(new URL(name, runtime))),
  );
  return new Promise((resolve, reject) => {
    guardWebAssembly(reject);
    loadPyodide({ indexURL: runtime, createPyodideModule }).then(resolve, reject);
  });
}

async function start({ home, runtime }) {
  const own = (name) => fetched(new URL(name, home), { cache: "no-cache" });
  const [python, code, site] = await Promise.all([
    pyodideAt(runtime),
    own("code.zip").then((response) => response.arrayBuffer()),
    own("site.json").then((response) => response.text()),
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
    if (data.runtime) await (ready = start(data));
    else postMessage((await ready)(data));
  } catch (error) {
    postMessage({ failure: String(error.message ?? error).trim().split("\n").at(-1), isFatal: Boolean(data.runtime) });
  }
};
