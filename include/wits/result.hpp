// Error reporting. The library returns errors and warnings as values, instead of throwing or printing them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace wits {

/// A source location in a text file. Lines and columns count from 1, and 0 means unknown. Columns count characters, not
/// bytes.
struct Place {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

/// An error makes an operation fail. A warning does not.
enum class Severity : std::uint8_t { warning = 0, error = 1 };

/// One error or warning.
struct Diagnostic {
    Severity severity = Severity::error;
    /// The file that the message refers to, or empty if there is none.
    std::string file;
    Place place;
    std::string message;

    /// Returns `file:line:column: error: message`, without the parts that are unknown. The text is safe to print on a
    /// terminal.
    [[nodiscard]] std::string text() const;
};

/// A list of errors and warnings. It stores up to 10,000 of each, followed by a note that the rest were omitted.
class Diagnostics {
public:
    /// Appends one diagnostic.
    void add(Diagnostic diagnostic);
    /// Appends all of `others`.
    void add(const Diagnostics& others);
    /// Appends an error.
    void error(std::string file, Place place, std::string message);
    /// Appends a warning.
    void warning(std::string file, Place place, std::string message);

    /// Returns the number of errors.
    [[nodiscard]] std::size_t errors() const { return errors_; }
    /// Returns the number of stored errors and warnings.
    [[nodiscard]] std::size_t size() const { return list_.size(); }
    [[nodiscard]] bool empty() const { return list_.empty(); }
    [[nodiscard]] auto begin() const { return list_.begin(); }
    [[nodiscard]] auto end() const { return list_.end(); }

    /// Returns a copy in which the diagnostics that have no file are attributed to `file` and `place`, with `path`
    /// appended to their messages. Use it to report a problem at the place that refers to the faulty item.
    [[nodiscard]] Diagnostics placed(const std::string& file, Place place, const std::string& path = {}) const;

    /// Groups the diagnostics by file, sorts them by location and removes duplicates.
    void sort();

    /// Returns the `Diagnostic::text` of each entry, one per line.
    [[nodiscard]] std::string text() const;

private:
    std::vector<Diagnostic> list_;
    std::size_t errors_ = 0;
};

/// The value of a successful `Result` that has nothing else to return.
struct Done {};

/// A value, or the errors that prevented it. Either can come with warnings.
template <class T = Done>
class [[nodiscard]] Result {
public:
    /// Constructs a successful result.
    Result(T value, Diagnostics warnings = {}) : value_(std::move(value)), diagnostics_(std::move(warnings)) {}
    /// Constructs a failed result.
    Result(Diagnostics errors) : diagnostics_(std::move(errors)) {}

    /// Returns true if the result holds a value.
    explicit operator bool() const { return value_.has_value(); }

    // These access the value. Using them on a failed result is undefined behaviour.
    T& operator*() & { return *value_; }
    const T& operator*() const& { return *value_; }
    T&& operator*() && { return *std::move(value_); }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }

    /// Returns the errors and warnings. A successful result can have warnings.
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    std::optional<T> value_;
    Diagnostics diagnostics_;
};

} // namespace wits
