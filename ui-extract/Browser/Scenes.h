//===- Scenes.h - Chooses the states in which to look at a page -----------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_SCENES_H
#define VETSC_UI_EXTRACT_BROWSER_SCENES_H

#include "ui-extract/Browser/Wallet.h"

namespace vetsc::browser {

/// A state of the chain, and the user who looks at it.
struct Scene {
  Chain chain;
  Address viewer;
};

/// A button may show only to the seller, or only after the deadline. Loading a
/// page takes thousands of times longer than a transaction, so this searches on
/// the EVM alone: it replays what the page has sent, as each user and at later
/// times. It picks the states in which the contract would accept a function
/// that the page has yet to send, then those in which the page's reads get a
/// new kind of answer.
class Scenes {
public:
  /// What the page never sends, such as the owner's set-up, is guessed from the
  /// ABIs of `artifacts`.
  Scenes(Directory &directory, llvm::ArrayRef<Artifact> artifacts,
         std::vector<Chain> startingStates);

  /// Offers a transaction of the page as a way to further states.
  void addMove(const Transaction &transaction);

  /// The scene least like those given so far, or nothing if none is new.
  std::optional<Scene> next(const Reads &pageReads);

private:
  /// Hashes of what a page could tell a scene by.
  using Traits = std::vector<uint64_t>;
  struct Candidate {
    Scene scene;
    Traits traits;
    /// The functions that the viewer could use, and the page has not sent.
    llvm::SmallVector<uint32_t> openings;
  };

  void search();
  void expand(const Chain &chain, llvm::function_ref<void(Chain)> visit);
  Receipt run(const Chain &chain, const Transaction &transaction);
  Transaction addressed(const Chain &chain, const Transaction &request,
                        const Address &user);
  llvm::SmallVector<uint32_t> openingsOf(const Chain &chain,
                                         const Address &viewer);
  Word nextDeadline(const Chain &chain);
  Traits traitsOf(const Chain &chain, const Address &viewer);

  Directory &directory;
  std::vector<Chain> starts;
  std::vector<Transaction> moves;
  /// Each with the index of its contract.
  std::vector<std::pair<size_t, Transaction>> guesses;
  Reads reads;
  bool isStale = true;
  /// The transactions that the current search has spent.
  size_t runs = 0;
  std::vector<Candidate> candidates;
  std::vector<Scene> given;
  /// How many of them were chosen for each opening.
  std::map<uint32_t, unsigned> attempts;
};

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_SCENES_H
