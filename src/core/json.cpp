#include "wits/json.hpp"

#include "core/encoding.hpp"
#include "core/immortal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wits {
namespace {

void dumpText(std::string& out, std::string_view text) {
    if (validUtf8Length(text) < text.size()) {
        dumpText(out, sanitizeUtf8(text));
        return;
    }
    out += '"';
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') out += '\\';
        if (static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F) {
            out += fmt::format("\\u{:04x}", static_cast<int>(byte));
        } else {
            out += byte;
        }
    }
    out += '"';
}

void dumpNumber(std::string& out, double number) {
    const std::string digits = std::isfinite(number) ? fmt::format("{}", number) : "null";
    out += digits;
    if (digits.find_first_of(".en") == std::string::npos) out += ".0"; // Otherwise it would be read back as an integer.
}

void breakLine(std::string& out, int indent, int depth) {
    if (indent > 0) out.append("\n").append(static_cast<std::size_t>(indent) * static_cast<std::size_t>(depth), ' ');
}

void dumpValue(std::string& out, const Json& json, int indent, int depth);

void dumpArray(std::string& out, std::span<const Json> items, int indent, int depth) {
    if (std::ranges::all_of(items, &Json::isNumeric)) indent = 0;
    out += '[';
    for (const Json& item : items) {
        if (&item != items.data()) out += ',';
        breakLine(out, indent, depth + 1);
        dumpValue(out, item, indent, depth + 1);
    }
    breakLine(out, indent, depth);
    out += ']';
}

void dumpObject(std::string& out, std::span<const Json::Member> members, int indent, int depth) {
    out += '{';
    for (const Json::Member& member : members) {
        if (&member != members.data()) out += ',';
        breakLine(out, indent, depth + 1);
        dumpText(out, member.key);
        out += indent > 0 ? ": " : ":";
        dumpValue(out, member.value, indent, depth + 1);
    }
    if (!members.empty()) breakLine(out, indent, depth);
    out += '}';
}

void dumpValue(std::string& out, const Json& json, int indent, int depth) {
    switch (json.type()) {
    case Json::Type::null: out += "null"; break;
    case Json::Type::boolean: out += json.boolean() ? "true" : "false"; break;
    case Json::Type::integer: out += std::to_string(json.integer()); break;
    case Json::Type::number: dumpNumber(out, json.number()); break;
    case Json::Type::text: dumpText(out, json.text()); break;
    case Json::Type::array: dumpArray(out, json.items(), indent, depth); break;
    case Json::Type::object: dumpObject(out, json.members(), indent, depth); break;
    }
}

} // namespace

Json::Json() = default;
Json::Json(bool value) : value_(value) {}
Json::Json(std::int64_t value) : value_(value) {}
Json::Json(double value) : value_(value) {}
Json::Json(std::string value) : value_(std::move(value)) {}
Json::Json(std::string_view value) : value_(std::string(value)) {}
Json::Json(const char* value) : value_(std::string(value)) {}
// In libstdc++ 12, the copy constructor of this variant crashes if copying the alternative throws.
Json::Json(const Json& other)
    : value_(std::visit([](const auto& alternative) { return decltype(value_)(alternative); }, other.value_)),
      place_(other.place_) {}
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::array(std::initializer_list<Json> items) {
    Json json;
    json.value_.emplace<std::vector<Json>>(items);
    return json;
}

Json Json::object(std::initializer_list<Member> members) {
    Json json;
    json.value_.emplace<std::vector<Member>>(members);
    return json;
}

bool Json::boolean() const {
    return is(Type::boolean) && std::get<bool>(value_);
}

std::int64_t Json::integer() const {
    return is(Type::integer) ? std::get<std::int64_t>(value_) : 0;
}

double Json::number() const {
    return is(Type::number) ? std::get<double>(value_) : static_cast<double>(integer());
}

std::string_view Json::text() const {
    return is(Type::text) ? std::get<std::string>(value_) : std::string_view();
}

std::span<const Json> Json::items() const {
    return is(Type::array) ? std::get<std::vector<Json>>(value_) : std::span<const Json>();
}

std::span<const Json::Member> Json::members() const {
    return is(Type::object) ? std::get<std::vector<Member>>(value_) : std::span<const Member>();
}

const Json* Json::find(std::string_view key) const {
    for (const Member& member : members()) {
        if (member.key == key) return &member.value;
    }
    return nullptr;
}

const Json& Json::operator[](std::string_view key) const {
    const Json* found = find(key);
    return found != nullptr ? *found : sharedDefault<Json>();
}

Json& Json::push(Json item) {
    if (!is(Type::array)) value_.emplace<std::vector<Json>>();
    return std::get<std::vector<Json>>(value_).emplace_back(std::move(item));
}

Json& Json::set(std::string_view key, Json value) {
    if (!is(Type::object)) value_.emplace<std::vector<Member>>();
    auto& all = std::get<std::vector<Member>>(value_);
    const auto found = std::ranges::find(all, key, &Member::key);
    if (found != all.end()) return found->value = std::move(value);
    all.push_back({std::string(key), std::move(value)});
    return all.back().value;
}

void Json::merge(const Json& changes) {
    if (!is(Type::object) || !changes.is(Type::object)) {
        *this = changes;
        return;
    }
    for (const Member& change : changes.members()) set(change.key, (*this)[change.key]).merge(change.value);
}

std::string Json::dump(int indent) const {
    std::string out;
    dumpValue(out, *this, indent, 0);
    return out;
}

} // namespace wits
