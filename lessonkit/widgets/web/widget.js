// Shows a widget's replies and forwards the user's events. All of the thinking is done in Python.

/** @typedef {Record<string, any>} Part  A reply, or one part of it: see widgets/__init__.py. */
/** @typedef {{name: string, value?: unknown}} Told  An event for the widget. */
/** @typedef {[number, number]} Spot */

const WAITS = { tick: 33, look: 200 }; // milliseconds from one event to the next that Python asks for
const MOST_SPOTS = 5000; // a longer stroke is sent in pieces
const SVG = ["svg", "polyline", "rect"];
/** @type {Record<string, Spot>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// ---- From parts to elements

/**
 * An element. A string among its children becomes text, never markup.
 * @param {string} name  A tag, then any classes, with dots between them.
 * @param {Record<string, any>} attributes  One that begins with -- is a CSS variable.
 * @param {(Node | string)[]} children
 */
function make(name, attributes = {}, ...children) {
  const [tag = "", ...classes] = name.split(".");
  const element = SVG.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("--")) element.style.setProperty(key, String(value));
    else if (value !== false && value !== undefined) element.setAttribute(key, String(value));
  }
  element.append(...children);
  return element;
}

/** @param {number} color */
const css = (color) => `#${color.toString(16).padStart(6, "0")}`;

/** @param {Spot[]} stroke */
const inkLine = (stroke) => make("polyline", { points: [stroke[0], ...stroke].join(" ") });

/**
 * A picture or a pad. If it has a name, it takes clicks or strokes.
 * @param {Part} part
 * @param {Node[]} children
 */
function surface(part, ...children) {
  const { name, width, height, alt, pointer, step } = part;
  const data = { "data-name": name, "data-pointer": pointer, "data-step": step };
  const keys = "The arrow keys move the pointer, and the space bar presses or lifts it.";
  const use = name ? { role: "application", tabindex: 0, "aria-label": `${alt} ${keys}` } : {};
  const size = { "--width": width, "--height": height };
  return make("div.surface", { ...data, ...use, ...size }, ...children);
}

/** @type {Record<string, (part: Part) => Element>} */
const KINDS = {
  panel: ({ heading, parts, share }) =>
    make(
      "section.panel",
      { "--share": share },
      make("h3", { dir: "auto" }, heading),
      ...parts.map(build),
    ),

  row: ({ parts }) => make("div.row", {}, ...parts.map(build)),

  text: ({ words, style, quiet }) =>
    make(
      `p.${style}`,
      { dir: "auto", "aria-live": style === "note" || quiet ? "off" : "polite" },
      words,
    ),

  score: ({ label, figure, color, note, image }) =>
    make(
      "div.score",
      { "--color": css(color) },
      image
        ? make("img", { src: image, alt: `The mark that is read as ${figure}` })
        : make("span.label", {}, label),
      make("strong", {}, figure),
      make("span.label", {}, note),
    ),

  table({ head, rows }) {
    /** @type {(tag: string, cells: string[]) => Element[]} */
    const each = (tag, cells) => cells.map((cell) => make(tag, {}, cell));
    const lines = rows.map((/** @type {Part} */ row) =>
      make(`tr.${row.style}`, {}, ...each("td", row.cells)),
    );
    return make("table", {}, make("tr", {}, ...each("th", head)), ...lines);
  },

  bars({ rows }) {
    /** @param {[string, number, string, boolean]} row */
    const bar = ([name, share, figure, top]) =>
      make(
        top ? "li.top" : "li",
        { "--share": share },
        make("bdi", { title: name }, name),
        make("span.bar"),
        make("span", {}, figure),
      );
    return make("ul.bars", { "aria-label": "The chance of each class" }, ...rows.map(bar));
  },

  lights({ image, layers, label, alt }) {
    /** @param {number[]} colors */
    const layer = (colors) =>
      make(
        "div.layer",
        { "--across": Math.max(6, Math.ceil(Math.sqrt(1.1 * colors.length * layers.length))) },
        ...colors.map((color) => make("span", { "--color": css(color) })),
      );
    return make(
      "div.lights",
      {},
      make("span.label", {}, "what it sees"),
      make("span.label", {}, label),
      make("img", { src: image, alt: "The 14 by 14 pixels that the network is given" }),
      make("div", { role: "img", "aria-label": `${label}. ${alt}` }, ...layers.map(layer)),
    );
  },

  picture(part) {
    /** @param {[number, number, string, number, number]} words */
    const word = ([x, y, text, color, align]) => {
      const place = { "--x": x, "--y": y, "--align": align, "--color": css(color) };
      return make("bdi.word", place, text);
    };
    /** @param {[string, number]} meaning */
    const entry = ([text, color]) => make("li", { "--color": css(color) }, make("bdi", {}, text));
    const { image, x, y, side } = part.under ?? {};
    const under = image
      ? [make("img.under", { src: image, alt: "", "--x": x, "--y": y, "--side": side })]
      : [];
    const over = make("img", { src: part.image, alt: part.alt, draggable: "false" });
    const legend = make("ul.legend", {}, ...part.legend.map(entry));
    return make("figure", {}, surface(part, ...under, over, ...part.words.map(word)), legend);
  },

  pad(part) {
    const { width, height, margin, pen, strokes } = part;
    const shades = [0, width - margin].map((x) => make("rect", { x, width: margin, height }));
    const box = { viewBox: `0 0 ${width} ${height}`, "stroke-width": pen };
    return make(
      "figure.pad",
      {},
      surface(part, make("svg", box, ...shades, ...strokes.map(inkLine))),
    );
  },

  button({ name, label, keys, main, down }) {
    const shortcuts = keys.join(" ") || undefined;
    const use = {
      type: "button",
      "data-name": name,
      "aria-keyshortcuts": shortcuts,
      title: shortcuts,
    };
    return make(
      main ? "button.main" : "button",
      { ...use, "aria-pressed": down?.toString() },
      label,
    );
  },

  slider: ({ name, label, value, ends }) =>
    make(
      "label.slider",
      {},
      make("span.label", {}, label),
      make("b", { "aria-hidden": true }, String(value)),
      make("input", { type: "range", "data-name": name, ...ends, value }),
    ),

  menu({ name, label, options, value }) {
    /** @param {string} text */
    const option = (text) => make("option", { value: text, selected: text === value }, text);
    const menu = make("select", { "data-name": name, "aria-label": label }, ...options.map(option));
    return make("label.menu", {}, make("span.label", {}, label), menu);
  },

  chips({ name, label, options, value, counts }) {
    /** @type {(text: string, k: number) => Element} */
    const chip = (text, k) =>
      make(
        "button",
        { type: "button", "data-name": name, value: text, "aria-pressed": String(text === value) },
        make("bdi", {}, text),
        ...(counts ? [" ", make("b", {}, String(counts[k]))] : []),
      );
    const group = make("div", { role: "group", "aria-label": label }, ...options.map(chip));
    return make(counts ? "div.chips.tally" : "div.chips", {}, make("span.label", {}, label), group);
  },
};

/** @type {(part: Part) => Element} */
const build = (part) => /** @type {(part: Part) => Element} */ (KINDS[part.kind])(part);

/**
 * Change what is shown until it is like `fresh`. Controls stay, and so keep the focus or a drag.
 * @param {Element} shown
 * @param {Element} fresh
 * @param {boolean} settled  No event is waiting, so the reply has the controls' latest values.
 */
function update(shown, fresh, settled) {
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) === value) continue;
    if (name === "style") /** @type {HTMLElement} */ (shown).style.cssText = value;
    else shown.setAttribute(name, value);
  }
  const [olds, news] = [[...shown.childNodes], [...fresh.childNodes]];
  news.forEach((node, k) => {
    const old = olds[k];
    if (!old) shown.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old instanceof Element && old.nodeName === node.nodeName) {
      update(old, /** @type {Element} */ (node), settled);
    } else old.replaceWith(node);
  });
  olds.slice(news.length).forEach((old) => old.remove());
  if (settled && shown.matches("input, select")) {
    const [control, wanted] = /** @type {[HTMLInputElement, HTMLInputElement]} */ ([shown, fresh]);
    if (control.value !== wanted.value) control.value = wanted.value;
  }
}

// ---- From the pointer and the keys to events

/**
 * Follows the pointer, or the arrow keys, over pictures and pads.
 * @param {HTMLElement} root
 * @param {(told: Told, merges?: boolean) => void} tell
 * @returns {() => void} Puts back the pointer's mark, and ink that Python has not been sent yet.
 */
function follow(root, tell) {
  /** @type {HTMLElement | null} */ let held = null; // the surface that is being pressed
  /** @type {HTMLElement | null} */ let keyed = null; // the surface that the keys are working
  /** @type {Spot} */ let at = [0, 0];
  /** @type {Spot[]} */ let stroke = [];
  let finger = -1;
  const [mark, wet] = [make("span.mark"), make("polyline")];

  /** @type {(on: HTMLElement) => Spot} */
  const sizeOf = ({ style }) => [
    +style.getPropertyValue("--width"),
    +style.getPropertyValue("--height"),
  ];
  /** @type {(event: Event) => HTMLElement | null} */
  const surfaceOf = (event) => /** @type {Element} */ (event.target).closest(".surface[data-name]");

  function redraw() {
    wet.setAttribute("points", [...stroke.slice(0, 1), ...stroke].join(" "));
    held?.querySelector("svg")?.append(wet);
    mark.style.cssText = `--x: ${at[0]}; --y: ${at[1]}`;
    if (keyed) keyed.append(mark);
    else mark.remove();
  }

  /** @type {(on: HTMLElement, x: number, y: number) => void} */
  function move(on, x, y) {
    const [width, height] = sizeOf(on);
    at = [
      Math.round(Math.min(Math.max(x, 0), width)),
      Math.round(Math.min(Math.max(y, 0), height)),
    ];
    if (held?.dataset.pointer === "drag") tell({ name: held.dataset.name ?? "", value: at }, true);
    if (held?.dataset.pointer === "draw" && stroke.push(at) >= MOST_SPOTS) {
      lift();
      [held, stroke] = [on, [at]];
    }
    redraw();
  }

  /** @type {(on: HTMLElement, event: PointerEvent) => void} */
  function moveTo(on, event) {
    const box = on.getBoundingClientRect();
    const zoom = sizeOf(on)[0] / box.width;
    move(on, (event.clientX - box.left) * zoom, (event.clientY - box.top) * zoom);
  }

  function lift(other = false) {
    const { name = "", pointer } = held?.dataset ?? {};
    if (pointer === "click") tell({ name, value: { at, other } });
    if (pointer === "draw") {
      wet.replaceWith(inkLine(stroke));
      tell({ name, value: stroke });
    }
    [held, stroke] = [null, []];
  }

  root.addEventListener("pointerdown", (event) => {
    const on = surfaceOf(event);
    if (!on || held || (event.button && on.dataset.pointer !== "click")) return;
    event.preventDefault();
    root.focus({ preventScroll: true });
    on.setPointerCapture(event.pointerId);
    [held, keyed, finger] = [on, null, event.pointerId];
    moveTo(on, event);
  });
  root.addEventListener("pointermove", (event) => {
    if (!held || event.pointerId !== finger) return;
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const one of moves.length ? moves : [event]) moveTo(held, one);
  });
  root.addEventListener("pointerup", (event) => {
    if (event.pointerId === finger) lift(event.shiftKey || event.button > 0);
  });
  root.addEventListener("pointercancel", (event) => {
    if (event.pointerId !== finger) return;
    if (held?.dataset.pointer === "click") held = null; // the finger was scrolling
    lift();
  });
  // Or the browser takes a quick stroke for a scroll, and the next tap only stops that scroll.
  root.addEventListener(
    "touchmove",
    (event) => {
      if (held && held.dataset.pointer !== "click") event.preventDefault();
    },
    { passive: false },
  );
  root.addEventListener("contextmenu", (event) => surfaceOf(event) && event.preventDefault());

  root.addEventListener("keydown", (event) => {
    const [on, arrow] = [surfaceOf(event), ARROWS[event.key]];
    if (!on || !(arrow || event.key === " ")) return;
    event.preventDefault();
    const [width, height] = sizeOf(on);
    if (keyed !== on) [keyed, at, finger] = [on, [width / 2, height / 2], -1];
    const [step, [dx, dy]] = [Number(on.dataset.step), arrow ?? [0, 0]];
    const { pointer } = on.dataset;
    if (!arrow && held) return lift();
    if (!arrow || pointer === "drag") held = on;
    move(on, at[0] + dx * step, at[1] + dy * step);
    if (pointer !== "draw") lift(event.shiftKey);
  });
  root.addEventListener("focusout", (event) => {
    if (event.target !== keyed) return;
    lift();
    keyed = null;
    redraw();
  });
  return redraw;
}

/**
 * Press the button whose key this is, unless the control that has the focus uses the key itself.
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
function shortcut(root, event) {
  const control = event.ctrlKey || event.metaKey;
  const key = control ? `Control+${event.key.toUpperCase()}` : event.key.replace(" ", "Space");
  const target = /** @type {Element} */ (event.target);
  const own = target.matches("button") ? /^(Enter|Space)$/ : /^(Arrow|Home|Space|Enter)/;
  if (event.defaultPrevented || event.altKey) return;
  if (target.matches("button, input, select") && own.test(key)) return;
  for (const button of root.querySelectorAll("button")) {
    if (!button.getAttribute("aria-keyshortcuts")?.split(" ").includes(key)) continue;
    event.preventDefault();
    if (!event.repeat || key.startsWith("Arrow")) button.click();
  }
}

/**
 * Show a widget inside an element.
 * @param {Element} element
 * @param {(event: Told) => Promise<any>} send  Takes an event to Python, and brings the reply.
 * @returns {{stop: (words: string) => void}} `stop` ends it, and leaves these words above it.
 */
export function mount(element, send) {
  const [notice, view] = [make("p.notice", { role: "alert" }), make("div.view")];
  const root = /** @type {HTMLElement} */ (make("div.widget", { tabindex: -1 }, notice, view));
  /** @type {Told[]} */ const waiting = [];
  let [sending, stopped, timer] = [false, false, 0];
  const redraw = follow(root, tell);

  /** Send an event in its turn. If it merges, it replaces one of its kind that is still waiting. */
  function tell(/** @type {Told} */ told, merges = false) {
    if (merges && waiting[waiting.length - 1]?.name === told.name) waiting.pop();
    waiting.push(told);
    if (!sending) sendAll().catch((error) => stop(error.message));
  }

  async function sendAll() {
    sending = true;
    clearTimeout(timer);
    for (let told; !stopped && (told = waiting.shift());) {
      const began = performance.now();
      const reply = await send(told);
      if (stopped) return;
      show(reply);
      if (reply.next && !waiting.length) {
        const wait = reply.next === "tick" ? WAITS.tick - (performance.now() - began) : WAITS.look;
        timer = window.setTimeout(() => tell({ name: reply.next }), wait);
      }
    }
    sending = false;
  }

  function show(/** @type {Part} */ { title, about, bar, panels, next }) {
    const rows = bar.length ? [bar[0], { kind: "row", parts: bar.slice(1) }] : [];
    const fresh = make(
      "div.view",
      { "data-next": next ?? "rest" },
      make("header", {}, make("h2", {}, title), make("p", {}, about)),
      make("div.controls", {}, ...rows.map(build)),
      make("div.panels", { "data-count": panels.length }, ...panels.map(build)),
    );
    const unsent = waiting.filter((told) => told.name === "pad");
    fresh
      .querySelector("svg")
      ?.append(...unsent.map((told) => inkLine(/** @type {Spot[]} */ (told.value))));
    update(view, fresh, !waiting.length);
    redraw();
  }

  function stop(/** @type {string} */ words) {
    if (stopped) return;
    stopped = true;
    notice.textContent = words;
    view.setAttribute("inert", "");
  }

  root.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    if (event.detail) root.focus({ preventScroll: true }); // so that Enter does not press it again
    tell({ name: button.dataset.name ?? "", value: button.value });
  });
  root.addEventListener("input", (event) => {
    const { dataset, type, value } = /** @type {HTMLInputElement} */ (event.target);
    tell({ name: dataset.name ?? "", value: type === "range" ? Number(value) : value }, true);
  });
  root.addEventListener("keydown", (event) => shortcut(root, event));

  element.replaceChildren(root);
  tell({ name: "look" });
  return { stop };
}
