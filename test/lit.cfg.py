"""Configures both lit suites: the project's own, and test/Reference."""
# flake8: noqa: F821 (lit provides `config`)

import os
import shutil

import lit.formats

is_reference = os.path.basename(config.test_source_root) == "Reference"
config.name = "Tessera-Reference" if is_reference else "Tessera"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".s", ".S", ".test"]
config.excludes = ["Inputs", "Reference"]

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

# Debian's own interpreter, which sees Debian's Python packages.
config.substitutions.append(("%python", "/usr/bin/python3"))
# With a component named, the manifest of a real installation is left alone.
config.substitutions.append(
    ("%install", "cmake --install %build --component Unspecified > /dev/null --prefix"))
config.substitutions.append(("%root", config.source_dir))
config.substitutions.append(("%build", config.build_dir))
config.substitutions.append(("%llvm", os.path.dirname(config.llvm_tools_dir)))
if is_reference:
    config.substitutions.append(("%reference", config.reference_dir))
if config.sanitized:
    config.available_features.add("sanitizers")
if shutil.which("chromium"):
    config.available_features.add("chromium")
