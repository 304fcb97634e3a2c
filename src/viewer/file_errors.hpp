#pragma once

#include "wits/events.hpp"

#include <map>

namespace wits::viewer {

/// The errors in the project's files, one for each file. An error is shown until its cause has gone.
class FileErrors {
public:
    enum class Cause : std::uint8_t { loading, script, command };
    struct Entry {
        Cause cause = Cause::loading;
        int line = 0;
        std::string message;
        std::string path;
        std::uint64_t stamp = 0;
        /// The step in which a script failed or a command was rejected.
        std::uint64_t step = 0;

        /// A rejected command does not recur, so its error is shown for ten seconds. The story keeps it.
        [[nodiscard]] bool isShownAt(std::uint64_t shown) const {
            return step <= shown + 1 && (cause != Cause::command || shown < step + 300);
        }
    };

    /// `folder` is what relative paths, such as those of scripts, are resolved against.
    explicit FileErrors(std::string folder) : folder_(std::move(folder)) {}

    /// Records a file that could not be loaded.
    Entry& add(const std::string& file, int line, std::string_view message);
    /// Records each rejected command and script failure that names a file.
    void record(std::span<const Event> events, std::uint64_t step);
    /// Removes the errors whose files have been saved since. Returns whether it removed any.
    bool dropStale();
    /// Removes the errors for which `isMended` returns true.
    template <class Predicate>
    void dropIf(Predicate isMended) {
        std::erase_if(byFile_, [&](const auto& each) { return isMended(each.second); });
    }
    void dropAfter(std::uint64_t step) {
        dropIf([&](const Entry& entry) { return entry.step > step; });
    }
    void dismiss(const std::string& file) { byFile_.erase(file); }

    [[nodiscard]] const std::map<std::string, Entry>& byFile() const { return byFile_; }

private:
    std::string folder_;
    std::map<std::string, Entry> byFile_;
};

} // namespace wits::viewer
