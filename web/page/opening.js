// Hands the files that a pupil picks to Python. Photos are decoded here, so Pillow is not needed.
import { attempt, button, make, reason } from "./dom.js";
import { call, ready } from "./python.js";

const LONGER_SIDE = 1600; // pixels; the page reader needs no more
const MOST_BYTES = 200e6;

/**
 * A photo's pixels, upright. Its place and its time are left behind.
 * @param {Bytes} bytes
 */
async function decoded(bytes) {
  const photo = await createImageBitmap(new Blob([bytes])).catch(() => {
    throw new Error("this browser cannot read the picture; save it as JPEG or PNG");
  });
  const scale = Math.min(1, LONGER_SIDE / Math.max(photo.width, photo.height));
  const [width, height] = [photo.width, photo.height].map((side) => Math.ceil(side * scale - 1e-6));
  const pen = /** @type {CanvasRenderingContext2D} */ (
    make("canvas", { width, height }).getContext("2d")
  );
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo, 0, 0, width, height);
  photo.close();
  return { width, rgba: new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer) };
}

/**
 * Keep each file. One that fails is named, and does not stop the rest.
 * @param {File[]} files
 * @param {string} album the folder for photos
 * @param {import("./output.js").Output} output
 */
export async function openFiles(files, album, output) {
  const python = ready();
  /** @type {string[]} */
  const written = [];
  /** @type {(name: string, step: () => Promise<unknown>) => Promise<unknown> | false} */
  const trying = (name, step) =>
    python.alive && step().catch((error) => output.show("warning", `${name}: ${reason(error)}\n`));
  output.clear();
  for (const file of files) {
    await trying(file.name, async () => {
      if (file.size > MOST_BYTES) throw new Error(`it is over ${MOST_BYTES / 1e6} MB`);
      const taken = await call("take", [file.name, new Uint8Array(await file.arrayBuffer()), album]);
      written.push(...taken.written);
      for (const { name, content } of taken.photos) {
        await trying(name, async () => {
          const { width, rgba } = await decoded(content);
          written.push(await call("keep_photo", [name, width, rgba]));
        });
      }
    });
  }
  const after = await call("after_opening", [written]);
  if (after.said) output.note(after.said);
  return after;
}

/**
 * A button that asks for files.
 * @param {string} label
 * @param {Partial<HTMLInputElement>} options
 * @param {(files: File[]) => unknown} use
 */
export function picker(label, options, use) {
  const input = make("input", { type: "file", hidden: true, ...options });
  if (options.capture) input.setAttribute("capture", options.capture);
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) void attempt(() => use(files));
  };
  const picking = button(label, () => input.click());
  return make("span", {}, picking, input);
}

/**
 * The buttons that add photos to a folder.
 * @param {string} album
 * @param {import("./output.js").Output} output
 */
export function photoButtons(album, output) {
  const use = (/** @type {File[]} */ files) => openFiles(files, album, output);
  return make(
    "div",
    { className: "buttons" },
    picker("Take a photo", { accept: "image/*", capture: "environment" }, use),
    picker("Choose photos", { accept: "image/*", multiple: true }, use),
  );
}
