//===- ChatDetector.cpp - A language model as a detector ------------------===//

#include "lib/Eval/Detector.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

Detector eval::makeChatDetector(Endpoint &endpoint, std::string model,
                                const Suite &suite) {
  return [=, &endpoint, &suite](const Question &question) -> Expected<Answer> {
    Conversation conversation = question.setting->prompt->render(
        suite, *question.sample->pair, question.sample->program.source);
    std::vector<Message> &messages = conversation.opening;
    for (std::string &turn : conversation.turns) {
      messages.push_back({"user", std::move(turn)});
      Expected<std::string> reply = endpoint.chat(
          model, messages, question.setting->temperature, question.run);
      if (!reply)
        return reply.takeError();
      messages.push_back({"assistant", std::move(*reply)});
    }
    return Answer::parse(messages.back().content);
  };
}
