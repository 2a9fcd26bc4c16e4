//===- Output.cpp - Writing a file whole or not at all --------------------===//

#include "lib/Report/Output.h"

#include "lib/Input/Text.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace vetsc;

bool vetsc::isStream(StringRef path) {
  return path == "-" || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/") ||
         (sys::fs::exists(path) && !sys::fs::is_regular_file(path));
}

std::error_code vetsc::printAndFlush(raw_fd_ostream &os, Printer print) {
  print(os);
  os.flush();
  std::error_code error = os.error();
  os.clear_error();
  return error;
}

static std::error_code replaceFile(StringRef path, Printer print) {
  // Renaming over a link would replace the link.
  SmallString<128> target;
  if (sys::fs::real_path(path, target))
    target = path;
  auto file = sys::fs::TempFile::create(target + ".%%%%%%.tmp");
  if (!file)
    return errorToErrorCode(file.takeError());
  // A report that was private stays so.
  if (ErrorOr<sys::fs::perms> permissions = sys::fs::getPermissions(target))
    sys::fs::setPermissions(file->FD, *permissions);
  raw_fd_ostream os(file->FD, /*shouldClose=*/false);
  if (std::error_code error = printAndFlush(os, print)) {
    consumeError(file->discard());
    return error;
  }
  return errorToErrorCode(file->keep(target));
}

Error vetsc::writeFile(StringRef path, Printer print) {
  if (!isStream(path))
    return fileError(path, replaceFile(path, print));
  std::error_code error;
  raw_fd_ostream os(path, error);
  return fileError(path, error ? error : printAndFlush(os, print));
}
