#pragma once

#include "core/limits.hpp"
#include "core/text.hpp"

namespace wits {

/// Goes through a text file of lines, and gathers its errors.
class LineReader {
public:
    /// Both must outlive it.
    LineReader(std::string_view text, const std::string& path) : text_(text), rest_(text), path_(path), places_(text) {}

    /// The next line that is not blank, with no blanks at its ends. It is empty at the end of the file, and once no
    /// more errors can be listed.
    std::string_view next() {
        while (!rest_.empty() && diagnostics_.errors() <= limits::problems) {
            const std::string_view line = takeLine(rest_);
            const std::size_t first = line.find_first_not_of(" \t");
            if (first != std::string_view::npos)
                return last_ = line.substr(first, line.find_last_not_of(" \t") + 1 - first);
        }
        return {};
    }

    /// `part` is a view of the text. Reporting in file order costs one pass over it in all.
    void fail(std::string_view part, std::string message) {
        diagnostics_.error(path_, places_.at(static_cast<std::size_t>(part.data() - text_.data())), std::move(message));
    }
    void failAtLastLine(std::string message) { fail(last_, std::move(message)); }

    [[nodiscard]] bool failed() const { return !diagnostics_.empty(); }
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    std::string_view text_;
    std::string_view rest_;
    std::string_view last_ = text_;
    const std::string& path_;
    PlaceFinder places_;
    Diagnostics diagnostics_;
};

} // namespace wits
