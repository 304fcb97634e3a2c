#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wits {

/// A child process, which the destructor kills.
class Process {
public:
    /// Starts the program `words[0]`, and sends its output and errors to two files, which may be the same.
    Process(std::vector<std::string> words, const std::string& out, const std::string& err);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { kill(); }

    /// Returns the exit status, or -1 if the process did not start or did not exit by itself.
    int wait();
    /// Returns whether the process was still running.
    bool kill();
    /// Suspends or resumes the process, as a debugger does.
    void setSuspended(bool suspended) const;

private:
    /// The process id, or on Windows its handle. It is 0 once the process has ended.
    std::intptr_t id_ = 0;
};

} // namespace wits
