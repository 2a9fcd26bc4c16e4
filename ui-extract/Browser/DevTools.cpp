//===- DevTools.cpp - Commands and events of the DevTools protocol --------===//

#include "ui-extract/Browser/DevTools.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;

std::string browser::toText(const nlohmann::json &value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/true,
                    nlohmann::json::error_handler_t::replace);
}

int64_t DevTools::post(StringRef method, nlohmann::json parameters,
                       StringRef session) {
  nlohmann::json command{{"id", ++lastId}, {"method", method.str()}};
  if (!parameters.is_null())
    command["params"] = std::move(parameters);
  if (!session.empty())
    command["sessionId"] = session.str();
  if (firstFailure.empty())
    chromium.send(toText(command));
  return lastId;
}

std::optional<JsonDocument> DevTools::next(Clock::time_point deadline) {
  std::optional<std::string> text;
  if (firstFailure.empty())
    if (Error error = chromium.receive(deadline).moveInto(text))
      fail(toString(std::move(error)));
  if (!text)
    return std::nullopt;
  JsonDocument message = JsonDocument::parseIfValid(*text);
  if (Json event = message.root()["method"])
    listener(event.string(), message.root()["params"]);
  return message;
}

std::optional<JsonDocument> DevTools::await(int64_t id,
                                            Clock::time_point deadline) {
  std::optional<JsonDocument> message;
  do
    message = next(deadline);
  while (message && message->root()["id"].integer() != id);
  return message;
}

void DevTools::listen(function_ref<bool()> done, Clock::time_point deadline) {
  while (!done() && next(deadline))
    continue;
}

void DevTools::fail(const Twine &cause) {
  if (firstFailure.empty())
    firstFailure = cause.str();
}
