//===- Lexicon.h - The words of the models, ready for look-up -------------===//

#ifndef VETSC_UI_EXTRACT_MEANING_LEXICON_H
#define VETSC_UI_EXTRACT_MEANING_LEXICON_H

#include "lib/Spec/Spec.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace vetsc::extract {

/// The phrases of one subject, in all languages.
using Notion = unsigned;

/// A phrase in a text, with every notion that it may express.
using Mention = llvm::SmallVector<Notion, 2>;

/// Notions that together express a subject, in any order.
struct Pattern {
  llvm::StringRef model, subject;
  llvm::SmallVector<Notion, 2> notions;
  /// It holds only where the model is the topic.
  bool isWeak = false;
  /// It holds only if the code's names say the same.
  bool needsAgreement = false;
  /// Its position among those of its subject.
  unsigned rank = 0;
};

class Lexicon {
public:
  /// The spec must outlive it.
  explicit Lexicon(const Spec &spec);

  /// The longest phrases in `text`, from left to right. `withUnknown` adds an
  /// empty one for each other word.
  std::vector<Mention> mentions(llvm::StringRef text,
                                bool withUnknown = false) const;

  /// The notions that alone express a subject of the common model.
  Mention group(llvm::StringRef subject) const;

  std::vector<Pattern> patterns;

private:
  struct Phrase {
    /// Normalised. It ends in a space unless any ending may follow.
    std::string text;
    Notion notion;
    bool onlyFirst;
  };

  Notion notionOf(const llvm::Twine &name);
  void addPhrase(llvm::StringRef phrase, Notion notion);
  void addSubject(const Spec &spec, const Model &model, llvm::StringRef subject,
                  llvm::ArrayRef<std::string> phrases);
  /// Words in lower case, each followed by one space, without fillers.
  std::string normalise(llvm::StringRef text) const;

  llvm::StringMap<Notion> notions;
  llvm::StringMap<bool> fillers;
  /// By their first bytes.
  llvm::DenseMap<uint32_t, llvm::SmallVector<Phrase, 0>> phrases;
};

/// `placeBid`, `place_bid` and `place-bid` as "place Bid" or "place bid".
std::string splitIdentifier(llvm::StringRef name);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_MEANING_LEXICON_H
