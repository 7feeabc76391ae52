// What a command shows: its text and pictures, in the order in which they came.
import { make, picture } from "./dom.js";

const MOST_LINES = 1000;
const LONGEST_LINE = 2000;
const IN_COLUMNS = /\S {2,}\S|\S.* {2}-?\d|^\s*[|+]|^[#.]{20}/; // such a line must not be wrapped

export class Output {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {{kind: string, text: string}[]} lines that are not yet on the web page */
    this.lines = [];
    /** @type {HTMLElement | undefined} the last line, if its end has not yet come */
    this.unfinished = undefined;
    this.timer = 0;
  }

  /** @type {Show} */
  show = (kind, value) => {
    if (kind === "again") return this.clear();
    if (kind === "picture") return this.add(picture(value.name, value.bytes));
    for (const text of value.match(/[^\n]*\n|[^\n]+/g) ?? []) this.lines.push({ kind, text });
    if (this.lines.length > 3 * MOST_LINES) this.lines = this.lines.slice(-MOST_LINES - 1);
    this.timer ||= setTimeout(() => this.draw(), 100);
  };

  clear() {
    this.lines = [];
    this.unfinished = undefined;
    this.element.replaceChildren();
  }

  /** @param {HTMLElement} element */
  add(element) {
    this.draw();
    this.unfinished = undefined;
    this.element.append(element);
    if (this.element.children.length > 50) this.element.firstElementChild?.remove();
  }

  /** @param {(Node | string)[]} words */
  note(...words) {
    this.add(make("p", { className: "note" }, ...words));
  }

  draw() {
    clearTimeout(this.timer);
    this.timer = 0;
    if (!this.lines.length) return;
    let block = this.element.lastElementChild;
    if (block?.tagName !== "SAMP") block = this.element.appendChild(make("samp", { tabIndex: 0 }));
    for (const { kind, text } of this.lines.splice(0).slice(-MOST_LINES - 1)) {
      const line = this.unfinished ?? block.appendChild(make("span", { className: kind }));
      line.textContent = (line.textContent + text).slice(-LONGEST_LINE).replace(/(.)\n/, "$1");
      line.classList.toggle("columns", IN_COLUMNS.test(line.textContent.slice(0, 100)));
      this.unfinished = text.endsWith("\n") ? undefined : line;
    }
    const extra = [...block.children].slice(0, -MOST_LINES);
    for (const line of extra) line.remove();
    if (extra.length) block.classList.add("cut");
    block.classList.toggle("long", block.children.length > 150); // it gets a scroll bar of its own
    block.scrollTop = block.scrollHeight;
  }
}
