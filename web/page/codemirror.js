// CodeMirror, set up for Python. The build makes it a part of its own, which is fetched when needed.
import { indentWithTab, undo } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit } from "@codemirror/language";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";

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

  undo() {
    undo(this.view);
  }

  destroy() {
    this.view.destroy();
  }
}
