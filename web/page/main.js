// Where the web page starts: it gives each command its buttons, and shows one view at a time.
import { attempt, button, byId, editLink, notify } from "./dom.js";
import { isUnsaved, save, showFile } from "./editing.js";
import { photoButtons } from "./opening.js";
import { keepOffline } from "./parts.js";
import { call, ready, stop } from "./python.js";
import { Runner } from "./runner.js";
import { atRisk } from "./store.js";
import { showWork } from "./work.js";

/** @type {Map<string, number>} how far down each view was scrolled */
const scrolled = new Map();
let shown = "";

/** Show the view that the address names, such as #worksheet-3 or #edit/neuron.py?layer. */
async function route() {
  scrolled.set(shown, scrollY);
  shown = location.hash;
  const [address, wanted] = shown.slice(1).split("?");
  const [id, ...path] = decodeURIComponent(address).split("/");
  const views = [...document.querySelectorAll("section")].filter((one) => one.dataset.view);
  const view = views.find((section) => section.dataset.view === id) ?? views[0];
  for (const section of views) section.hidden = section !== view;
  scrollTo(0, scrolled.get(shown) ?? 0);
  document.title = path.join("/") || (view.querySelector("h1")?.textContent ?? "");
  if (id === "edit") return showFile(path.join("/"), wanted);
  await save();
  if (id === "work") await showWork();
}

async function newFile() {
  const name = prompt("Type a name for the file, like mine.py or table.csv.")?.trim();
  if (!name) return;
  await call("create", [name]);
  location.hash = editLink(name).hash;
}

for (const field of document.querySelectorAll("code.command, input.command")) {
  if (!(field instanceof HTMLElement)) continue;
  const runner = new Runner(field, save);
  const album = field.dataset.photos;
  if (album) runner.element.prepend(photoButtons(album, runner.output));
}
byId("new-file").append(button("New file", newFile));
byId("stop").onclick = stop;
byId("notice-close").onclick = () => (byId("notice").hidden = true);
byId("back").onclick = () => history.back();

history.scrollRestoration = "manual";
addEventListener("hashchange", () => attempt(route));
addEventListener("visibilitychange", save);
addEventListener("beforeunload", (event) => {
  void save();
  if (atRisk() || isUnsaved()) event.preventDefault();
});
void attempt(route);

if (self.DecompressionStream && self.WebAssembly) {
  ready();
  keepOffline().catch(console.warn); // "My work" says what is kept
} else {
  notify("This browser is too old to run the commands. You can still read the worksheets.");
}
