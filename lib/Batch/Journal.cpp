//===- Journal.cpp - A batch's output, which survives a kill --------------===//

#include "lib/Batch/Journal.h"

#include "lib/Input/Text.h"
#include "lib/Report/Output.h"
#include "llvm/Support/FileSystem.h"

#include <filesystem>

using namespace llvm;
using namespace vetsc;

static Error resume(const std::string &path, Journal::Visitor earlier) {
  if (!sys::fs::exists(path))
    return Error::success();
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return fileError(path, buffer.getError());
  // A kill may have cut the last line short.
  StringRef text = (*buffer)->getBuffer();
  size_t size = text.rfind('\n') + 1;
  for (StringRef rest = text.take_front(size); !rest.empty();
       rest = rest.split('\n').second)
    if (Error error = earlier(rest.split('\n').first))
      return fileError(path, toString(std::move(error)));
  std::error_code error;
  std::filesystem::resize_file(path, size, error);
  return fileError(path, error);
}

Expected<Journal> Journal::open(StringRef path, Visitor earlier) {
  Journal journal;
  journal.path = path;
  journal.partialPath = isStream(path) ? path.str() : path.str() + ".partial";
  if (earlier && isStream(path))
    return createStringError(
        "--resume needs the file of the earlier run: -o FILE");
  if (earlier)
    if (Error error = resume(journal.partialPath, earlier))
      return error;
  std::error_code error;
  journal.os = std::make_unique<raw_fd_ostream>(journal.partialPath, error,
                                                earlier ? sys::fs::OF_Append
                                                        : sys::fs::OF_None);
  if (error)
    return fileError(journal.partialPath, error);
  return journal;
}

Error Journal::append(StringRef line) {
  return fileError(partialPath, printAndFlush(*os, [&](raw_ostream &out) {
                     out << line << '\n';
                   }));
}

Error Journal::commit() {
  if (partialPath == path)
    return Error::success();
  return fileError(path, sys::fs::rename(partialPath, path));
}
