#pragma once

#include "core/limits.hpp"
#include "core/text.hpp"

namespace wits::scene {

/// `readText`, with `//` and `/* */` comments blanked. One starts only where a word could, since paths and the corners
/// of faces have slashes too.
Result<std::string> readUncommented(const std::string& path, std::size_t mostBytes);

/// Goes through a text file of lines, and gathers its errors.
class LineReader {
public:
    /// Both must outlive it.
    LineReader(std::string_view text, const std::string& path) : text_(text), rest_(text), path_(path), places_(text) {}

    /// The next line that is not blank, with no blanks at its ends. It is empty at the end of the file, and once no
    /// more errors can be listed.
    std::string_view next();

    /// `part` is a view of the text. Reporting in file order costs one pass over it in all.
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
