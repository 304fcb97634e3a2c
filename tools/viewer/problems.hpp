#pragma once

#include "wits/events.hpp"

#include <map>

namespace wits::viewer {

/// What is wrong with the project's files. Each lasts until its file is next saved.
class Problems {
public:
    struct Problem {
        int line = 0;
        std::string message;
        std::string path;
        std::uint64_t stamp = 0;
    };

    /// Scripts go by their path from `folder`.
    explicit Problems(std::string folder) : folder_(std::move(folder)) {}

    void add(const std::string& file, int line, std::string_view message);
    /// Takes the failures among these that name a file.
    void note(std::span<const Event> events);
    /// Answers whether there were any.
    bool dropThoseSavedSince();
    void dismiss(const std::string& file) { byFile_.erase(file); }

    [[nodiscard]] const std::map<std::string, Problem>& byFile() const { return byFile_; }

private:
    std::string folder_;
    std::map<std::string, Problem> byFile_;
};

} // namespace wits::viewer
