//===- CallSites.cpp - Reads the function and arguments of a contract call ===//

#include "ui-extract/Flow/Follower.h"

#include "llvm/ADT/StringExtras.h"

namespace vetsc::extract {

using Effect = ClientFunction::Effect;

static constexpr StringRef computedName =
    "the function's name is computed while the page runs";

void Follower::record(CallSite call) {
  call.trail = trail;
  found.calls.push_back(std::move(call));
}

bool Follower::sendsEther(const Values &options) {
  Values amounts = evaluator.option(options, "value");
  amounts.add(evaluator.option(options, "msgValue"));
  amounts.add(
      evaluator.option(evaluator.option(options, "overrides"), "value"));
  return llvm::any_of(amounts, [](const Value &amount) {
    return !amount.is(Sort::Constant) ||
           !llvm::is_contained({"0", "0n", "0x0", "0x00", "undefined", "null"},
                               amount.text);
  });
}

static bool isOptions(const Value &value) {
  static constexpr StringRef keys[] = {"from",
                                       "value",
                                       "gas",
                                       "gasLimit",
                                       "gasPrice",
                                       "nonce",
                                       "maxFeePerGas",
                                       "maxPriorityFeePerGas",
                                       "blockTag",
                                       "account",
                                       "to"};
  if (!value.is(Sort::Object) || !value.node->is(Kind::Object))
    return false;
  ArrayRef<Node *> entries = value.node->kids;
  auto isKnown = [](const Node *entry) {
    return is_contained(keys, entry->text);
  };
  // A struct may have a `value` or a `to` as well, but not first.
  return entries.empty()
             ? value.node->parent->is(Kind::Call)
             : isKnown(entries[0]) || (entries[0]->is(Kind::Spread) &&
                                       llvm::any_of(entries, isKnown));
}

/// Takes the callback and the options off the end of a positional call.
void Follower::takeOptions(CallSite &call) {
  auto &terms = call.arguments.terms;
  auto holds = [&](size_t fromEnd, auto test) {
    return terms.size() > fromEnd &&
           llvm::any_of(evaluator.eval(terms.rbegin()[fromEnd]), test);
  };
  auto mayBeExtra = [](const Value &value) {
    return value.isOpaque() || value.isCallable() || value.is(Sort::Object) ||
           value.text == "undefined";
  };
  if (!terms.empty() &&
      (terms.back().node->is(Kind::Function) || holds(1, isOptions)))
    terms.pop_back();
  if (holds(0, isOptions))
    call.sendsEther = sendsEther(evaluator.eval(terms.pop_back_val()));
  else if (holds(0, mayBeExtra))
    call.spareArguments =
        1 + (holds(0, std::mem_fn(&Value::isCallable)) && holds(1, mayBeExtra));
}

void Follower::callMethod(const Value &method, Term site) {
  if (method.mode == Mode::Prepare || method.mode == Mode::Nothing ||
      (method.mode == Mode::ByAbi && isContractKeeper(method.text)))
    return;
  CallSite call{.node = site.node ? site.node : method.node,
                .function = method.text,
                .contract = method.with(Sort::Contract),
                .arguments = evaluator.argumentsOf(site),
                .mode = method.mode,
                .guessed = method.guessed};
  if (method.text.empty()) {
    if (!method.guessed)
      found.gaps.emplace_back(call.node, computedName);
    return;
  }
  // thirdweb 4: `contract.call("bid", [lot], {value})`.
  if (method.text == "call" && site.node)
    return callClient({"call", Effect::Send, 0}, {}, site);
  takeOptions(call);
  // truffle-contract: `instance.send(amount)` pays the contract.
  if (method.text == "send" && !method.guessed)
    call = {.node = call.node,
            .contract = call.contract,
            .mode = Mode::Send,
            .sendsEther = true};
  // viem: `contract.write.bid([lot], options)`.
  const Node *object = site.node ? site.node->kids[0]->kid(0) : nullptr;
  if (object && object->lastName() == "simulate" &&
      !site.node->parent->is(Kind::Declare))
    return;
  if (object &&
      llvm::is_contained({"write", "read", "simulate"}, object->lastName()) &&
      !call.arguments.terms.empty())
    call.arguments = evaluator.itemsOf(call.arguments.terms[0]);
  record(std::move(call));
}

void Follower::callPrepared(const Value &prepared, Term site) {
  if (prepared.mode == Mode::Nothing)
    return;
  if (prepared.text.empty()) {
    found.gaps.emplace_back(prepared.node, computedName);
    return;
  }
  CallSite call{.node = prepared.node,
                .function = prepared.text,
                .arguments = evaluator.argumentsOf(prepared.term()),
                .mode = prepared.mode};
  for (const Value &method :
       evaluator.eval(prepared.node->kids[0], prepared.env))
    if (method.is(Sort::Method))
      call.contract.add(method.with(Sort::Contract));
  if (site.node)
    call.sendsEther = sendsEther(evaluator.eval(site.node->kid(1), site.env));
  record(std::move(call));
}

void Follower::sendRaw(const Values &options, const Node *node) {
  Values data = evaluator.option(options, "data"),
         to = evaluator.option(options, "to");
  CallSite call{.node = node,
                .contract = to,
                .mode = Mode::Send,
                .sendsEther = sendsEther(options),
                .guessed = !to.has(Sort::Contract)};
  bool hasData = false;
  for (const Value &bytes : data) {
    hasData |= !bytes.isString() || bytes.text.size() > 2;
    if (bytes.is(Sort::Request))
      callClient(*findClientFunction("encodeFunctionData"), {}, bytes.term());
    StringRef selector = bytes.text.take_front(10);
    if (bytes.isString() && selector.size() == 10 &&
        selector.starts_with("0x") &&
        llvm::all_of(selector.drop_front(2), llvm::isHexDigit)) {
      call.function = selector;
      call.arguments.exact = false;
      record(call);
    }
  }
  // Data that was encoded on the way here is recorded already.
  if (hasData && found.calls.empty())
    found.gaps.emplace_back(node,
                            "the calldata is computed while the page runs");
  if (hasData || !call.sendsEther)
    return;
  // Ether for an address that the user types in is not for the contract.
  auto isFixed = [](const Value &value) {
    return value.is(Sort::Contract) ||
           (value.isString() && value.text.starts_with("0x")) ||
           value.text.contains_insensitive("contract");
  };
  auto isNamedSo = [](Term term) {
    return term.node->lastName().contains_insensitive("contract") ||
           term.node->lastName().contains("ADDRESS");
  };
  if (llvm::any_of(to, isFixed) ||
      llvm::any_of(evaluator.entries(options, "to"), isNamedSo))
    record(call);
}

/// `made` is the call of the hook, if `site` calls what a hook returned.
void Follower::callClient(const ClientFunction &row, Term made, Term site) {
  if (!made.node &&
      (row.effect == Effect::Hook || row.effect == Effect::Factory))
    return;
  if (row.effect == Effect::Prepare)
    return;
  Arguments given = evaluator.argumentsOf(site);
  Arguments naming = made.node ? evaluator.argumentsOf(made) : given;
  Values options;
  if (!row.spreadsArguments)
    for (const Arguments *list : {&given, &naming})
      for (Term term : list->terms)
        options.add(evaluator.eval(term));
  // Moralis, thirdweb 5 and EIP-1193 wrap the options once more.
  Values wrapped = evaluator.option(options, "params");
  options.add(evaluator.option(options, "transaction"));
  if (row.name == "request") {
    const Value *list = wrapped.find(Sort::Object);
    Values method = evaluator.option(options, "method");
    if (list && !method.empty() &&
        method.begin()->text == "eth_sendTransaction")
      sendRaw(evaluator.eval(list->node->kid(0), list->env), site.node);
    return;
  }
  if (!evaluator.entries(wrapped, "functionName").empty())
    options.add(wrapped);
  // A wallet's batch, as in EIP-5792.
  auto batches = evaluator.entries(options, "calls");
  batches.append(evaluator.entries(options, "contracts"));
  for (Term batch : batches)
    for (Term item : evaluator.itemsOf(batch).terms)
      callWith(row, evaluator.eval(item), made, site);
  if (batches.empty())
    callWith(row, options, made, site);
}

void Follower::callWith(const ClientFunction &row, const Values &options,
                        Term made, Term site) {
  Arguments given = evaluator.argumentsOf(site);
  Arguments naming = made.node ? evaluator.argumentsOf(made) : given;
  CallSite call{.node = site.node ? site.node : made.node,
                .mode = row.effect == Effect::Read ? Mode::Read
                        : row.name == "call" || row.name.contains("Web3")
                            ? Mode::ByAbi
                            : Mode::Send,
                .sendsEther = sendsEther(options)};
  Values names = evaluator.option(options, "functionName");
  names.add(evaluator.option(options, "method"));
  auto lists = evaluator.entries(options, "args");
  lists.append(evaluator.entries(options, "params"));
  size_t position = row.namePosition;
  if (names.empty() && position < naming.terms.size()) {
    names = evaluator.eval(naming.terms[position]);
    names.add(evaluator.option(names, "name"));
    if (!made.node && position + 1 < naming.terms.size())
      lists.assign({naming.terms[position + 1]});
  }
  if (names.empty())
    return sendRaw(options, call.node);

  if (row.spreadsArguments) {
    call.arguments = given;
    takeOptions(call);
  } else if (lists.size() == 1) {
    call.arguments = evaluator.itemsOf(lists[0]);
  } else {
    // thirdweb 3 took the arguments in other ways.
    call.arguments.exact = lists.empty() && position >= naming.terms.size() &&
                           !options.has(Sort::Unknown);
  }
  call.contract = contractOf(options, naming, site);
  size_t before = found.calls.size();
  for (const Value &name : names)
    if (name.isString() && !name.guessed && !name.text.empty()) {
      call.function = name.text;
      record(call);
    }
  if (found.calls.size() == before)
    found.gaps.emplace_back(call.node, computedName);
}

Values Follower::contractOf(const Values &options, const Arguments &naming,
                            Term site) {
  Values hints;
  for (StringRef key : {"abi", "contractInterface", "contract", "contractName"})
    hints.add(evaluator.option(options, key));
  if (hints.empty() && !naming.terms.empty())
    hints = evaluator.eval(naming.terms[0]);
  if (site.node && site.node->kids[0]->is(Kind::Member))
    for (const Value &object :
         evaluator.eval(site.node->kids[0]->kids[0], site.env))
      if (object.is(Sort::Contract))
        return object;
  return hints;
}

Followed Follower::followForm(const Node *element, const Frame *env) {
  for (const Value &name : evaluator.eval(element->attribute("method"), env))
    if (name.isString())
      record({.node = element,
              .function = name.text,
              .contract = evaluator.eval(element->attribute("contract"), env),
              .arguments = {.exact = false},
              .mode = Mode::Send});
  return std::exchange(found, {});
}

} // namespace vetsc::extract
