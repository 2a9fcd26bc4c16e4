//===- Text.cpp - Reading text files, and errors that name them -----------===//

#include "lib/Input/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace llvm;

Error vetsc::fileError(const Twine &path, const Twine &cause) {
  return createStringError(path + ": " + cause);
}

Error vetsc::fileError(const Twine &path, std::error_code error) {
  return error ? fileError(path, StringRef(error.message()).lower())
               : Error::success();
}

/// A pipe or a device has no size, and may have no end. This stops at the first
/// byte past `limit`.
static Expected<std::unique_ptr<MemoryBuffer>>
readStream(sys::fs::file_t file, StringRef path, uint64_t limit) {
  constexpr size_t chunk = 1 << 16;
  SmallVector<char, 0> text;
  for (size_t size = 0, count = 1; count && size <= limit;
       text.truncate(size += count)) {
    text.resize_for_overwrite(size + chunk);
    if (Error error =
            sys::fs::readNativeFile(file, {&text[size], chunk}).moveInto(count))
      return error;
  }
  return std::make_unique<SmallVectorMemoryBuffer>(std::move(text), path);
}

static Expected<std::unique_ptr<MemoryBuffer>> readBytes(StringRef path,
                                                         uint64_t limit) {
  if (path == "-")
    return readStream(sys::fs::getStdinHandle(), path, limit);
  if (sys::fs::is_regular_file(path))
    return errorOrToExpected(MemoryBuffer::getFile(path));
  Expected<sys::fs::file_t> file = sys::fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  scope_exit close([&] { sys::fs::closeFile(*file); });
  return readStream(*file, path, limit);
}

Expected<std::unique_ptr<MemoryBuffer>> vetsc::readText(StringRef path,
                                                        uint64_t limit) {
  auto tooLarge = [&] {
    return fileError(path, "is larger than " + Twine(limit >> 20) + " MiB");
  };
  if (uint64_t size = 0; !sys::fs::file_size(path, size) && size > limit)
    return tooLarge();
  auto buffer = readBytes(path, limit);
  if (!buffer)
    return fileError(path, errorToErrorCode(buffer.takeError()));
  if ((*buffer)->getBufferSize() > limit)
    return tooLarge();

  StringRef text = (*buffer)->getBuffer();
  ArrayRef<char> bytes(text.data(), text.size());
  // PowerShell's `>` writes UTF-16.
  if (hasUTF16ByteOrderMark(bytes)) {
    std::string converted;
    if (!convertUTF16ToUTF8String(bytes, converted))
      return fileError(path, "is not valid UTF-16");
    return MemoryBuffer::getMemBufferCopy(converted, path);
  }
  if (text.consume_front("\xEF\xBB\xBF"))
    return MemoryBuffer::getMemBufferCopy(text, path);
  return std::move(*buffer);
}
