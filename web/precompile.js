// Run by the build, under Node.js. It writes Pyodide's standard library to standard output, with
// the modules that we use already compiled. That halves the time that Python takes to start.
// To compile the other modules too would make the download much larger.
import { loadPyodide } from "pyodide";

const COMPILE = `
import argparse, csv, dataclasses, difflib, encodings.cp437, glob, gzip, hashlib, json, pathlib
import importlib.util, io, marshal, pkgutil, random, runpy, shlex, sys, tempfile, zipfile

modules = list(sys.modules.values())
used = {str(getattr(module, "__file__", "")).partition(".zip/")[2] for module in modules}
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # no source to check
source = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
with zipfile.ZipFile(compiled := io.BytesIO(), "w") as archive:
    for name in sorted(source.namelist()):
        content = source.read(name)
        if name in used:
            code = compile(content, name, "exec", dont_inherit=True)
            name, content = name + "c", HEADER + marshal.dumps(code)
        archive.writestr(zipfile.ZipInfo(name), content)
compiled.getvalue()`;

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
/** @type {any} */ (globalThis).process.stdout.write(pyodide.runPython(COMPILE).toJs());
