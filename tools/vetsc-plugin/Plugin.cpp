//===- Plugin.cpp - The dialects and passes, for a stock mlir-opt ---------===//

#include "lib/Report/Version.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "passes/Pipeline.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "vetsc", vetsc::version,
          [](mlir::DialectRegistry *registry) {
            vetsc::registerDialects(*registry);
          }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "vetsc", vetsc::version,
          vetsc::registerPasses};
}
