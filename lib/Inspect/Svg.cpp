//===- Svg.cpp - Lays out graphs with Graphviz ----------------------------===//

#include "lib/Inspect/Drawing.h"
#include "llvm/ADT/ScopeExit.h"

#include <graphviz/gvc.h>
#include <mutex>

using namespace vetsc::inspect;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" gvplugin_library_t gvplugin_core_LTX_library;
extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;
// NOLINTEND(readability-identifier-naming)

/// With only these plugins, text is measured by Graphviz's own tables, so the
/// picture does not depend on the machine's fonts.
static GVC_t *getGraphviz() {
  static const std::array<lt_symlist_t, 3> plugins = {
      {{"gvplugin_core_LTX_library", &gvplugin_core_LTX_library},
       {"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library},
       {}}};
  static GVC_t *context =
      gvContextPlugins(plugins.data(), /*demand_loading=*/0);
  return context;
}

llvm::Expected<Picture> vetsc::inspect::renderSvg(const std::string &dot) {
  // Graphviz keeps its state in globals.
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  GVC_t *graphviz = getGraphviz();
  agseterr(AGERR);
  Agraph_t *graph = agmemread(dot.c_str());
  if (!graph)
    return llvm::createStringError("Graphviz cannot read the graph");
  char *data = nullptr;
  llvm::scope_exit release([&] {
    gvFreeRenderData(data);
    gvFreeLayout(graphviz, graph);
    agclose(graph);
  });
  unsigned size = 0;
  if (gvLayout(graphviz, graph, "dot") ||
      gvRenderData(graphviz, graph, "svg", &data, &size))
    return llvm::createStringError("Graphviz cannot lay out the graph");

  constexpr unsigned padding = 8;
  llvm::StringRef file(data, size);
  return Picture{file.substr(file.find("<svg")).str(),
                 unsigned(GD_bb(graph).UR.x) + padding,
                 unsigned(GD_bb(graph).UR.y) + padding};
}

void vetsc::inspect::writeSheet(llvm::raw_ostream &os,
                                llvm::ArrayRef<Picture> pictures) {
  // A length with no unit is in pixels, four of which are three points.
  auto pixels = [](unsigned points) { return points * 4 / 3 + 1; };
  constexpr unsigned gap = 24;
  unsigned width = 0, height = 0;
  for (const Picture &picture : pictures) {
    width = std::max(width, pixels(picture.width));
    height += pixels(picture.height) + gap;
  }
  os << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << width
     << R"(" height=")" << height << "\">\n";
  unsigned top = 0;
  for (const Picture &picture : pictures) {
    os << "<g transform=\"translate(0 " << top << ")\">\n"
       << picture.svg << "</g>\n";
    top += pixels(picture.height) + gap;
  }
  os << "</svg>\n";
}
