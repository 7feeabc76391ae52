// Runs in a worker, so that Stop can end it. It starts Python and passes each job to web/desk.py.
import { info } from "../../node_modules/pyodide/pyodide-lock.json";

const START = `
import io, pathlib, sys, zipfile

def start(project, show):
    project = project.to_bytes()
    zipfile.ZipFile(io.BytesIO(project)).extractall("/site")  # a copy that no pupil can break
    sys.path[:1] = ["/site"]
    from pyodide.ffi import to_js
    from web.desk import Desk

    desk = Desk(pathlib.Path("/neurons"), project, lambda *shown: show(*to_js(shown)))
    desk.hook()

    def do(job, arguments, received):
        received = {name: content and bytes(content) for name, content in received.to_py().items()}
        reply = desk.do(job, arguments.to_py(), received)
        return to_js({**reply, "changes": list(reply["changes"].items())})

    return do

start`;

/** @type {(job: string, args: unknown[], received: Changes) => any} */
let perform;

/** @param {Record<string, Bytes>} parts */
async function start({ wasm, stdlib, project }) {
  // Pyodide fetches its two large files by name. They are here already, and nothing else may be had.
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  const pyodide = await loadPyodide({
    indexURL: "file:///pyodide/",
    lockFileContents: { info, packages: {} },
  });
  /** @type {Show} */
  const show = (kind, value) => postMessage({ kind, value });
  perform = pyodide.runPython(START)(project, show);
}

self.onmessage = async ({ data }) => {
  try {
    if (data.parts) await start(data.parts);
    const reply = data.job ? perform(data.job, data.args, data.received) : {};
    postMessage({ reply: { ...reply, changes: new Map(reply.changes) } });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
