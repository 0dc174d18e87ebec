import re
import shutil
import subprocess

import pytest

from tests.reference import ROOT, needs
from webapp.web.core import bundling

SCRIPTS = ROOT / "static/js"
needs_node = needs(shutil.which("node"), "Node.js")
MODULES = {
    "count.js": "let count = 0;\nexport const $next = () => ++count;\nconsole.log('count');\n",
    "sub/a.js": 'import { $next } from "../count.js";\nconst count = first();\n'
    "export function first() { return $next(); }\nconsole.log('a', count);\n",
    "b.js": 'import {\n  $next,\n} from "./count.js";\nconsole.log("b", $next()); // no new line',
    "main.js": 'import "./b.js";\nimport { first } from "./sub/a.js";\nconsole.log(first());\n',
    "other.js": 'import { first } from "./sub/a.js";\nconsole.log("other", first());\n',
}


def output_of(folder, *names):
    source = "".join(f'import "./{name}";' for name in names)
    (folder / "package.json").write_text('{"type": "module"}')
    command = ["node", "--input-type=module", "--eval", source]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


@needs_node
def test_bundles_run_as_their_modules_would(tmp_path):
    (tmp_path / "sub").mkdir()
    for name, source in MODULES.items():
        (tmp_path / name).write_text(source)
    for name in ("main.js", "other.js"):
        (tmp_path / f"bundled-{name}").write_text(bundling.script(tmp_path, name))
    expected = output_of(tmp_path, "main.js", "other.js")
    assert expected == "count\nb 1\na 2\n3\nother 4\n"
    assert output_of(tmp_path, "bundled-main.js", "bundled-other.js") == expected


def test_every_module_uses_only_the_imports_and_exports_that_can_be_bundled():
    for path in SCRIPTS.rglob("*.js"):
        bundle = bundling.script(SCRIPTS, path.relative_to(SCRIPTS).as_posix())
        assert not re.findall(r"(?m)^(?:import|export|await)\b.*", bundle), path
        exports = dict(re.findall(r'(?ms)^modules\["(.+?)"\].*?^return \{(.*?)\}', bundle))
        for names, module in re.findall(r'const \{([^}]*)\} = modules\["(.+?)"\]', bundle):
            wanted, exported = (re.findall(r"[\w$]+", text) for text in (names, exports[module]))
            assert set(wanted) <= set(exported), path


@pytest.mark.parametrize("name", ["board", "embed"])
def test_a_style_sheet_comes_with_all_that_it_imports(app, name):
    with app.test_client().get(f"{app.static_url_path}/css/{name}.css") as sheet:
        assert "@import" not in sheet.text
        for part in ("base", "toolbar", "placement-preview"):
            assert (ROOT / f"static/css/{part}.css").read_text("utf-8") in sheet.text


def test_the_board_needs_no_more_files_than_a_browser_fetches_at_once(player):
    page = re.sub(r"<noscript>.*?</noscript>", "", player.get().text)
    assert 0 < len(re.findall(r'"/\S+\.(?:js|css)"', page)) <= 6


def test_the_warning_for_old_browsers_is_served_unchanged(app):
    with app.test_client().get(f"{app.static_url_path}/js/too-old.js") as script:
        assert script.data == (SCRIPTS / "too-old.js").read_bytes()
