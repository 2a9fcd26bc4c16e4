#!/bin/sh
# compile.sh NAME FOLDER: builds NAME.sol into FOLDER/fixed without the lines that
# end in "// FAULT", and into FOLDER/faulty without those that end in "// FIX".
set -e
here=$(dirname "$0")
rm -rf "$2"
mkdir -p "$2/src"
sed '/\/\/ FAULT$/d' "$here/$1.sol" >"$2/src/fixed.sol"
sed '/\/\/ FIX$/d' "$here/$1.sol" >"$2/src/faulty.sol"
"$here/../../Support/solc.mjs" -o "$2" "$2/src/fixed.sol" "$2/src/faulty.sol"
