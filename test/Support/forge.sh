#!/usr/bin/env bash
# Runs Foundry's forge with solc-js for its compiler, so that it downloads none.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
export FOUNDRY_SOLC=$here/solc-cli.mjs FOUNDRY_OFFLINE=true FOUNDRY_LINT_LINT_ON_BUILD=false
# The launcher in .bin drops the exit status.
exec "$here"/../../node_modules/@foundry-rs/forge-*/bin/forge "$@"
