# Reads a front end into plain widget records; knows no MLIR.
