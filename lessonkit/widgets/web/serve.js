// Joins the widget to the server on the user's own computer.
import { mount } from "./widget.js";

const ENDED = "This widget has ended. To open it again, run its command again.";
const FAILED = "The Python code has stopped with an error. The terminal shows it.";

/** @param {object} event */
async function send(event) {
  const request = fetch("event", { method: "POST", body: JSON.stringify(event) });
  const response = await request.catch(() => null);
  if (!response?.ok) throw new Error(response?.status === 500 ? FAILED : ENDED);
  const reply = await response.json();
  document.title = reply.title;
  return reply;
}

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const shown = mount(main, send);
/** @type {HTMLElement} */ (main.firstElementChild).focus();

// The server ends soon after this request does. If it breaks twice running, the server has gone.
const here = new EventSource("here");
let breaks = 0;
here.onopen = () => (breaks = 0);
here.onerror = () => {
  if (++breaks < 2) return;
  here.close();
  shown.stop(ENDED);
};

// A browser is slower to put a background tab to sleep while the tab holds a lock.
navigator.locks?.request("open", { mode: "shared" }, () => new Promise(() => {}));
