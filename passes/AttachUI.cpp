//===- AttachUI.cpp - Adds a front end's widgets to the module ------------===//

#include "passes/AttachUI.h"

#include "lib/Dialect/UI/UIOps.h"
#include "lib/EVM/Abi.h"
#include "lib/Slice/Clocks.h"
#include "passes/FrontEndTargets.h"
#include "passes/Passes.h"
#include "passes/SpecFiles.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace vetsc {
#define GEN_PASS_DEF_ATTACHUI
#include "passes/Passes.h.inc"
} // namespace vetsc

using namespace mlir;
using namespace vetsc;
using extract::TimeUnit;

namespace {
/// Writes the ops of one front end.
class Attacher {
public:
  Attacher(ModuleOp module, StringRef path)
      : builder(OpBuilder::atBlockEnd(module.getBody())), contracts(module),
        path(path) {}

  void attach(const extract::FrontEnd &frontEnd);

private:
  void addWidget(const extract::Widget &widget);
  void addCall(const extract::Call &call);
  void addVerdict(StringRef rule, const extract::Call &call, StringRef fault);
  void checkWiring(const extract::Widget &widget);
  void checkTimeUnits(const extract::Widget &widget);
  Clock clockOf(const extract::Call &call, size_t argument);

  std::string fileOf(const extract::Place &place) const;
  Location locate(const extract::Place &place) {
    return FileLineColLoc::get(builder.getStringAttr(fileOf(place)), place.line,
                               1);
  }
  ArrayAttr strings(ArrayRef<std::string> texts) {
    return builder.getStrArrayAttr(llvm::to_vector_of<StringRef>(texts));
  }

  OpBuilder builder;
  SymbolTable contracts;
  StringRef path;
};

struct AttachUIPass : vetsc::impl::AttachUIBase<AttachUIPass> {
  using AttachUIBase::AttachUIBase;

  RenderedFrontEnds rendered;

  std::shared_ptr<const Spec> spec;

  LogicalResult initialize(MLIRContext *context) override {
    return loadSpec(context, specs, spec);
  }

  void runOnOperation() override {
    if (llvm::Error error = attachAll()) {
      emitError(getOperation().getLoc(), llvm::toString(std::move(error)));
      signalPassFailure();
    }
  }

  llvm::Error attachAll();
};
} // namespace

/// As the user would name the file, from the working directory.
std::string Attacher::fileOf(const extract::Place &place) const {
  if (extract::isUrl(path))
    return place.file;
  SmallString<128> file(llvm::sys::fs::is_directory(path)
                            ? path
                            : llvm::sys::path::parent_path(path));
  llvm::sys::path::append(file, place.file);
  llvm::sys::path::remove_dots(file);
  return std::string(file);
}

void Attacher::addCall(const extract::Call &call) {
  auto op = ui::CallOp::create(builder, locate(call.place), call.function,
                               call.contract, call.selector, call.sendsEther);
  OpBuilder::InsertionGuard guard(builder);
  for (auto [i, argument] : llvm::enumerate(call.arguments)) {
    if (argument.field.empty())
      continue;
    if (op.getRecords().empty())
      builder.createBlock(&op.getRecords());
    // A duration that the page adds to its clock arrives as a deadline.
    StringRef meaning = argument.meaning;
    if (meaning == "duration" && argument.unit != extract::TimeUnit::None)
      meaning = "deadline";
    ui::FieldOp::create(builder, op.getLoc(), argument.field, i,
                        meaning.empty() ? StringAttr()
                                        : builder.getStringAttr(meaning));
  }
}

void Attacher::addVerdict(StringRef rule, const extract::Call &call,
                          StringRef fault) {
  ui::VerdictOp::create(
      builder, locate(call.place), rule, fault.empty() ? "holds" : "violated",
      fault.empty() ? StringAttr() : builder.getStringAttr(fault));
}

void Attacher::checkWiring(const extract::Widget &widget) {
  const extract::Call *judged = nullptr;
  for (const extract::Call &call : widget.calls)
    if (call.checked && (!judged || judged->fault.empty()))
      judged = &call;
  if (judged)
    addVerdict("ui.wired", *judged, judged->fault);
}

Clock Attacher::clockOf(const extract::Call &call, size_t argument) {
  auto contract = contracts.lookup<evm::ContractOp>(call.contract);
  uint32_t selector = 0;
  if (!contract || StringRef(call.selector).getAsInteger(0, selector))
    return Clock::None;
  for (auto transition : contract.getOps<bmg::TransitionOp>()) {
    if (transition.getSelector() != selector)
      continue;
    std::optional<AbiType> types = parametersOf(transition);
    if (!types || argument >= types->elements.size())
      break;
    unsigned word = 0;
    for (const AbiType &before : ArrayRef(types->elements).take_front(argument))
      word += before.headWords();
    return findClock(transition, word);
  }
  return Clock::None;
}

static StringRef nameOf(Clock clock) {
  switch (clock) {
  case Clock::Seconds:
    return "block.timestamp, which is in seconds";
  case Clock::Milliseconds:
    return "a clock in milliseconds";
  default:
    return "block.number";
  }
}

void Attacher::checkTimeUnits(const extract::Widget &widget) {
  const extract::Call *right = nullptr;
  for (const extract::Call &call : widget.calls)
    for (auto [i, argument] : llvm::enumerate(call.arguments)) {
      Clock clock =
          argument.unit == TimeUnit::None ? Clock::None : clockOf(call, i);
      if (clock == Clock::None)
        continue;
      bool inSeconds = argument.unit == TimeUnit::Seconds;
      if (clock != (inSeconds ? Clock::Seconds : Clock::Milliseconds))
        return addVerdict(
            "ui.time-unit", call,
            llvm::formatv(
                "argument {0} of '{1}' is passed in {2}, but the contract "
                "compares it with {3}",
                i + 1, call.function, inSeconds ? "seconds" : "milliseconds",
                nameOf(clock))
                .str());
      right = &call;
    }
  if (right)
    addVerdict("ui.time-unit", *right, "");
}

void Attacher::addWidget(const extract::Widget &widget) {
  auto op = ui::WidgetOp::create(
      builder, locate(widget.place), widget.text, fileOf(widget.place),
      widget.place.line, strings(widget.context), strings(widget.candidates),
      widget.action ? builder.getStringAttr(*widget.action) : StringAttr(),
      widget.inferred);
  OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&op.getRecords());
  for (const extract::Call &call : widget.calls)
    if (call.transacts && !call.selector.empty())
      addCall(call);
  checkWiring(widget);
  checkTimeUnits(widget);
}

void Attacher::attach(const extract::FrontEnd &frontEnd) {
  ui::FrontEndOp::create(builder, builder.getUnknownLoc(), path,
                         strings(frontEnd.topics));
  for (const extract::Widget &widget : frontEnd.widgets)
    addWidget(widget);
  for (const extract::Gap &gap : frontEnd.gaps)
    ui::GapOp::create(builder, locate(gap.place), gap.what, fileOf(gap.place),
                      gap.place.line, gap.reason);
}

llvm::Error AttachUIPass::attachAll() {
  std::vector<extract::Target> targets = frontEndTargets(getOperation());
  for (StringRef path : paths) {
    auto seen = rendered.find(path.str());
    llvm::Expected<extract::FrontEnd> frontEnd = extract::readFrontEnd(
        path, targets, *spec, seen == rendered.end() ? nullptr : &seen->second);
    if (!frontEnd)
      return frontEnd.takeError();
    Attacher(getOperation(), path).attach(*frontEnd);
  }
  return llvm::Error::success();
}

std::unique_ptr<Pass> vetsc::createAttachUI(AttachUIOptions options,
                                            RenderedFrontEnds rendered) {
  auto pass = std::make_unique<AttachUIPass>(std::move(options));
  pass->rendered = std::move(rendered);
  return pass;
}
