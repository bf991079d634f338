// Compiles a folder of Python with Pyodide's own, so that no phone has to. The sources are removed.
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/staged", process.argv[2]);
python.runPython(`
import py_compile
from pathlib import Path
for source in list(Path("/staged").rglob("*.py")):
    name = str(source.relative_to("/staged"))
    py_compile.compile(source, f"{source}c", name, True, 2, py_compile.PycInvalidationMode.UNCHECKED_HASH)
    source.unlink()
`);
