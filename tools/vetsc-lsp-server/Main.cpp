//===- Main.cpp - MLIR's language server, with vetsc's dialects -----------===//

#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"
#include "passes/Pipeline.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  vetsc::registerDialects(registry);
  return failed(mlir::MlirLspServerMain(argc, argv, registry));
}
