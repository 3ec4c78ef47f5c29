"""Runs a folder of .S tests with Tessera's tools, FileCheck and %target.

    lit PREFIX/share/tessera/lit -Dtests=FOLDER [-Dtarget=ipu21] [-Doutput=FOLDER]

A folder's own lit.cfg.py can load this file instead, and add to it.
"""

import os
from typing import TYPE_CHECKING, Any

import lit.formats  # type: ignore

if TYPE_CHECKING:  # lit provides these.
    config: Any = None
    lit_config: Any = None

here = os.path.dirname(os.path.realpath(__file__))
target = lit_config.params.get("target", "ipu2")

config.name = f"codelets-{target}"
config.test_format = lit.formats.ShTest()
config.suffixes = [".S", ".s", ".test"]
config.excludes = ["Inputs", "Output"]
config.available_features.add(target)
config.substitutions.append(("%target", target))

if "tests" in lit_config.params:
    config.test_source_root = os.path.abspath(lit_config.params["tests"])
    config.test_exec_root = os.path.join(config.test_source_root, "Output", target)
if "output" in lit_config.params:
    config.test_exec_root = os.path.abspath(lit_config.params["output"])

# Debian keeps FileCheck, not and split-file out of PATH.
config.environment["PATH"] = os.pathsep.join([
    os.path.normpath(os.path.join(here, "../../../bin")),
    "/usr/lib/llvm-22/bin",
    config.environment["PATH"],
])
