//===- Foundry.cpp - Witnesses as Foundry tests ---------------------------===//

#include "lib/Report/Foundry.h"

#include "lib/Report/Escape.h"
#include "lib/Report/Messages.h"
#include "lib/Witness/Replayer.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace vetsc;

constexpr StringLiteral cheatCodes = R"(interface Vm {
    function chainId(uint256) external;
    function coinbase(address) external;
    function deal(address, uint256) external;
    function etch(address, bytes calldata) external;
    function load(address, bytes32) external view returns (bytes32);
    function prank(address, address) external;
    function prevrandao(bytes32) external;
    function roll(uint256) external;
    function warp(uint256) external;
}
)";

constexpr StringLiteral helpers = R"(
    function enterBlock(uint256 time, uint256 number, uint256 random) internal {
        vm.warp(time);
        vm.roll(number);
        vm.prevrandao(bytes32(random));
    }

    function deploy(address from, uint256 value, bytes memory code) internal {
        vm.prank(from, from);
        address created;
        assembly { created := create(value, add(code, 32), mload(code)) }
        target = created;
        ok = created != address(0);
    }

    function send(address from, address to, uint256 value, bytes memory data) internal {
        vm.prank(from, from);
        (ok, answer) = to.call{value: value}(data);
    }

    function gain(address account) internal view returns (int256) {
        return int256(account.balance) - int256(balanceBefore[account]);
    }

    function slot(uint256 index) internal view returns (uint256) {
        return uint256(vm.load(target, bytes32(index)));
    }
)";

static std::string identifier(StringRef text) {
  std::string result = text.take_front(64).str();
  std::replace_if(
      result.begin(), result.end(), [](char c) { return !isAlnum(c); }, '_');
  return result;
}

static std::string hexLiteral(BytesRef bytes) {
  return "hex\"" + toHex(bytes, /*LowerCase=*/true) + "\"";
}

/// Solidity takes a hex number of about 40 digits for an address, and wants a
/// checksum in it.
static std::string number(const Word &word) {
  return word < (Word(1) << 128) ? word.toDecimal() : word.toHex(64);
}

/// solc reads a licence out of any comment that seems to hold one.
static std::string comment(const Twine &text) {
  SmallVector<StringRef> parts;
  std::string line = printable(text.str());
  StringRef(line).split(parts, "SPDX-");
  return "// " + join(parts, "SPDX ") + "\n";
}

namespace {
class TestWriter {
public:
  std::string write(const VerdictRef &ref, StringRef name, BytesRef creation,
                    ArrayRef<ReplayedStep> replayed);

private:
  /// The constant that stands for an account of the witness.
  std::string account(StringRef name);
  void prepare(const WitnessStep &step, const BlockHeader &block);
  void expect(const WitnessStep &step, const std::string &label);
  template <typename... Ts>
  void line(const char *format, Ts &&...values) {
    body += "        " + formatv(format, values...).str() + "\n";
  }

  MapVector<Address, std::string> accounts;
  std::string body;
};
} // namespace

std::string TestWriter::account(StringRef name) {
  bool isPlain = !name.empty() && isLower(name[0]) &&
                 all_of(name, [](char c) { return isLower(c) || isDigit(c); });
  return accounts
      .try_emplace(addressOf(name), isPlain
                                        ? name.upper()
                                        : "ACCOUNT_" + utostr(accounts.size()))
      .first->second;
}

void TestWriter::prepare(const WitnessStep &step, const BlockHeader &block) {
  for (const auto &[name, stub] : step.stubs)
    line("vm.etch({0}, {1});", account(name), hexLiteral(stub.assemble()));
  for (const auto &[name, code] : step.code)
    line("vm.etch({0}, {1});", account(name), hexLiteral(code));
  line("enterBlock({0}, {1}, {2});", number(block.timestamp),
       number(block.number), number(block.prevRandao));
  for (const auto &[name, amount] : step.gains)
    line("balanceBefore[{0}] = {0}.balance;", account(name));
}

void TestWriter::expect(const WitnessStep &step, const std::string &label) {
  line("require({0}ok, \"{1}: {2}\");", step.reverts ? "!" : "", label,
       step.reverts ? "succeeded" : "reverted");
  for (const auto &[name, amount] : step.gains)
    line("require(gain({0}) == {1}, \"{2}: ether of {0}\");", account(name),
         signedDecimal(amount), label);
  for (const auto &[slot, value] : step.storage)
    line("require(slot({0}) == {1}, \"{2}: storage\");", number(slot),
         number(value), label);
  if (step.returns)
    line("require(keccak256(answer) == keccak256({0}), \"{1}: answer\");",
         hexLiteral(*step.returns), label);
}

std::string TestWriter::write(const VerdictRef &ref, StringRef name,
                              BytesRef creation,
                              ArrayRef<ReplayedStep> replayed) {
  const Witness &witness = *ref.verdict.witness;
  line("vm.chainId(1);");
  line("vm.coinbase(address(0));");
  account(witness.deploy.from);
  for (const WitnessStep &step : witness.steps)
    account(step.from);
  for (const auto &[address, sender] : accounts)
    line("vm.deal({0}, {1});", sender, number(senderFunds));

  body += "\n        " + comment(storyOfDeployment(witness));
  prepare(witness.deploy, replayed.front().block);
  line("deploy({0}, {1}, bytes.concat(code, {2}));",
       account(witness.deploy.from), number(witness.deploy.value),
       hexLiteral(witness.deploy.data));
  expect(witness.deploy, "deployment");
  for (auto [index, step] : enumerate(witness.steps)) {
    body += "\n        " + comment(Twine(index + 1) + ". " + storyOf(step));
    prepare(step, replayed[index + 1].block);
    line("send({0}, {1}, {2}, {3});", account(step.from),
         step.to ? account(*step.to) : "target", number(step.value),
         hexLiteral(step.data));
    expect(step, "step " + utostr(index + 1));
  }

  std::string text;
  raw_string_ostream os(text);
  os << "// SPDX-License-Identifier: UNLICENSED\npragma solidity ^0.8.4;\n\n"
     << comment(ref.subject() + " violates " + ref.verdict.rule + ":")
     << comment(ref.verdict.message)
     << "//\n// Written by vetsc. The test passes when the breach happens.\n\n"
     << cheatCodes << "\ncontract Breach_" << name << " {\n"
     << "    Vm constant vm = Vm(address(uint160(uint256(keccak256(\"hevm "
        "cheat "
        "code\")))));\n";
  for (const auto &[address, constant] : accounts)
    os << formatv("    address constant {0} = address(uint160({1}));\n",
                  constant, address.toHex(42));
  os << "\n    address target;\n    bool ok;\n    bytes answer;\n"
     << "    mapping(address => uint256) balanceBefore;\n\n"
     << "    function test_breach() external {\n"
     << body << "    }\n"
     << helpers << "\n    bytes constant code = "
     << hexLiteral(creation.empty() ? BytesRef(witness.deploy.bytecode)
                                    : creation)
     << ";\n}\n";
  return text;
}

Expected<FoundryTest> vetsc::makeFoundryTest(const VerdictRef &ref) {
  Bytes creation = evm::ContractOp(ref.contract->op).getCreationBytes();
  auto replayed = replay(creation, *ref.verdict.witness);
  if (!replayed)
    return replayed.takeError();
  std::string name = identifier(ref.contract->name) + "_" +
                     identifier(ref.verdict.rule) + "_" +
                     ref.verdict.fingerprint.substr(0, 8);
  return FoundryTest{name + ".t.sol",
                     TestWriter().write(ref, name, creation, *replayed)};
}
