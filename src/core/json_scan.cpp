#include "core/json_scan.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::inline core {
namespace {

class JsonScanner {
public:
    JsonScanner(std::string_view text, const std::string& file) : text_(text), file_(file) { out_.text = text; }

    Result<ScannedJson> run() {
        while (at_ < text_.size() && problems_.empty()) step();
        if (!problems_.empty()) return std::move(problems_);
        return std::move(out_);
    }

private:
    static constexpr std::size_t none = std::string_view::npos;

    void step() {
        const char byte = text_[at_];
        if (byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n') {
            ++at_;
        } else if (text_.substr(at_, 2) == "//") {
            blankUntil(text_.find_first_of("\r\n", at_));
        } else if (text_.substr(at_, 2) == "/*") {
            blankBlockComment();
        } else {
            scanToken(byte);
        }
    }

    /// In JSON Lines, a line that lacks its closing brace must not swallow those after it.
    [[nodiscard]] bool startsNextRecord(char byte) const {
        return byte == '{' && depth_ > 0 && afterValue_ && text_[at_ - 1] == '\n' && text_[out_.roots.back()] == '{';
    }

    void scanToken(char byte) {
        const bool closes = byte == ']' || byte == '}';
        if (closes && lastComma_ != none) blank(lastComma_);
        if (startsNextRecord(byte)) depth_ = 0;
        lastComma_ = byte == ',' && afterValue_ ? at_ : none;
        if (lastComma_ != none && depth_ == 0) blank(lastComma_); // Allows a comma between JSON Lines records.
        afterValue_ = byte != ',' && byte != ':' && byte != '[' && byte != '{';
        if (closes && depth_ > 0) --depth_;
        if (closes || byte == ',' || byte == ':') {
            ++at_;
        } else {
            scanValue(byte);
        }
    }

    void scanValue(char byte) {
        out_.starts.push_back(static_cast<std::uint32_t>(at_));
        if (depth_ == 0) out_.roots.push_back(static_cast<std::uint32_t>(at_));
        if (byte == '[' || byte == '{') {
            if (++depth_ > limits::nesting)
                fail(fmt::format("past the limit of {} levels of nesting", limits::nesting));
            ++at_;
        } else if (byte == '"') {
            for (++at_; at_ < text_.size() && text_[at_] != '"' && text_[at_] != '\n'; ++at_) {
                if (text_[at_] == '\\') ++at_;
            }
            ++at_;
        } else {
            at_ = std::min(text_.find_first_of(" \t\r\n,:[]{}\"/", at_ + 1), text_.size());
        }
    }

    void blankBlockComment() {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == none) {
            fail("this comment is never closed with */");
        } else {
            blankUntil(end + 2);
        }
    }

    void blankUntil(std::size_t end) {
        for (; at_ < std::min(end, text_.size()); ++at_) blank(at_);
    }

    void blank(std::size_t offset) {
        if (out_.blanked.empty()) out_.blanked = text_;
        out_.blanked[offset] = ' ';
    }

    void fail(std::string message) { problems_.error(file_, LineIndex(text_).at(at_), std::move(message)); }

    std::string_view text_;
    const std::string& file_;
    ScannedJson out_;
    Diagnostics problems_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    std::size_t lastComma_ = none;
    bool afterValue_ = false;
};

} // namespace

Result<ScannedJson> scanJson(std::string_view text, const std::string& file) {
    return JsonScanner(text, file).run();
}

} // namespace wits::inline core
