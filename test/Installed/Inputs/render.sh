#!/usr/bin/env bash
# Prints the document that Chromium makes of a file.
set -euo pipefail
flags=(--headless --disable-gpu --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND'
  --user-data-dir="$PWD/profile")
((EUID)) || flags+=(--no-sandbox)
chromium "${flags[@]}" --dump-dom "file://$PWD/$1" 2>/dev/null
