"""Writes a tool's man page, and its completion for bash and zsh.

usage: describe_tool.py TOOL SHARE_FOLDER

Everything comes from the tool's --help, which LLVM prints from the option table.
"""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

TARGETS = "ipu1 ipu2 ipu21"


@dataclass
class Option:
    name: str
    joiner: str  # What stands between the name and the value.
    value: str  # Empty for a switch.
    help: str


@dataclass
class Tool:
    name: str
    version: str
    summary: str
    usage: str
    options: list[Option]


def read_tool(path: Path) -> Tool:
    text, version = (subprocess.check_output([path, flag], text=True)
                     for flag in ("--help", "--version"))
    head = re.match(r"OVERVIEW: (.*)\n\nUSAGE: \S+ (.*)", text)
    assert head, text
    # Long options have their help on the next line.
    rows = re.findall(r"^  (-[\w,-]+)(?:(=| ?(?=<))((?:<[^>]*>|\S)+))?\s+(.*(?:\n {4,}.*)*)",
                      text, re.M)
    return Tool(path.name, version.split()[2].rstrip(","), head[1], head[2],
                [Option(name, joiner, value, " ".join(words.split()))
                 for name, joiner, value, words in rows])


def roff(text: str) -> str:
    escaped = text.replace("\\", r"\e").replace("-", r"\-")
    return r"\&" + re.sub(r"<([^>]*)>", r"\\fI\1\\fR", escaped)


def man_page(tool: Tool) -> str:
    options = "".join(f".TP\n\\fB{roff(o.name)}\\fR{roff(o.joiner + o.value)}\n{roff(o.help)}\n"
                      for o in tool.options)
    return f""".TH {tool.name.upper()} 1 "" "Tessera {tool.version}"
.SH NAME
{tool.name} \\- {tool.summary}
.SH SYNOPSIS
.B {tool.name}
{roff(tool.usage)}
.SH OPTIONS
{options}.TP
{roff("@<file>")}
{roff("Read more arguments from <file>")}
.SH EXIT STATUS
0 on success, and 1 after an error.
.SH SEE ALSO
{roff(f"The manual, in <share/doc/tessera/docs/{tool.name}.md> under the installation prefix.")}
"""


def bash_completion(tool: Tool) -> str:
    return f"""_{tool.name}() {{
  local words= word=${{2#=}} previous=$3
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  if [[ $previous == --target ]]; then
    words='{TARGETS}'
  elif [[ $word == -* ]]; then
    words='{" ".join(option.name for option in tool.options)}'
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _{tool.name} {tool.name}
"""


def zsh_completion(tool: Tool) -> str:
    lines = [f"#compdef {tool.name}\n_arguments"]
    for option in tool.options:
        text = re.sub(r"[][:\\]", r"\\\g<0>", option.help).replace("'", "'\\''")
        if not option.value:
            lines.append(f"'*{option.name}[{text}]'")
            continue
        action = f"({TARGETS})" if option.name == "--target" else "_files"
        lines.append(f"'*{option.name}{'=' if option.joiner == '=' else '+'}[{text}]: :{action}'")
    return " \\\n  ".join([*lines, "'*:file:_files'\n"])


def main() -> None:
    tool, share = read_tool(Path(sys.argv[1])), Path(sys.argv[2])
    for name, text in {f"bash-completion/completions/{tool.name}": bash_completion(tool),
                       f"zsh/vendor-completions/_{tool.name}": zsh_completion(tool),
                       f"man/man1/{tool.name}.1": man_page(tool)}.items():
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        (share / name).write_text(text)


main()
