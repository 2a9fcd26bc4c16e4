#!/bin/sh
# compile.sh NAME FOLDER: builds NAME.sol into FOLDER/fixed, and into
# FOLDER/faulty without the lines that end in "// FIX".
set -e
here=$(dirname "$0")
rm -rf "$2"
mkdir -p "$2/src"
cp "$here/$1.sol" "$2/src/fixed.sol"
sed '/\/\/ FIX$/d' "$here/$1.sol" >"$2/src/faulty.sol"
"$here/../../Support/solc.mjs" -o "$2" "$2/src/fixed.sol" "$2/src/faulty.sol"
