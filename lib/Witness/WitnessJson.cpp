//===- WitnessJson.cpp - writes and reads witnesses -----------------------===//

#include "lib/Witness/Witness.h"

#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace vetsc;

static std::string toSignedDecimal(const Word &word) {
  return word.isNegative() ? "-" + (-word).toDecimal() : word.toDecimal();
}

/// Writes a map that is not empty as an object.
template <typename Map, typename WriteEntry>
static void writeMap(json::OStream &os, StringRef name, const Map &map,
                     WriteEntry writeEntry) {
  if (!map.empty())
    os.attributeObject(name, [&] {
      for (const auto &[key, value] : map)
        writeEntry(key, value);
    });
}

static void writeStub(json::OStream &os, const Stub &stub) {
  for (const auto &[selector, answer] : stub.answers)
    os.attribute(Word(selector).toHex(8), toHexText(answer));
  if (stub.otherwise)
    os.attribute("*", toHexText(*stub.otherwise));
}

static void writeStep(json::OStream &os, const WitnessStep &step) {
  auto writeNumber = [&](StringRef name, const std::optional<Word> &number) {
    if (number)
      os.attribute(name, number->toDecimal());
  };
  if (!step.story.empty())
    os.attribute("story", step.story);
  os.attribute("from", step.from);
  if (step.to)
    os.attribute("to", *step.to);
  os.attribute("data", toHexText(step.data));
  if (!step.value.isZero())
    writeNumber("value", step.value);
  writeNumber("timestamp", step.timestamp);
  writeNumber("number", step.number);
  writeNumber("wait", step.wait);
  writeNumber("blocks", step.blocks);
  if (!step.prevRandao.isZero())
    writeNumber("prevrandao", step.prevRandao);

  writeMap(os, "stubs", step.stubs, [&](StringRef account, const Stub &stub) {
    os.attributeObject(account, [&] { writeStub(os, stub); });
  });
  writeMap(os, "code", step.code, [&](StringRef account, BytesRef code) {
    os.attribute(account, toHexText(code));
  });
  if (!step.bytecode.empty())
    os.attribute("bytecode", toHexText(step.bytecode));

  if (step.reverts)
    os.attribute("expect", "revert");
  writeMap(os, "gains", step.gains, [&](StringRef account, const Word &gain) {
    os.attribute(account, toSignedDecimal(gain));
  });
  if (step.returns)
    os.attribute("returns", toHexText(*step.returns));
  writeMap(os, "storage", step.storage, [&](const Word &slot, const Word &is) {
    os.attribute(slot.toHex(), is.toHex());
  });
}

std::string Witness::toJson() const {
  std::string text;
  raw_string_ostream stream(text);
  json::OStream os(stream);
  os.object([&] {
    os.attributeObject("deploy", [&] { writeStep(os, deploy); });
    os.attributeArray("steps", [&] {
      for (const WitnessStep &step : steps)
        os.object([&] { writeStep(os, step); });
    });
  });
  return text;
}

static bool check(bool condition, json::Path path, StringLiteral expectation) {
  if (!condition)
    path.report(expectation);
  return condition;
}

namespace {

/// Bytes as hex text. A plain vector would be read as an array of numbers.
struct HexText {
  Bytes bytes;
};

bool fromJSON(const json::Value &value, HexText &out, json::Path path) {
  std::optional<Bytes> bytes = parseHexText(value.getAsString().value_or("?"));
  out.bytes = bytes.value_or(Bytes());
  return check(bytes.has_value(), path, "expected hexadecimal bytes");
}

} // namespace

// llvm::json finds these through their arguments' namespace.
namespace vetsc {

static bool fromJSON(const json::Value &value, Word &out, json::Path path) {
  StringRef text = value.getAsString().value_or("");
  bool isNegative = text.consume_front("-");
  std::optional<Word> word = Word::parse(text);
  if (std::optional<uint64_t> number = value.getAsUINT64())
    word = *number;
  if (word)
    out = isNegative ? -*word : *word;
  return check(word.has_value(), path, "expected a number below 2^256");
}

static bool fromJSON(const json::Value &value, Stub &stub, json::Path path) {
  std::map<std::string, HexText> answers;
  if (!fromJSON(value, answers, path))
    return false;
  for (auto &[key, answer] : answers) {
    Bytes selector = parseHexText(key).value_or(Bytes());
    if (key == "*")
      stub.otherwise = std::move(answer.bytes);
    else if (check(selector.size() == 4, path, "expected selectors as keys"))
      stub.answers[Word::fromBytes(selector).low64()] = std::move(answer.bytes);
    else
      return false;
  }
  return true;
}

static bool fromJSON(const json::Value &value, WitnessStep &step,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  HexText data, bytecode;
  std::optional<HexText> returns;
  std::map<std::string, HexText> code;
  std::map<std::string, Word> storage;
  std::string expect = "ok";
  if (!mapper || !mapper.map("from", step.from) || !mapper.map("to", step.to) ||
      !mapper.map("data", data) || !mapper.mapOptional("value", step.value) ||
      !mapper.map("timestamp", step.timestamp) ||
      !mapper.map("number", step.number) || !mapper.map("wait", step.wait) ||
      !mapper.map("blocks", step.blocks) ||
      !mapper.mapOptional("prevrandao", step.prevRandao) ||
      !mapper.mapOptional("stubs", step.stubs) ||
      !mapper.mapOptional("code", code) ||
      !mapper.mapOptional("bytecode", bytecode) ||
      !mapper.mapOptional("expect", expect) ||
      !mapper.mapOptional("gains", step.gains) ||
      !mapper.map("returns", returns) ||
      !mapper.mapOptional("storage", storage) ||
      !mapper.mapOptional("story", step.story))
    return false;

  step.data = std::move(data.bytes);
  step.bytecode = std::move(bytecode.bytes);
  if (returns)
    step.returns = std::move(returns->bytes);
  for (auto &[account, text] : code)
    step.code[account] = std::move(text.bytes);
  for (const auto &[key, word] : storage) {
    Word slot;
    if (!fromJSON(key, slot, path.field("storage")))
      return false;
    step.storage[slot] = word;
  }
  step.reverts = expect == "revert";
  return check(step.reverts || expect == "ok", path.field("expect"),
               "expected 'ok' or 'revert'");
}

static bool fromJSON(const json::Value &value, Witness &witness,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("deploy", witness.deploy) &&
         mapper.map("steps", witness.steps);
}

} // namespace vetsc

Expected<Witness> Witness::fromJson(StringRef text) {
  return json::parse<Witness>(text, "witness");
}
