// A command with its Run button, and below it the text, pictures or widget that it gives.
import { mount } from "../../lessonkit/widgets/web/widget.js";
import { attempt, editLink, make, reason } from "./dom.js";
import { Output } from "./output.js";
import { call, stop } from "./python.js";

/** @type {Runner | undefined} the one whose command is running, or whose widget is open */
let active;

/** Close the widget that is open, if any. A drawing that is left on its pad is then saved. */
export async function closeWidget() {
  await active?.close();
}

export class Runner {
  /**
   * @param {HTMLElement} field holds the command line, which the pupil may change
   * @param {() => unknown} [first] is done before each run
   */
  constructor(field, first = () => {}) {
    this.field = field;
    this.first = first;
    /** @type {{stop: (words: string) => void} | undefined} */
    this.widget = undefined;
    this.button = make("button", { type: "button", className: "run" }, "Run");
    this.button.onclick = () => attempt(() => this.press());
    this.output = new Output(make("div", { className: "output" }));
    this.element = make("div", { className: "runner" });
    field.replaceWith(this.element);
    this.element.append(make("div", { className: "line" }, field, this.button), this.output.element);

    if (!(field instanceof HTMLInputElement)) {
      const words = field.textContent.split(/( )/); // a line must not break inside --flag
      field.replaceChildren(...words.map((word) => (word === " " ? word : make("span", {}, word))));
      field.setAttribute("contenteditable", "plaintext-only");
      Object.assign(field, { role: "textbox", ariaLabel: "This step's command line" });
    }
    Object.assign(field, { spellcheck: false, autocapitalize: "none", enterKeyHint: "go" });
    field.setAttribute("autocorrect", "off");
    field.addEventListener("beforeinput", (event) => {
      if (!["insertParagraph", "insertLineBreak"].includes(event.inputType)) return;
      event.preventDefault();
      void attempt(() => this.run());
    });
  }

  get line() {
    return this.field instanceof HTMLInputElement ? this.field.value : this.field.textContent;
  }

  press() {
    if (active !== this) return this.run();
    return this.widget ? this.close() : stop();
  }

  /** @param {"Run" | "Stop" | "Close"} label what the button does now */
  become(label) {
    active = label === "Run" ? undefined : this;
    this.button.textContent = this.element.dataset.state = label;
  }

  async run() {
    await closeWidget();
    if (active) throw new Error("Another command is running. Wait for it, or press Stop.");
    this.become("Stop");
    this.output.clear();
    try {
      await this.first();
      const ran = await call("run", [this.line], this.output.show);
      this.element.dataset.status = ran.status;
      for (const name of ran.edited) this.output.note("This used your changed ", editLink(name));
      for (const name of ran.named) this.output.note(editLink(name, `Open ${name}`));
      if (ran.widget) this.showWidget();
    } catch (error) {
      this.element.dataset.status = "stopped";
      this.output.note(reason(error));
    }
    this.output.draw();
    if (!this.widget && !this.output.element.children.length) this.output.note("Done.");
    this.become(this.widget ? "Close" : "Run");
    this.reveal();
  }

  /** Scroll to show more of the output, unless the pupil has gone on to another place. */
  reveal() {
    const { top, bottom } = this.element.getBoundingClientRect();
    const further = Math.min(top, bottom - innerHeight);
    if (further > 0 && top < innerHeight) scrollBy({ top: further, behavior: "smooth" });
  }

  showWidget() {
    const element = make("div");
    this.output.add(element);
    this.widget = mount(element, async (event) => {
      const reply = await call("answer", [JSON.stringify(event)], this.output.show).catch(() => {});
      if (reply) return JSON.parse(reply);
      await this.close();
      throw new Error("This widget has ended. Press Run to open it again.");
    });
  }

  async close() {
    if (!this.widget) return;
    this.widget.stop("This widget is closed. Press Run to open it again.");
    this.widget = undefined;
    this.become("Stop");
    await call("close", [], this.output.show).catch((error) => this.output.note(reason(error)));
    this.output.draw();
    this.become("Run");
  }
}
