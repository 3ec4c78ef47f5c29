"""browse.py PAGE SCRIPT: runs a script in the page, in Chromium, and prints what it says.

The script has `say(...values)`, `all(selector)`, `table(id)` and `await choose(tile)`."""

import html
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PRELUDE = """
const said = document.body.appendChild(document.createElement("output"));
const say = (...values) => said.append(values.join(" ") + "\\n");
const all = selector => [...document.querySelectorAll(selector)];
const table = id => all(`#${id} tbody tr`).forEach(
  row => say(id + ":", [...row.cells].map(cell => cell.textContent).join(" | ")));
const choose = tile => new Promise(done => {
  addEventListener("hashchange", done);
  all(`#heat [href="#${tile}"]`)[0].click();
});
"""

with tempfile.TemporaryDirectory() as folder:
    page = Path(folder, "page.html")
    script = f'<script type="module">{PRELUDE}{Path(sys.argv[2]).read_text("utf-8")}</script>'
    page.write_bytes(Path(sys.argv[1]).read_bytes() + script.encode())
    done = subprocess.run(
        ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         *(["--no-sandbox"] if os.geteuid() == 0 else []), f"--user-data-dir={folder}/profile",
         "--enable-logging=stderr", "--virtual-time-budget=5000", "--dump-dom", page.as_uri()],
        capture_output=True, encoding="utf-8", check=True)
# Exceptions, and anything that the page's policy blocks, are logged.
assert ":CONSOLE" not in done.stderr, done.stderr
sys.stdout.buffer.write(
    html.unescape(re.findall("<output>(.*?)</output>", done.stdout, re.S)[-1]).encode())
