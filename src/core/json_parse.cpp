// Parses JSON into `Json` values that know their line and column. This is the only file that includes nlohmann-json.
#include "core/json_parse.hpp"

#include "core/encoding.hpp"
#include "core/json_scan.hpp"
#include "core/limits.hpp"
#include "core/out_of_memory.hpp"
#include "core/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unordered_set>

namespace wits {

/// A SAX handler that builds a `Json`, and gives each key and value the source location that `scanJson` found for it.
class JsonBuilder final : public nlohmann::json::json_sax_t {
public:
    JsonBuilder(std::string_view text, const ScannedJson& scanned, const std::string& file, Diagnostics& diagnostics,
                const StreamedList* list)
        : scanned_(scanned), lineIndex_(text), file_(file), diagnostics_(diagnostics), list_(list) {}

    std::optional<Json> parse(std::size_t begin, std::size_t end) {
        begin_ = begin;
        nextToken_ =
            static_cast<std::size_t>(std::ranges::lower_bound(scanned_.starts, begin) - scanned_.starts.begin());
        open_.clear();
        const char* text = scanned_.strict().data();
        if (!nlohmann::json::sax_parse(text + begin, text + end, this)) return std::nullopt;
        return std::move(root_);
    }

    static void setPlace(Json& json, Place place) {
        json.place_ = place;
        if (auto* items = std::get_if<std::vector<Json>>(&json.value_)) {
            for (Json& item : *items) setPlace(item, place);
        } else if (json.is(Json::Type::object)) {
            for (Json::Member& member : membersOf(json)) {
                member.place = place;
                setPlace(member.value, place);
            }
        }
    }

    bool null() override { return put({}); }
    bool boolean(bool value) override { return put(value); }
    bool number_integer(std::int64_t value) override { return put(value); }
    bool number_unsigned(std::uint64_t value) override {
        return put(value > INT64_MAX ? Json(static_cast<double>(value)) : Json(value));
    }
    bool number_float(double value, const std::string& /*digits*/) override { return put(value); }
    bool string(std::string& value) override { return put(std::move(value)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_array() override { return close(); }
    bool end_object() override {
        dropDuplicates(membersOf(open_.back()));
        return close();
    }
    bool key(std::string& name) override {
        membersOf(open_.back()).push_back({std::move(name), {}, nextPlace()});
        return true;
    }

    bool parse_error(std::size_t read, const std::string& token, const nlohmann::json::exception& error) override {
        std::string message = error.what();
        const std::size_t dash = message.find(" - ");
        message.erase(0, dash != std::string::npos ? dash + 3 : message.find("] ") + 2);
        message.erase(std::min(message.find("; last read"), message.size()));
        if (message == "invalid literal")
            message = "text must be in double quotes; the bare words are true, false and null";
        if (message.find("forbidden character after backslash") != std::string::npos)
            message += "; write \\\\ or / in a path";
        if (message.find("UTF-8") != std::string::npos) message += "; save the file as UTF-8";

        // The parser reports the end of the offending token, but users look for its start.
        std::size_t offset = begin_ + read - 1;
        if (nextToken_ < scanned_.starts.size() && !token.empty())
            offset = std::min<std::size_t>(offset, scanned_.starts[nextToken_]);
        diagnostics_.error(file_, lineIndex_.at(offset), "not valid JSON: " + message);
        return false;
    }

private:
    static std::vector<Json::Member>& membersOf(Json& json) { return std::get<std::vector<Json::Member>>(json.value_); }

    Place nextPlace() {
        return nextToken_ < scanned_.starts.size() ? lineIndex_.at(scanned_.starts[nextToken_++]) : Place{};
    }

    bool put(Json value) {
        value.place_ = nextPlace();
        return store(std::move(value));
    }

    bool open(Json container) {
        container.place_ = nextPlace();
        open_.push_back(std::move(container));
        return true;
    }

    [[nodiscard]] bool isInStreamedList() const {
        return list_ != nullptr && open_.size() == 2 && open_[0].is(Json::Type::object) &&
               open_[0].members().back().key == list_->key;
    }

    bool close() {
        if (isInStreamedList()) list_ = nullptr; // A second member with that key is dropped as a duplicate.
        Json done = std::move(open_.back());
        open_.pop_back();
        return store(std::move(done));
    }

    bool store(Json value) {
        if (open_.empty()) {
            root_ = std::move(value);
        } else if (!open_.back().is(Json::Type::array)) {
            membersOf(open_.back()).back().value = std::move(value);
        } else if (isInStreamedList()) {
            list_->visit(value);
        } else {
            open_.back().push(std::move(value));
        }
        return true;
    }

    /// A quick test for small objects. It returns false for every large one.
    static bool isFreeOfDuplicates(std::span<const Json::Member> members) {
        constexpr std::size_t maxMembers = 16;
        for (std::size_t index = 1; index < members.size(); ++index) {
            const auto isSame = [&](const Json::Member& other) { return other.key == members[index].key; };
            if (index >= maxMembers || std::ranges::any_of(members.first(index), isSame)) return false;
        }
        return true;
    }

    void dropDuplicates(std::vector<Json::Member>& members) {
        if (isFreeOfDuplicates(members)) return;
        std::unordered_set<std::string> seen;
        std::erase_if(members, [&](const Json::Member& member) {
            if (seen.insert(member.key).second) return false;
            diagnostics_.error(file_, member.place, fmt::format("duplicate key {}", inQuotes(member.key)));
            return true;
        });
    }

    const ScannedJson& scanned_;
    LineIndex lineIndex_;
    const std::string& file_;
    Diagnostics& diagnostics_;
    const StreamedList* list_;
    std::size_t begin_ = 0;
    std::size_t nextToken_ = 0;
    std::vector<Json> open_;
    Json root_;
};

Result<Json> Json::parse(std::string_view bytes, const std::string& file) {
    return catchOutOfMemory(file, [&]() -> Result<Json> {
        Diagnostics diagnostics;
        std::optional<Json> json = parseJson(bytes, file, diagnostics);
        if (!json || diagnostics.errors() > 0) return diagnostics;
        return std::move(*json);
    });
}

} // namespace wits

namespace wits::inline core {
namespace {

std::vector<Json> parseRoots(std::string_view bytes, const std::string& file, bool isJsonLines,
                             Diagnostics& diagnostics, const StreamedList* list = nullptr) {
    if (bytes.size() > limits::documentBytes) {
        diagnostics.error(file, {}, "past the limit of 64 MiB for a document");
        return {};
    }
    const bool isEncoded = needsDecoding(bytes);
    const Result<std::string> decoded = isEncoded ? decodeText(bytes, file) : std::string();
    const std::string_view text = decoded && isEncoded ? *decoded : bytes;
    Result<ScannedJson> scanned = decoded ? scanJson(text, file) : decoded.diagnostics();
    diagnostics.add(scanned.diagnostics());
    if (!scanned) return {};
    if (scanned->strict().find_first_not_of(" \t\r\n") == std::string::npos) {
        if (!isJsonLines) diagnostics.error(file, {1, 1}, "the document is empty");
        return {};
    }
    // The parser takes a NUL for the end of the text, and would skip whatever follows.
    const std::size_t nul = scanned->strict().find('\0');
    if (scanned->strict().find_first_not_of(std::string_view(" \t\r\n\0", 5), nul) != std::string::npos) {
        diagnostics.error(file, LineIndex(text).at(nul), "not valid JSON: there is a NUL character here");
        return {};
    }

    std::vector<std::uint32_t> boundaries =
        isJsonLines && !scanned->roots.empty() ? scanned->roots : std::vector<std::uint32_t>(1);
    boundaries.front() = 0;
    boundaries.push_back(static_cast<std::uint32_t>(text.size()));
    JsonBuilder builder(text, *scanned, file, diagnostics, list);
    std::vector<Json> roots;
    for (std::size_t index = 0; index + 1 < boundaries.size(); ++index) {
        // Trim trailing white space, so that an unexpected end is reported after the last token and not on a later
        // line.
        const std::size_t end = scanned->strict().find_last_not_of(" \t\r\n", boundaries[index + 1] - 1) + 1;
        if (auto root = builder.parse(boundaries[index], std::max<std::size_t>(boundaries[index], end)))
            roots.push_back(std::move(*root));
    }
    return roots;
}

std::optional<Json> firstOf(std::vector<Json> roots) {
    if (roots.empty()) return std::nullopt;
    return std::move(roots.front());
}

} // namespace

std::vector<Json> parseJsonLines(std::string_view bytes, const std::string& file, Diagnostics& diagnostics) {
    return parseRoots(bytes, file, true, diagnostics);
}

std::optional<Json> parseJson(std::string_view bytes, const std::string& file, Diagnostics& diagnostics) {
    return firstOf(parseRoots(bytes, file, false, diagnostics));
}

std::optional<Json> parseJson(std::string_view bytes, const std::string& file, Diagnostics& diagnostics,
                              const StreamedList& list) {
    return firstOf(parseRoots(bytes, file, false, diagnostics, &list));
}

void setPlace(Json& json, Place place) {
    JsonBuilder::setPlace(json, place);
}

} // namespace wits::inline core
