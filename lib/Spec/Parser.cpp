//===- Parser.cpp - parses the declarations of a spec file ----------------===//

#include "lib/Spec/ExprParser.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace vetsc;

namespace {

using Token = SpecLexer::Kind;

class Parser {
public:
  Parser(Spec &spec, SpecLexer &lexer) : spec(spec), lexer(lexer) {}

  void parseFile() {
    while (!lexer.at(Token::End)) {
      if (lexer.consume("model"))
        parseModel();
      else if (!model)
        lexer.failExpecting("'model' and its name first");
      else
        parseDeclaration();
    }
  }

private:
  void parseDeclaration() {
    if (lexer.consume("words"))
      parseWords();
    else if (lexer.consume("let"))
      parseDefinition();
    else if (lexer.consume("role"))
      parseRole();
    else if (lexer.consume("action"))
      parseAction();
    else if (lexer.consume("lots"))
      parseLots();
    else if (lexer.consume("ghost"))
      parseGhost();
    else if (lexer.consume("hint"))
      model->hints.push_back(parseExpr(lexer));
    else if (lexer.consume("rule"))
      parseRule();
    else
      lexer.failExpecting("a declaration (model, words, let, role, action, "
                          "lots, ghost, hint or rule)");
  }

  std::string parseName(StringRef what) {
    return lexer.expect(Token::Name, what);
  }

  /// Starts a declaration whose name is next, and new to the model.
  template <typename T>
  T parseHead(StringRef what) {
    T declared;
    declared.location = lexer.location();
    declared.name = parseName(what);
    if (model->find(declared.name))
      failRedeclared(declared.location, declared.name);
    return declared;
  }

  void failRedeclared(const SpecLocation &location, StringRef name) {
    lexer.fail(location, "'" + name + "' is already declared in model '" +
                             model->name + "'");
  }

  std::string parseString(StringRef what) {
    return lexer.expect(Token::String, what);
  }

  ExprRef parseAfter(StringRef keyword) {
    lexer.expect(keyword);
    return parseExpr(lexer);
  }
  ExprRef parseBody() { return parseAfter("="); }
  ExprRef parseOptional(StringRef keyword) {
    return lexer.at(keyword) ? parseAfter(keyword) : nullptr;
  }

  void parseModel() {
    SpecLocation location = lexer.location();
    std::string name = parseName("the model's name");
    auto found = find_if(spec.models, [&](const Model &candidate) {
      return candidate.name == name;
    });
    if (found != spec.models.end()) {
      model = &*found;
      return;
    }
    model = &spec.models.emplace_back();
    model->name = name;
    model->location = location;
  }

  void parseWords() {
    std::vector<std::string> &phrases =
        model->words[parseName("the subject of the words")];
    lexer.expect(":");
    do
      phrases.push_back(parseString("a phrase in quotes"));
    while (lexer.consume(",") && lexer.at(Token::String));
  }

  void parseDefinition() {
    auto definition = parseHead<Definition>("a name");
    if (lexer.consume("(")) {
      do
        definition.parameters.push_back(parseName("a parameter"));
      while (lexer.consume(","));
      lexer.expect(")");
    }
    definition.body = parseBody();
    model->definitions.push_back(std::move(definition));
  }

  void parseRole() {
    auto role = parseHead<Role>("a role's name");
    role.body = parseBody();
    model->roles.push_back(std::move(role));
  }

  void parseAction() {
    auto action = parseHead<Action>("an action's name");
    action.verb = parseString("the action's verb in quotes");
    if (lexer.consume("by"))
      action.actor = parseString("the actor's name in quotes");
    action.effects = parseBody();
    model->actions.push_back(std::move(action));
  }

  void parseLots() {
    if (model->lotPlaces)
      return failRedeclared(lexer.location(), "lots");
    model->lotNoun = parseString("the word for a lot in quotes");
    model->lotPlaces = parseBody();
    model->lotCreated = parseOptional("by");
    model->lotRenewed = parseOptional("renewed");
  }

  void parseGhost() {
    auto ghost = parseHead<Ghost>("a ghost's name");
    if (lexer.consume("per")) {
      SpecLocation location = lexer.location();
      std::string span = parseName("'lot' or 'epoch'");
      if (span != "lot" && span != "epoch")
        lexer.fail(location, "expected 'lot' or 'epoch' after 'per'");
      ghost.span = span == "lot" ? Ghost::Span::Lot : Ghost::Span::Epoch;
    }
    ghost.initial = parseBody();
    ghost.update = parseAfter("then");
    model->ghosts.push_back(std::move(ghost));
  }

  void parseRuleHead(Rule &rule) {
    rule.location = lexer.location();
    rule.name = parseName("the rule's action");
    lexer.expect(".");
    rule.name += "." + parseName("the rule's name");
    if (findByName(model->rules, rule.name))
      failRedeclared(rule.location, rule.name);
    StringRef severities = "a severity (high, medium or low)";
    SpecLocation location = lexer.location();
    rule.severity = parseName(severities);
    if (!is_contained({"high", "medium", "low"}, rule.severity))
      lexer.fail(location, "expected " + severities);
  }

  void parseRule() {
    Rule rule;
    parseRuleHead(rule);
    lexer.expect("holds");
    rule.holdsText = parseString("what holds, in quotes");
    if (lexer.consume("applies")) {
      rule.appliesText = parseString("when the rule applies, in quotes");
      rule.applies = parseAfter("when");
    }
    for (auto [keyword, reasons] : {std::pair("undecided", &rule.undecided),
                                    std::pair("unproved", &rule.unproved),
                                    std::pair("assumes", &rule.assumptions)})
      while (lexer.consume(keyword)) {
        std::string reason = parseString("the reason, in quotes");
        reasons->emplace_back(reason, parseAfter("when"));
      }
    rule.isDependence = lexer.at("nothing");
    rule.breach = parseAfter(rule.isDependence ? "nothing" : "never");
    lexer.expect("says");
    rule.message = parseString("the finding's sentence, in quotes");
    if (lexer.consume("strictly"))
      rule.strictMessage = parseString("the strict finding, in quotes");
    model->rules.push_back(std::move(rule));
  }

  Spec &spec;
  SpecLexer &lexer;
  Model *model = nullptr;
};

} // namespace

Error Spec::parse(StringRef text, StringRef fileName) {
  SpecLexer lexer(text, fileName);
  Parser(*this, lexer).parseFile();
  return lexer.takeError();
}
