// "My work": saving it, opening files, the list of files, and clearing a shared computer.
import { button, byId, download, editLink, make, picture } from "./dom.js";
import { save } from "./editing.js";
import { openFiles, picker } from "./opening.js";
import { Output } from "./output.js";
import { missing, part } from "./parts.js";
import { call, stop } from "./python.js";
import { closeWidget, Runner } from "./runner.js";
import * as store from "./store.js";

const CLEAR = "Delete all the models, drawings, photos, edits and exercises in this browser?";
const tabs = new BroadcastChannel("neurons-by-hand");
const opened = new Output(byId("opened"));
let owner = "";

async function saveWork() {
  const typed = prompt("Type your name, or the code that your teacher gave you.", owner);
  if (typed === null) return;
  owner = typed.trim();
  if (!owner) throw new Error("Nothing was saved. The zip needs a name, to show whose work it is.");
  await save();
  await closeWidget();
  const zip = await call("pack", [owner]);
  download(zip.name, zip.bytes);
}

/** @param {File[]} files */
async function open(files) {
  const { own, command } = await openFiles(files, "photos", opened);
  if (own) {
    opened.note("Is this your own work? Then put its files back, with any code that is in it.");
    opened.note(button("Put my files back", () => putBack(own)));
  }
  if (command) {
    opened.note("To train on the drawings in all the zips that you have opened:");
    const field = make("code", {}, command);
    opened.add(field);
    new Runner(field);
  }
  await showWork();
}

/** @param {string} name */
async function putBack(name) {
  const said = await call("put_back", [name]);
  opened.clear();
  opened.note(said);
  await showWork();
}

async function clear() {
  if (!confirm(`${CLEAR} This cannot be undone.`)) return;
  stop();
  await save();
  await store.clear();
  tabs.postMessage("cleared");
  location.reload();
}

/**
 * Do a job that changes files, and then show the list again.
 * @param {string} job
 * @param {string[]} names
 */
async function change(job, ...names) {
  await call(job, names);
  await showWork();
}

/**
 * What lies under a file's or a folder's name when it is unfolded.
 * @param {string} name
 */
async function contents(name) {
  const rename = () => {
    const typed = prompt("Type the new name. A name like photos/a.png is in a folder.", name);
    return typed && typed !== name && change("rename", name, typed.trim());
  };
  const actions = make("div", { className: "buttons" });
  if (/\.(py|csv|tsv|txt)$/i.test(name)) actions.append(editLink(name, "Edit"));
  if (!name.endsWith("/")) {
    const base = name.replace(/.*\//, "");
    actions.append(button("Download", async () => download(base, await call("content", [name]))));
  }
  actions.append(
    button("Rename", rename),
    button("Delete", () => confirm(`Delete ${name}?`) && change("remove", name)),
  );
  if (name.endsWith("/")) return [actions, ...(await listing(name))];
  return /\.png$/i.test(name) ? [actions, picture(name, await call("content", [name]))] : [actions];
}

/** @type {Set<string>} */
const unfolded = new Set();

/** @param {string} folder */
async function listing(folder) {
  /** @type {{name: string, files: number}[]} */
  const entries = await call("listing", [folder]);
  return entries.map(({ name, files }) => {
    const count = name.endsWith("/") ? ` ${files} ${files === 1 ? "file" : "files"}` : "";
    const summary = make("summary", {}, name.slice(folder.length), make("small", {}, count));
    const entry = make("details", { open: unfolded.has(name) }, summary);
    entry.ontoggle = async () => {
      unfolded[entry.open ? "add" : "delete"](name);
      entry.replaceChildren(summary, ...(entry.open ? await contents(name) : []));
    };
    return entry;
  });
}

async function showOffline() {
  const names = await missing();
  const megabytes = (names ?? []).reduce((sum, name) => sum + PARTS[name].size / 1e6, 0);
  const getAll = () => {
    byId("get-all").replaceChildren("Downloading…");
    return Promise.all((names ?? []).map(part)).finally(showOffline);
  };
  byId("offline-never").hidden = names !== undefined;
  byId("offline-ready").hidden = names?.length !== 0;
  byId("offline-partly").hidden = !names?.length;
  byId("get-all").replaceChildren(button(`Download the rest (${megabytes.toFixed(1)} MB)`, getAll));
}

/** Bring the view up to date. */
export async function showWork() {
  await showOffline();
  const entries = await listing("");
  byId("files").replaceChildren(...(entries.length ? entries : ["You have no files yet."]));
  byId("may-go").hidden = (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
}

byId("save-and-open").append(
  button("Save my work", saveWork),
  picker("Open", { multiple: true }, open),
);
byId("clear").append(button("Clear my work", clear));
tabs.onmessage = () => location.reload();
