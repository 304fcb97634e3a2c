#pragma once

#include "core/limits.hpp"
#include "core/text.hpp"

namespace wits::scene {

/// Reads a file as `readText` does, and replaces `//` and `/* */` comments with spaces. A comment must follow white
/// space or start the file, because paths and OBJ faces contain slashes too.
Result<std::string> readWithoutComments(const std::string& path, std::size_t maxBytes);

/// Iterates over the lines of a text file, and collects errors with their line and column.
class LineReader {
public:
    /// `text` and `path` must outlive the reader.
    LineReader(std::string_view text, const std::string& path) : text_(text), rest_(text), path_(path), places_(text) {}

    /// Returns the next non-blank line, trimmed. Returns an empty view at the end of the file, and once the limit on
    /// errors is reached.
    std::string_view next();

    /// Reports an error at `part`, which must be a view into the text. Errors in file order cost one pass in total.
    void fail(std::string_view part, std::string message) {
        diagnostics_.error(path_, placeOf(part), std::move(message));
    }
    void failAtLastLine(std::string message) { fail(last_, std::move(message)); }

    Place placeOf(std::string_view part) { return places_.at(static_cast<std::size_t>(part.data() - text_.data())); }
    [[nodiscard]] bool failed() const { return !diagnostics_.empty(); }
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    std::string_view text_;
    std::string_view rest_;
    std::string_view last_ = text_;
    const std::string& path_;
    LineIndex places_;
    Diagnostics diagnostics_;
};

} // namespace wits::scene
