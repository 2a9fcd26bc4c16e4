//===- Text.cpp - Reading text files, and errors that name them -----------===//

#include "lib/Input/Text.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

Error vetsc::fileError(const Twine &path, const Twine &cause) {
  return createStringError(path + ": " + cause);
}

Error vetsc::fileError(const Twine &path, std::error_code error) {
  return error ? fileError(path, StringRef(error.message()).lower())
               : Error::success();
}

Expected<std::unique_ptr<MemoryBuffer>> vetsc::readText(StringRef path) {
  sys::fs::file_status status;
  if (path != "-" && !sys::fs::status(path, status)) {
    if (status.type() == sys::fs::file_type::character_file &&
        !path.starts_with("/dev/std"))
      return fileError(path, "is a device, not a file");
    if (status.getSize() > maxFileSize)
      return fileError(path,
                       "is larger than " + Twine(maxFileSize >> 20) + " MiB");
  }

  auto buffer = MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return fileError(path, buffer.getError());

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
