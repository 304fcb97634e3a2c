#ifndef _WIN32
#include "support/process.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

namespace wits {

Process::Process(std::vector<std::string> words, const std::string& out, const std::string& err) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t redirects;
    posix_spawn_file_actions_init(&redirects);
    posix_spawn_file_actions_addopen(&redirects, 1, out.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
    posix_spawn_file_actions_addopen(&redirects, 2, err.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
    pid_t child = 0;
    EXPECT_EQ(posix_spawn(&child, pointers[0], &redirects, nullptr, pointers.data(), environ), 0) << words[0];
    posix_spawn_file_actions_destroy(&redirects);
    id_ = child;
}

int Process::wait() {
    int status = -1;
    if (id_ != 0) waitpid(static_cast<pid_t>(std::exchange(id_, 0)), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

bool Process::kill() {
    return id_ != 0 && ::kill(static_cast<pid_t>(id_), SIGKILL) == 0 && wait() == -1;
}

void Process::setSuspended(bool suspended) const {
    ASSERT_NE(id_, 0);
    EXPECT_EQ(::kill(static_cast<pid_t>(id_), suspended ? SIGSTOP : SIGCONT), 0);
}

} // namespace wits
#endif
