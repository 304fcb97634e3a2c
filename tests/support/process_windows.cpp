#ifdef _WIN32
#include "scene/native_path.hpp"
#include "support/process.hpp"

#include <gtest/gtest.h>
#include <windows.h>

#include <regex>
#include <utility>

extern "C" LONG NTAPI NtSuspendProcess(HANDLE process);
extern "C" LONG NTAPI NtResumeProcess(HANDLE process);

namespace wits {
namespace {

constexpr DWORD killedStatus = 0xDEAD;

/// Quotes an argument for the C run-time's parser, in which backslashes are special only before a quote.
std::string quotedArgument(const std::string& word) {
    const std::string doubled = std::regex_replace(word, std::regex(R"((\\+)(?="|$))"), "$1$1");
    return '"' + std::regex_replace(doubled, std::regex("\""), "\\\"") + '"';
}

HANDLE openForChild(const std::string& path) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    return CreateFileW(scene::toNativePath(path).c_str(), FILE_APPEND_DATA,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited, CREATE_ALWAYS, 0, nullptr);
}

} // namespace

Process::Process(std::vector<std::string> words, const std::string& out, const std::string& err) {
    words[0] += ".exe";
    std::string line;
    for (const std::string& word : words) line += quotedArgument(word) + ' ';
    std::wstring wide = scene::toNativePath(line).native();
    STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    startup.hStdOutput = openForChild(out);
    startup.hStdError = openForChild(err);
    PROCESS_INFORMATION child{};
    EXPECT_TRUE(CreateProcessW(nullptr, wide.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child))
        << line;
    for (HANDLE each : {startup.hStdOutput, startup.hStdError, child.hThread}) CloseHandle(each);
    id_ = reinterpret_cast<std::intptr_t>(child.hProcess);
}

int Process::wait() {
    DWORD status = killedStatus;
    if (auto* process = reinterpret_cast<HANDLE>(std::exchange(id_, 0))) {
        WaitForSingleObject(process, INFINITE);
        GetExitCodeProcess(process, &status);
        CloseHandle(process);
    }
    return status == killedStatus ? -1 : static_cast<int>(status);
}

bool Process::kill() {
    if (id_ == 0) return false;
    TerminateProcess(reinterpret_cast<HANDLE>(id_), killedStatus);
    return wait() == -1;
}

void Process::setSuspended(bool suspended) const {
    EXPECT_EQ((suspended ? NtSuspendProcess : NtResumeProcess)(reinterpret_cast<HANDLE>(id_)), 0);
}

} // namespace wits
#endif
