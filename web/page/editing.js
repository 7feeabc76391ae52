// The editor's view: one file, stored as it is typed, with a command that runs it.
import { button, byId, make } from "./dom.js";
import { part } from "./parts.js";
import { call, ready } from "./python.js";
import { Runner } from "./runner.js";
import * as store from "./store.js";

/** @typedef {import("./codemirror.js").Editor} Editor */

/** @type {{name: string, editor: Editor, known: Map<string, string>, stored: string} | undefined} */
let file;
let saving = Promise.resolve();
let timer = 0;
let visits = 0;

/** @returns {Promise<typeof import("./codemirror.js")>} */
async function codeMirror() {
  const script = new Blob([await part("editor")], { type: "text/javascript" });
  return import(URL.createObjectURL(script));
}

/** @type {ReturnType<typeof codeMirror> | undefined} */
let library;

/** Has something been typed that is not yet stored? */
export function isUnsaved() {
  return file !== undefined && file.editor.text() !== file.stored;
}

/** Store what has been typed. This needs no Python, so it works while a command runs. */
export function save() {
  clearTimeout(timer);
  const open = file;
  saving = saving.then(async () => {
    const text = open?.editor.text();
    if (!open || text === undefined || text === open.stored) return;
    await store.keep(new Map([[open.name, new TextEncoder().encode(text)]]), open.known);
    open.stored = text;
    byId("saved").textContent = "Saved";
  });
  return saving;
}

function typed() {
  byId("saved").textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(save, 300);
}

/**
 * @param {string} name
 * @param {string} [wanted] the function to scroll to
 */
export async function showFile(name, wanted) {
  const visit = ++visits;
  await save();
  file?.editor.destroy();
  file = undefined;
  byId("file-name").textContent = name;
  byId("saved").textContent = "Opening…";
  for (const id of ["file-buttons", "file-run"]) byId(id).replaceChildren();

  library ??= codeMirror();
  library.catch(() => (library = undefined));
  const { Editor } = await library;
  const { text, original, command } = await call("source", [name]);
  if (visit !== visits) return;
  const editor = new Editor(byId("editor"), text, typed);
  file = { name, editor, known: new Map(ready().known), stored: editor.text() };
  byId("saved").textContent = "";
  if (wanted) editor.reveal(text.search(new RegExp(`^(def |class )?${wanted}\\b *[(:=]`, "m")));

  byId("file-buttons").append(button("Undo", () => editor.undo()));
  if (original) {
    const restore = () => confirm(`Throw away your changes to ${name}?`) && editor.set(original);
    byId("file-buttons").append(button("Get the original back", restore));
  }
  if (command) new Runner(byId("file-run").appendChild(make("code", {}, command)), save);
}
