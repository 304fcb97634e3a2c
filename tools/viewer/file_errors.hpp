#pragma once

#include "wits/events.hpp"

#include <map>

namespace wits::viewer {

/// The errors in the project's files, one for each file. An error is shown until its file is next saved.
class FileErrors {
public:
    struct Entry {
        int line = 0;
        std::string message;
        std::string path;
        std::uint64_t stamp = 0;
    };

    /// `folder` is what relative paths, such as those of scripts, are resolved against.
    explicit FileErrors(std::string folder) : folder_(std::move(folder)) {}

    void add(const std::string& file, int line, std::string_view message);
    /// Records each rejected command and script failure that names a file.
    void record(std::span<const Event> events);
    /// Removes the errors whose files have been saved since. Returns whether it removed any.
    bool dropStale();
    void dismiss(const std::string& file) { byFile_.erase(file); }

    [[nodiscard]] const std::map<std::string, Entry>& byFile() const { return byFile_; }

private:
    std::string folder_;
    std::map<std::string, Entry> byFile_;
};

} // namespace wits::viewer
