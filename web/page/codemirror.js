// CodeMirror, set up for Python. The build makes it a part of its own, which is fetched when needed.
import { indentWithTab, undo } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit } from "@codemirror/language";
import { Decoration, keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";

/** A line that is too long for a phone goes on below, further in than it began. */
const hangingLines = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
  const indents = lines.map(({ text, from }) => {
    const depth = Math.min(text.length - text.trimStart().length + 2, 22);
    const style = `margin-left: ${depth}ch; text-indent: -${depth}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(indents);
});

export class Editor {
  /**
   * @param {HTMLElement} parent
   * @param {string} doc
   * @param {() => void} changed
   */
  constructor(parent, doc, changed) {
    const extensions = [
      basicSetup,
      python(),
      EditorView.lineWrapping,
      hangingLines,
      indentUnit.of("    "),
      keymap.of([indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "The file's text" }),
      EditorView.updateListener.of((update) => update.docChanged && changed()),
    ];
    this.view = new EditorView({ parent, doc, extensions });
  }

  text() {
    return this.view.state.doc.toString();
  }

  /** @param {string} insert */
  set(insert) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** @param {number} at a place in the text, or -1 */
  reveal(at) {
    const anchor = Math.max(at, 0);
    const effects = EditorView.scrollIntoView(anchor, { y: "start" });
    this.view.dispatch({ selection: { anchor }, effects });
  }

  undo() {
    undo(this.view);
  }

  destroy() {
    this.view.destroy();
  }
}
