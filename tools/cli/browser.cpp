#include "browser.hpp"

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
// It needs windows.h first.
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
    const std::array<char*, 3> words{opener.data(), page.data(), nullptr};
    // A browser that this starts must not write on the terminal, nor die of the Ctrl+C that stops this program.
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    for (const int stream : {0, 1, 2}) posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_t apart;
    posix_spawnattr_init(&apart);
    posix_spawnattr_setflags(&apart, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    const bool started = posix_spawnp(&child, opener.c_str(), &quiet, &apart, words.data(), environ) == 0;
    posix_spawnattr_destroy(&apart);
    posix_spawn_file_actions_destroy(&quiet);
    return started;
}

#endif

} // namespace wits::cli
