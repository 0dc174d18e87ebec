"""Each script and style sheet is served together with the files that it imports.

A browser finds imports one level at a time, and over plain HTTP it fetches six files at once, so
the board's fifty modules would cost it ten round trips. Joining them here needs no build step.

A module may use `import "./a.js"`, `import { b, c } from "./a.js"`, and `export` before `const`,
`function` or `class`. Imports may not form a cycle, and `await` may be used only in functions.
"""

import posixpath
import re
from pathlib import Path

from flask import Flask, Response, current_app, request

_CSS_IMPORT = re.compile(r'@import url\("(.+?)"\);')
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(.+?)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function) ([\w$]+))", re.MULTILINE)


def install(app: Flask) -> None:
    app.after_request(_add_imports)


def style_sheet(path: Path) -> str:
    """Return a style sheet with each `@import` replaced by the file that it names."""
    return _CSS_IMPORT.sub(lambda found: style_sheet(path.parent / found[1]), _read(path))


def script(folder: Path, entry: str) -> str:
    """Return a script that runs a module and all that it imports, in the browser's own order.

    Each module becomes a function, whose exports are kept in the global `modules`. So a module
    runs only once, even if several scripts of a page import it.
    """
    functions: dict[str, str] = {}

    def add(name: str) -> None:
        def lookup(found: re.Match[str]) -> str:
            imported = posixpath.normpath(posixpath.join(name, "..", found[2]))
            if imported not in functions:
                add(imported)
            return f'const {found[1]} = modules["{imported}"];' if found[1] else ""

        source = _IMPORT.sub(lookup, _read(folder / name))
        exports = ", ".join(export for _, export in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", source)
        functions[name] = f'modules["{name}"] ??= (() => {{\n{body}\nreturn {{{exports}}};\n}})();'

    add(entry)
    return "\n\n".join(["const modules = (globalThis.modules ??= {});", *functions.values()])


def _read(path: Path) -> str:
    return path.read_text("utf-8")


def _add_imports(response: Response) -> Response:
    if request.endpoint == "static" and request.view_args and response.status_code == 200:
        static = Path(current_app.static_folder or "")
        folder, _, name = posixpath.normpath(request.view_args["filename"]).partition("/")
        if folder == "css":
            _replace_body(response, style_sheet(static / folder / name))
        elif folder == "js" and name != "too-old.js":  # which must run in any browser, as it is
            _replace_body(response, script(static / folder, name))
    return response


def _replace_body(response: Response, text: str) -> None:
    response.close()  # the file
    response.direct_passthrough = False
    response.set_data(text)
