#include "terminal.hpp"

#include "interrupts.hpp"
#include "subcommands.hpp"
#include "wits/types.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <fcntl.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace wits::cli {
namespace {

using namespace std::chrono_literals;

void put(std::string_view text, std::FILE* to) {
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), to)); // `flushOutput` detects a failure.
}

bool stderrIsTerminal() {
    return isatty(fileno(stderr)) != 0;
}

bool wantsColour() {
    const char* noColour = std::getenv("NO_COLOR");
    return stderrIsTerminal() && (noColour == nullptr || *noColour == '\0');
}

} // namespace

void prepareStandardStreams() {
#ifdef _WIN32
    // The output is then the same bytes as on other systems: UTF-8, with no carriage returns.
    SetConsoleOutputCP(CP_UTF8);
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    DWORD mode = 0;
    if (HANDLE console = GetStdHandle(STD_ERROR_HANDLE); GetConsoleMode(console, &mode))
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
#else
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // `open` takes the lowest free descriptor. The mode is deliberately wrong, so that using the stream still
        // fails.
        if (fcntl(descriptor, F_GETFD) == -1) open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
#endif
}

void printLine(std::string_view line, std::FILE* to) {
    put(line, to);
    put("\n", to);
}

bool report(const Diagnostics& diagnostics) {
    for (const Diagnostic& each : diagnostics) {
        const char* colour = each.severity == Severity::error ? "31" : "33";
        printLine(wantsColour() ? fmt::format("\033[{}m{}\033[0m", colour, each.text()) : each.text(), stderr);
    }
    return diagnostics.errors() == 0;
}

Json diagnosticsJson(const Diagnostics& diagnostics) {
    Json list = Json::array();
    for (const Diagnostic& each : diagnostics) {
        list.push(Json::object({{"file", each.file},
                                {"line", each.place.line},
                                {"column", each.place.column},
                                {"severity", each.severity == Severity::error ? "error" : "warning"},
                                {"message", each.message}}));
    }
    return list;
}

int flushOutput(int status) {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    if (pipeWasClosed()) return status; // The reader stopped early, as with `| head`.
    report(makeError("cannot write to standard output"));
    return exitBadInput;
}

std::string versionLine() {
    return fmt::format("wits {}", version());
}

int usageError(const std::string& message) {
    report(makeError(message));
    printLine("Run with --help to see how it is used.", stderr);
    return exitUsage;
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), enabled_(stderrIsTerminal()), next_(std::chrono::steady_clock::now() + 300ms) {}

void ProgressBar::show(double fraction) {
    if (!enabled_ || std::chrono::steady_clock::now() < next_) return;
    next_ = std::chrono::steady_clock::now() + 100ms;
    put(fmt::format("\r{} [{:<30}] {:3.0f}%", label_, std::string(static_cast<std::size_t>(fraction * 30), '#'),
                    fraction * 100),
        stderr);
    drawn_ = true;
}

void ProgressBar::erase() {
    if (std::exchange(drawn_, false)) put("\r\033[K", stderr);
}

} // namespace wits::cli
