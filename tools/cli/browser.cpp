#include "browser.hpp"

#ifdef _WIN32
#include <windows.h>
// shellapi.h must come after windows.h.
#include <shellapi.h>
#else
#include <array>
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
extern char** environ;
#endif

namespace wits::cli {

#ifdef _WIN32

bool openInBrowser(const std::string& address) {
    return reinterpret_cast<INT_PTR>(ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) >
           32;
}

#else

bool openInBrowser(const std::string& address) {
#ifdef __APPLE__
    std::string opener = "open";
#else
    std::string opener = "xdg-open";
#endif
    std::string page = address;
    const std::array<char*, 3> arguments{opener.data(), page.data(), nullptr};
    // The browser must not write to the terminal, or be killed by the Ctrl+C that stops this process.
    posix_spawn_file_actions_t fileActions;
    posix_spawn_file_actions_init(&fileActions);
    for (const int stream : {0, 1, 2}) posix_spawn_file_actions_addopen(&fileActions, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    const bool started =
        posix_spawnp(&child, opener.c_str(), &fileActions, &attributes, arguments.data(), environ) == 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&fileActions);
    return started;
}

#endif

} // namespace wits::cli
