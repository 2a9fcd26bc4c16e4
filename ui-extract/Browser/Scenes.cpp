//===- Scenes.cpp - Chooses the states in which to look at a page ---------===//

#include "ui-extract/Browser/Scenes.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/xxhash.h"

#include <deque>

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;

constexpr size_t maxStates = 60;
constexpr size_t maxGuesses = 100;
constexpr size_t maxRuns = 40'000;
/// A guessed argument may be the length of a loop.
constexpr RunOptions briefly{.stepLimit = 100'000};
/// After this many scenes, a function is taken to have no button.
constexpr unsigned maxAttempts = 2;
constexpr size_t maxMoves = 24;
/// Of each answer, the words that are looked at.
constexpr size_t maxWords = 16;

/// The same in every run, unlike llvm::hash_combine.
static uint64_t traitOf(ArrayRef<uint64_t> parts) {
  // A DenseSet reserves the two highest keys.
  return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(parts.data()),
                              parts.size() * sizeof(uint64_t))) >>
         1;
}

static bool isTime(const Word &word) {
  return word >= 1'000'000'000 && word < 10'000'000'000;
}

/// What a page's conditions are likely to ask about a word: a flag, a phase,
/// "is it mine?", "is it over?" or "is there any?".
static uint64_t kindOf(const Word &word, const Chain &chain,
                       const Address &viewer) {
  enum : uint8_t { smallNumbers = 4, mine, past, future, other };
  if (word < smallNumbers)
    return word.low64();
  if (isTime(word))
    return word <= chain.block.timestamp ? past : future;
  return word == viewer ? mine : other;
}

static SmallVector<Word> wordsOf(const Receipt &receipt) {
  SmallVector<Word> words;
  for (size_t at = 0; receipt.succeeded() && at < receipt.output.size() &&
                      words.size() < maxWords;
       at += Word::numBytes)
    words.push_back(readWord(receipt.output, at));
  return words;
}

Scenes::Scenes(Directory &directory, ArrayRef<Artifact> artifacts,
               std::vector<Chain> startingStates)
    : directory(directory), starts(std::move(startingStates)) {
  const Chain &first = starts.front();
  for (auto [index, artifact] : enumerate(artifacts))
    for (const Transaction &call :
         sampleCalls(artifact, first.users.front(), first.block.timestamp))
      if (guesses.size() < maxGuesses)
        guesses.emplace_back(index, call);
}

void Scenes::addMove(const Transaction &transaction) {
  // A second of each kind, since the first may have had unsuitable arguments.
  size_t alike = 0;
  for (const Transaction &move : moves) {
    if (move.data == transaction.data && move.value == transaction.value)
      return;
    alike += selectorIn(move.data) == selectorIn(transaction.data);
  }
  if (transaction.to && alike < 2 && moves.size() < maxMoves) {
    moves.push_back(transaction);
    isStale = true;
  }
}

Receipt Scenes::run(const Chain &chain, const Transaction &transaction) {
  ++runs;
  return chain.call(transaction, briefly);
}

Transaction Scenes::addressed(const Chain &chain, const Transaction &request,
                              const Address &user) {
  Transaction transaction = asSentBy(request, user);
  transaction.to = directory.resolve(chain, *request.to, request.data).address;
  return transaction;
}

/// Each pair of the facts, and all of them together.
static void addCombinations(std::vector<uint64_t> &traits,
                            ArrayRef<uint64_t> facts) {
  facts = facts.take_front(maxWords);
  for (size_t i = 0; i < facts.size(); ++i)
    for (size_t j = i; j < facts.size(); ++j)
      traits.push_back(traitOf({facts[i], facts[j]}));
  traits.push_back(traitOf(facts));
}

Scenes::Traits Scenes::traitsOf(const Chain &chain, const Address &viewer) {
  Traits traits;
  // A record's fields are combined with each other, and single values likewise.
  std::set<uint64_t> singles{traitOf({viewer == chain.users.front()})};
  for (const Transaction &read : reads.calls) {
    SmallVector<uint64_t> facts;
    for (const Word &word : wordsOf(run(chain, addressed(chain, read, viewer))))
      facts.push_back(traitOf({selectorIn(read.data).value_or(0), facts.size(),
                               kindOf(word, chain, viewer)}));
    addCombinations(traits, facts);
    if (facts.size() == 1)
      singles.insert(facts.front());
  }
  for (const auto &mined : chain.history)
    for (const LogRecord &log : mined->receipt.logs)
      if (reads.logs && !log.topics.empty())
        singles.insert(traitOf(
            {log.topics.front().low64(), mined->transaction.from == viewer}));
  addCombinations(traits, to_vector(singles));
  sort(traits);
  traits.erase(llvm::unique(traits), traits.end());
  return traits;
}

SmallVector<uint32_t> Scenes::openingsOf(const Chain &chain,
                                         const Address &viewer) {
  SmallVector<uint32_t> openings;
  for (auto [contract, guess] : guesses) {
    uint32_t selector = *selectorIn(guess.data);
    if (is_contained(openings, selector) ||
        any_of(moves, [&](const Transaction &move) {
          return selectorIn(move.data) == selector;
        }))
      continue;
    guess.to = chain.addresses[contract];
    Receipt receipt = run(chain, asSentBy(guess, viewer));
    if (!receipt.transfers.empty() ||
        any_of(receipt.writes, [](const StorageWrite &write) {
          return write.before != write.after;
        }))
      openings.push_back(selector);
  }
  return openings;
}

Word Scenes::nextDeadline(const Chain &chain) {
  std::optional<Word> next;
  for (const Transaction &read : reads.calls)
    for (const Word &word :
         wordsOf(run(chain, addressed(chain, read, chain.users.front()))))
      if (isTime(word) && word > chain.block.timestamp)
        next = std::min(next.value_or(word), word);
  return next.value_or(chain.block.timestamp + year);
}

void Scenes::expand(const Chain &chain, function_ref<void(Chain)> visit) {
  auto attempt = [&](Transaction transaction) {
    // The same ether again meets a price, and more of it outbids.
    for (uint64_t factor : {size_t(1), chain.history.size() + 2}) {
      Chain after = chain;
      transaction.value *= factor;
      if (++runs <= maxRuns &&
          after.mine(transaction, briefly).receipt.succeeded())
        return visit(std::move(after));
      if (transaction.value.isZero())
        return;
    }
  };
  for (const Address &user : chain.users) {
    for (const Transaction &move : moves)
      attempt(addressed(chain, move, user));
    for (auto [contract, guess] : guesses) {
      guess.to = chain.addresses[contract];
      attempt(asSentBy(guess, user));
    }
  }
  Chain later = chain;
  later.waitUntil(nextDeadline(chain) + 1);
  visit(std::move(later));
}

/// The functions that have run, which tell apart states that look alike.
static uint64_t pastOf(const Chain &chain) {
  std::set<uint64_t> selectors;
  for (const auto &mined : chain.history)
    selectors.insert(selectorIn(mined->transaction.data).value_or(0));
  return traitOf(to_vector(selectors));
}

/// Breadth first; but a state that nobody sees in a new way has to wait.
void Scenes::search() {
  candidates.clear();
  runs = 0;
  DenseSet<uint64_t> views, pasts;
  std::deque<Chain> novel, familiar;
  auto visit = [&](Chain chain) {
    size_t before = candidates.size();
    for (const Address &viewer : chain.users)
      if (Traits traits = traitsOf(chain, viewer);
          views.insert(traitOf(traits)).second)
        candidates.push_back(
            {{chain, viewer}, std::move(traits), openingsOf(chain, viewer)});
    bool hasNewPast = pasts.insert(pastOf(chain)).second;
    if (candidates.size() > before)
      novel.push_back(std::move(chain));
    else if (hasNewPast)
      familiar.push_back(std::move(chain));
  };
  for_each(starts, visit);
  for (size_t i = 0; i < maxStates && runs < maxRuns; ++i) {
    std::deque<Chain> &queue = novel.empty() ? familiar : novel;
    if (queue.empty())
      return;
    expand(queue.front(), visit);
    queue.pop_front();
  }
}

std::optional<Scene> Scenes::next(const Reads &pageReads) {
  if (given.empty())
    return given.emplace_back(starts.front(), starts.front().users.front());
  if (std::exchange(isStale, false) || reads.logs != pageReads.logs ||
      reads.calls.size() != pageReads.calls.size()) {
    reads = pageReads;
    search();
  }
  DenseSet<uint64_t> seen;
  for (const Scene &scene : given)
    seen.insert_range(traitsOf(scene.chain, scene.viewer));
  const Candidate *best = nullptr;
  std::pair<ptrdiff_t, ptrdiff_t> bestScore;
  for (const Candidate &candidate : candidates) {
    std::pair score(count_if(candidate.openings,
                             [&](uint32_t selector) {
                               return attempts[selector] < maxAttempts;
                             }),
                    count_if(candidate.traits, [&](uint64_t trait) {
                      return !seen.contains(trait);
                    }));
    if (score.second && score > bestScore)
      std::tie(best, bestScore) = std::pair(&candidate, score);
  }
  if (!best)
    return std::nullopt;
  for (uint32_t selector : best->openings)
    ++attempts[selector];
  return given.emplace_back(best->scene);
}
