// Small helpers for the web page. Text always goes in as text, never as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A button. If its action fails, the reason is shown.
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action) {
  return make("button", { type: "button", onclick: () => attempt(action) }, label);
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    notify(reason(error));
  }
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Show a message until it is closed.
 * @param {string} text
 */
export function notify(text) {
  byId("notice-text").textContent = text;
  byId("notice").hidden = false;
}

/**
 * A link that opens a file in the editor.
 * @param {string} name
 */
export function editLink(name, label = name) {
  return make("a", { href: `#edit/${encodeURIComponent(name).replaceAll("%2F", "/")}` }, label);
}

/**
 * @param {string} name
 * @param {Bytes} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A PNG file as a picture. A tap shows it at its full size.
 * @param {string} name
 * @param {Bytes} bytes
 */
export function picture(name, bytes) {
  const src = URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
  const image = make("img", { src, alt: `The picture ${name}` });
  image.onload = () => URL.revokeObjectURL(src);
  const frame = make("button", { type: "button", className: "picture" }, image);
  frame.title = "Make the picture larger or smaller";
  frame.onclick = () => frame.classList.toggle("large");
  return make("div", { className: "frame" }, frame);
}
