//===- Chromium.cpp - A headless Chromium, and the pipe to it -------------===//

#include "ui-extract/Browser/Chromium.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace vetsc::browser;

constexpr size_t maxMessageSize = size_t(64) << 20;

/// Chromium ends when its pipe closes, so this cleans up after a vetsc that was
/// killed.
constexpr StringRef janitor = R"(cd && "$@"; rm -rf "$HOME"; kill -KILL 0)";

constexpr StringRef fixedFlags[] = {
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--window-size=1280,900",
    "--password-store=basic",
    "--mute-audio",
    "--deny-permission-prompts",
    "--js-flags=--max-old-space-size=1024",
    // Each of these would get past the resolver's rules.
    "--no-proxy-server",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    // Work that has nothing to do with the page.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-sync",
    "--disable-ipc-flooding-protection",
    ("--disable-features=BackForwardCache,RenderDocument,MediaRouter,"
     "OptimizationHints,Translate,SpareRendererForSitePerProcess,"
     "WebRtcHideLocalIpsWithMdns,LocalNetworkAccessChecks"),
};

static Expected<std::string> findProgram(StringRef program) {
  if (!program.empty()) {
    ErrorOr<std::string> path = sys::findProgramByName(program);
    if (path && sys::fs::can_execute(*path))
      return *path;
    return createStringError(program + ": not a program that can be run");
  }
  for (StringRef name : {"chromium", "chromium-browser", "google-chrome"})
    if (ErrorOr<std::string> path = sys::findProgramByName(name))
      return *path;
  return createStringError(
      "--browser needs Chromium, which is not on PATH; install it (on Debian, "
      "'apt install chromium') or name it with --chromium or VETSC_CHROMIUM");
}

/// The rules apply to numeric addresses too, and to WebSockets, preconnects and
/// WebRTC's TCP, none of which DevTools can intercept.
static std::string resolverRules(ArrayRef<std::string> endpoints) {
  std::string flag = "--host-resolver-rules=";
  for (const std::string &endpoint : endpoints)
    flag += "MAP " + endpoint + " " + endpoint + ",";
  return flag + "MAP * ~NOTFOUND";
}

Expected<std::unique_ptr<Chromium>>
Chromium::launch(StringRef program, ArrayRef<std::string> endpoints) {
  Expected<std::string> path = findProgram(program);
  if (!path)
    return path.takeError();
  std::unique_ptr<Chromium> chromium(new Chromium);
  if (Error error = chromium->createProfile())
    return error;

  std::vector<std::string> command{"/bin/sh", "-c", janitor.str(), "sh",
                                   std::filesystem::absolute(*path)};
  command.insert(command.end(), std::begin(fixedFlags), std::end(fixedFlags));
  command.push_back(("--user-data-dir=" + chromium->profile + "/data").str());
  command.push_back(resolverRules(endpoints));
  // Chromium refuses to run as root otherwise.
  if (geteuid() == 0)
    command.emplace_back("--no-sandbox");
  if (Error error = chromium->spawn(command))
    return error;
  return chromium;
}

Error Chromium::createProfile() {
  std::error_code error = sys::fs::createUniqueDirectory("vetsc", profile);
  if (!error)
    error = sys::fs::make_absolute(profile);
  // Chromium hands a mailto: link to the desktop without asking.
  for (StringRef opener : {"/xdg-email", "/xdg-open"})
    if (!error)
      error = sys::fs::create_link("/bin/false", profile + opener);
  if (error)
    return createStringError("cannot create a browser profile: " +
                             error.message());
  return Error::success();
}

static std::vector<char *> toPointers(ArrayRef<std::string> strings) {
  std::vector<char *> pointers;
  for (const std::string &string : strings)
    pointers.push_back(const_cast<char *>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

Error Chromium::spawn(ArrayRef<std::string> command) {
  // A socket, unlike a pipe, can be written without the risk of SIGPIPE.
  int sockets[2], logEnds[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) ||
      pipe2(logEnds, O_CLOEXEC))
    return errorCodeToError(errnoAsErrorCode());
  channel = sockets[0];
  log = logEnds[0];

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDWR,
                                   0);
  posix_spawn_file_actions_adddup2(&files, STDIN_FILENO, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, logEnds[1], STDERR_FILENO);
  for (int descriptor : {3, 4})
    posix_spawn_file_actions_adddup2(&files, sockets[1], descriptor);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  // The user's environment may hold keys, and names their desktop session.
  // TMPDIR is relative because a socket's path has at most 107 bytes.
  std::string home(profile);
  std::string environment[] = {
      "HOME=" + home, "TMPDIR=.", "TZ=UTC", "LANG=C.UTF-8",
      "PATH=" + home + ":" + sys::Process::GetEnv("PATH").value_or("/bin")};
  int error =
      posix_spawn(&group, command[0].c_str(), &files, &attributes,
                  toPointers(command).data(), toPointers(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(sockets[1]);
  close(logEnds[1]);
  return errorCodeToError(std::error_code(error, std::generic_category()));
}

Chromium::~Chromium() {
  close(channel);
  if (group) {
    // A container may have no init to collect the orphans.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    kill(-group, SIGKILL);
    while (sys::RetryAfterSignal(-1, waitpid, -group, nullptr, 0) > 0)
      continue;
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    // The crash handler is outside the group. The log closes when the last
    // process has ended.
    for (pollfd wait{log, POLLIN}; poll(&wait, 1, 5000) > 0 && readLog();)
      continue;
  }
  close(log);
  // LLVM's equivalent would leave Chromium's socket.
  std::error_code ignored;
  std::filesystem::remove_all(profile.c_str(), ignored);
}

void Chromium::send(StringRef message) {
  std::string framed = message.str() + '\0';
  for (StringRef rest = framed; !rest.empty();) {
    ssize_t count = sys::RetryAfterSignal(-1, ::send, channel, rest.data(),
                                          rest.size(), MSG_NOSIGNAL);
    // `receive` reports that the browser has ended.
    if (count < 0)
      return;
    rest = rest.drop_front(count);
  }
}

/// Appends what `descriptor` has ready, and says whether it is still open.
static bool readSome(int descriptor, std::string &text) {
  char buffer[1 << 16];
  ssize_t count =
      sys::RetryAfterSignal(-1, read, descriptor, &buffer[0], sizeof(buffer));
  text.append(buffer, std::max<ssize_t>(count, 0));
  return count > 0;
}

bool Chromium::readLog() {
  bool isOpen = readSome(log, lastWords);
  lastWords = StringRef(lastWords).take_back(600).str();
  return isOpen;
}

Expected<std::optional<std::string>>
Chromium::receive(Clock::time_point deadline) {
  size_t end = received.find('\0');
  while (end == std::string::npos) {
    if (received.size() > maxMessageSize)
      return createStringError("the page sent a message of over 64 MB");
    auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    if (left.count() <= 0)
      return std::nullopt;
    pollfd waits[] = {{channel, POLLIN}, {log, POLLIN}};
    poll(waits, 2, static_cast<int>(std::min<int64_t>(left.count(), 60'000)));
    if (waits[1].revents)
      readLog();
    size_t searched = received.size();
    if (waits[0].revents && !readSome(channel, received))
      return createStringError("Chromium ended unexpectedly; its last output "
                               "was '" +
                               StringRef(lastWords).trim() + "'");
    end = received.find('\0', searched);
  }
  std::string message = received.substr(0, end);
  received.erase(0, end + 1);
  return message;
}
