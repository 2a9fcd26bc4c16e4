//===- Lexicon.cpp - The words of the models, ready for look-up -----------===//

#include "ui-extract/Meaning/Lexicon.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace vetsc::extract {

/// Chinese and Japanese have no spaces, and Korean joins endings to its words,
/// so each of their characters counts as a word.
static bool standsAlone(UTF32 c) {
  return (c >= 0x3041 && c <= 0x9fff) || (c >= 0xac00 && c <= 0xd7af);
}

static bool isLetter(UTF32 c) {
  return c < 0x80 ? isAlpha(c)
                  : c >= 0xc0 && c < 0x2000 && c != 0xd7 && c != 0xf7;
}

/// People often type without accents. In short words they tell too much apart
/// to be dropped: the Vietnamese "bán" is not the English "ban".
static void dropAccents(SmallVectorImpl<UTF32> &word) {
  static constexpr StringRef plain = "aaaaaaaceeeeiiiidnooooo ouuuuy y";
  if (word.size() < 5)
    return;
  for (UTF32 &c : word)
    if (c >= 0xe0 && c <= 0xff && plain[c - 0xe0] != ' ')
      c = plain[c - 0xe0];
}

static void forEachWord(StringRef text, function_ref<void(StringRef)> visit) {
  SmallVector<UTF32, 32> word;
  std::string bytes;
  auto flush = [&] {
    if (word.empty())
      return;
    dropAccents(word);
    bytes.clear();
    for (UTF32 c : word) {
      char buffer[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *end = buffer;
      ConvertCodePointToUTF8(c, end);
      bytes.append(buffer, end);
    }
    word.clear();
    visit(bytes);
  };
  for (const UTF8 *at = text.bytes_begin(); at != text.bytes_end();) {
    UTF32 c = *at;
    if (c < 0x80 || convertUTF8Sequence(&at, text.bytes_end(), &c,
                                        strictConversion) != conversionOK) {
      c = c < 0x80 ? c : ' ';
      ++at;
    }
    if (isLetter(c)) {
      word.push_back(c < 0x80 ? toLower(c) : sys::unicode::foldCharSimple(c));
      continue;
    }
    flush();
    if (standsAlone(c) || c == '/' || c == '&' || c == '+')
      word.push_back(c);
    flush();
  }
  flush();
}

std::string Lexicon::normalise(StringRef text) const {
  std::string words;
  forEachWord(text, [&](StringRef word) {
    if (!fillers.contains(word))
      words.append(word).push_back(' ');
  });
  return words;
}

static constexpr size_t keyLength = 3;

static uint32_t keyOf(StringRef text) {
  uint32_t key = 0;
  for (char c : text.take_front(keyLength).split(' ').first)
    key = key << 8 | uint8_t(c);
  return key;
}

Notion Lexicon::notionOf(const Twine &name) {
  return notions.try_emplace(name.str(), notions.size()).first->second;
}

void Lexicon::addPhrase(StringRef phrase, Notion notion) {
  std::string text = normalise(phrase);
  if (text.empty())
    return;
  if (phrase.ends_with("*") && text.size() > keyLength)
    text.pop_back();
  uint32_t key = keyOf(text);
  phrases[key].push_back({std::move(text), notion, phrase.starts_with("^")});
}

void Lexicon::addSubject(const Spec &spec, const Model &model,
                         StringRef subject, ArrayRef<std::string> entries) {
  Notion own = notionOf(model.name + "." + subject);
  patterns.push_back({model.name, subject, {own}});
  unsigned rank = 0;
  for (StringRef entry : entries) {
    bool needsAgreement = entry.consume_back("??");
    bool isWeak = needsAgreement || entry.consume_back("?");
    if (!isWeak && !entry.starts_with("@")) {
      addPhrase(entry, own);
      continue;
    }
    Pattern pattern{model.name, subject, {}, isWeak, needsAgreement, ++rank};
    if (!entry.consume_front("@")) {
      pattern.notions.push_back(notionOf(model.name + ":" + entry));
      addPhrase(entry, pattern.notions.back());
    } else {
      for (StringRef name : split(entry, " @")) {
        bool isCommon = spec.common() && spec.common()->words.contains(name);
        pattern.notions.push_back(notionOf(
            (isCommon ? spec.common()->name : model.name) + "." + name));
      }
    }
    patterns.push_back(std::move(pattern));
  }
}

Lexicon::Lexicon(const Spec &spec) {
  if (const Model *common = spec.common())
    if (auto entry = common->words.find("filler"); entry != common->words.end())
      for (StringRef filler : entry->second)
        forEachWord(filler, [&](StringRef word) { fillers[word] = true; });
  for (const Model &model : spec.models)
    for (const auto &[subject, entries] : model.words)
      addSubject(spec, model, subject, entries);
}

std::vector<Mention> Lexicon::mentions(StringRef text, bool withUnknown) const {
  std::string words = normalise(text);
  std::vector<Mention> found;
  for (StringRef rest = words; !rest.empty();) {
    Mention mention;
    size_t longest = 1;
    if (auto bucket = phrases.find(keyOf(rest)); bucket != phrases.end())
      for (const Phrase &phrase : bucket->second) {
        if (!rest.starts_with(phrase.text) ||
            (phrase.onlyFirst && rest.size() != words.size()))
          continue;
        size_t length = rest.find(' ', phrase.text.size() - 1) + 1;
        if (length < longest)
          continue;
        if (length > longest)
          mention.clear();
        longest = length;
        mention.push_back(phrase.notion);
      }
    if (withUnknown || !mention.empty())
      found.push_back(std::move(mention));
    rest = rest.substr(rest.find(' ', longest - 1) + 1);
  }
  return found;
}

Mention Lexicon::group(StringRef subject) const {
  Mention members;
  for (const Pattern &pattern : patterns)
    if (pattern.model == Spec::commonName && pattern.subject == subject &&
        pattern.notions.size() == 1)
      members.push_back(pattern.notions[0]);
  return members;
}

std::string splitIdentifier(StringRef name) {
  std::string words;
  for (auto [i, c] : enumerate(name)) {
    bool startsWord = i > 0 && isUpper(c) &&
                      (isLower(name[i - 1]) ||
                       (isUpper(name[i - 1]) && i + 2 < name.size() &&
                        isLower(name[i + 1]) && isLower(name[i + 2])));
    if (startsWord)
      words += ' ';
    words += c == '_' || c == '-' ? ' ' : c;
  }
  return words;
}

} // namespace vetsc::extract
