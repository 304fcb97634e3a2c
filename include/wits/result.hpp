// How the library reports problems: it returns them, and neither throws nor prints.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace wits {

/// Where something stands in a text file. Both count from 1, columns in characters; 0 means unknown.
struct Place {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

enum class Severity : std::uint8_t { warning = 0, error = 1 };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string file;
    Place place;
    std::string message;

    /// `file:line:column: error: message`, safe to print on a terminal.
    [[nodiscard]] std::string text() const;
};

class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    void add(const Diagnostics& others);
    void error(std::string file, Place place, std::string message);
    void warning(std::string file, Place place, std::string message);

    [[nodiscard]] std::size_t errors() const { return errors_; }
    [[nodiscard]] std::size_t size() const { return list_.size(); }
    [[nodiscard]] bool empty() const { return list_.empty(); }
    [[nodiscard]] auto begin() const { return list_.begin(); }
    [[nodiscard]] auto end() const { return list_.end(); }

    /// Gives a place to those that have no file: problems with something that was named there.
    [[nodiscard]] Diagnostics placed(const std::string& file, Place place, const std::string& path = {}) const;

    /// Groups them by file, orders them by place, and drops repeats.
    void sort();

    /// One line for each.
    [[nodiscard]] std::string text() const;

private:
    std::vector<Diagnostic> list_;
    std::size_t errors_ = 0;
};

/// The value of a `Result` that has nothing to return but success.
struct Done {};

/// A value, or the errors that prevented it. Warnings come with either.
template <class T = Done>
class [[nodiscard]] Result {
public:
    Result(T value, Diagnostics warnings = {}) : value_(std::move(value)), diagnostics_(std::move(warnings)) {}
    Result(Diagnostics errors) : diagnostics_(std::move(errors)) {}

    explicit operator bool() const { return value_.has_value(); }

    // Only for a result that holds a value.
    T& operator*() & { return *value_; }
    const T& operator*() const& { return *value_; }
    T&& operator*() && { return *std::move(value_); }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }

    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    std::optional<T> value_;
    Diagnostics diagnostics_;
};

} // namespace wits
