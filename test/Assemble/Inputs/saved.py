"""A source as editors save it gives the same object, or an error that names the cause."""

import subprocess
from pathlib import Path

CLEAN = """\
// COMMENT
# COMMENT
#define TWO \\
  2
.macro twice op /* COMMENT */
  .rept 2
    \\op # COMMENT
  .endr
.endm

INCLUDE
start: twice nop
  { add $m0, $m0, 2 // COMMENT
    fnop }
  setzi $m0, 'a'
"""
SPELLINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "trailing blanks": lambda text: text.replace("p\n", "p \t\n").encode(),
    "form feed": lambda text: text.replace("\n\n", "\n\f\n").encode(),
    "UTF-8": lambda text: text.replace("COMMENT", "café\u00a0“it’s” 😀").encode(),
    "Latin-1": lambda text: text.replace("COMMENT", "café\u00a0ÿ").encode("latin-1"),
}
MISTAKES = {
    "UTF-16;": lambda text: text.encode("utf-16"),
    "or is UTF-16": lambda text: text.encode("utf-16-be"),
    "no-break space (U+00A0)": lambda text: text.replace("add $", "add\u00a0$").encode(),
    "curly quote (U+2018)": lambda text: text.replace("'a'", "‘a’").encode(),
    "typographic dash": lambda text: text.replace("0, 2", "0, –2").encode(),
}


def assemble(suffix, save):
    folder = Path("my café")
    folder.mkdir(exist_ok=True)
    text = CLEAN.replace("INCLUDE", ('#' if suffix == ".S" else ".") + 'include "h.inc"')
    if suffix == ".s":
        text = text.replace("\\\n", "")
    (folder / "h.inc").write_bytes(save("// COMMENT\n\nnop\nfnop\n"))
    (folder / f"a b{suffix}").write_bytes(save(text))
    return subprocess.run(["tile-as", folder / f"a b{suffix}", "-I", folder, "-o", "-", "-Werror"],
                          capture_output=True)


for suffix in ".S", ".s":
    clean = assemble(suffix, str.encode)
    assert clean.returncode == 0, clean.stderr
    for name, save in SPELLINGS.items():
        result = assemble(suffix, save)
        assert (result.stdout, result.stderr) == (clean.stdout, b""), (suffix, name, result.stderr)
    for cause, save in MISTAKES.items():
        result = assemble(suffix, save)
        errors = result.stderr.decode()
        assert cause in errors and errors.count("error:") == 1, (suffix, cause, errors)
