"""Configures lit: the tools on PATH, and the substitutions that tests use."""

import os

import lit.formats

config.name = "vetsc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "unit"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["VETSC_SOLC_CACHE"] = os.path.join(config.build_dir, "solc-cache")
config.substitutions += [
    ("%{solc}", os.path.join(config.test_source_root, "Support", "solc.mjs")),
    ("%{replay}", os.path.join(config.test_source_root, "Support", "replay.mjs")),
    ("%{sarif}", os.path.join(config.test_source_root, "Support", "sarif.mjs")),
    ("%{forge}", os.path.join(config.test_source_root, "Support", "forge.sh")),
    # For CMake, to build an outside project as vetsc was built.
    ("%{compilers}", config.compilers),
    ("%{suite}", os.path.join(config.test_source_root, "Support", "suite.mjs")),
    ("%{root}", config.source_dir),
    ("%{build}", config.build_dir),
    ("%{npm}", os.path.join(config.source_dir, "node_modules")),
    # `%{exits} 2 COMMAND` succeeds only if COMMAND exits with status 2.
    ("%{exits}", """sh -c '"$@"; test $? = $0'"""),
]
