#include "folders.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace wits::fuzz {
namespace {

constexpr std::string_view fileMark = "\n=== ";

constexpr std::array edgeNumbers{0.0,   1.0, -1.0, 2.0, 3.0,    0.5,     0.01,     1e-9,    1e-40,  50.0,   255.0,
                                 360.0, 1e3, 1e6,  1e9, 8192.0, 16384.0, -16384.0, 32768.0, 0x1p31, 0x1p63, 3e38};

std::size_t indexBelow(std::size_t count, Random& random) {
    return random.below(static_cast<std::uint32_t>(count));
}

} // namespace

Bytes packed(const Folder& folder) {
    std::string text;
    for (const auto& [name, contents] : folder) text.append(fileMark).append(name).append("\n").append(contents);
    return bytesOf(text);
}

Folder unpacked(Input input) {
    Folder folder;
    std::string_view rest = textOf(input);
    while (rest.starts_with(fileMark)) {
        rest.remove_prefix(fileMark.size());
        const std::string_view name = takeLine(rest);
        const std::string_view contents = rest.substr(0, rest.find(fileMark));
        folder.push_back({std::string(name), std::string(contents)});
        rest.remove_prefix(contents.size());
    }
    return folder;
}

std::shared_ptr<const GameFiles> storeOf(const Folder& folder) {
    const auto files = std::make_shared<std::map<std::string, std::string>>();
    for (const auto& [name, contents] : folder) files->emplace(name, contents);
    const auto read = [files](const std::string& path) {
        return files->contains(path) ? std::optional(files->at(path)) : std::nullopt;
    };
    const auto list = [files](const std::string& under) {
        std::vector<std::string> paths;
        for (const auto& [path, contents] : *files) {
            if (under.empty() || path.starts_with(under + '/')) paths.push_back(path);
        }
        return paths;
    };
    return std::make_shared<const GameFiles>(GameFiles{read, list});
}

void expectWellWorded(const Diagnostics& diagnostics) {
    for (const Diagnostic& each : diagnostics) {
        const std::string text = each.text();
        expect(!each.file.empty() && !each.message.empty(), "a problem has a file and a cause: " + text);
        expect(validUtf8Length(text) == text.size() && text.find('\x1b') == std::string::npos,
               "a problem is plain text");
    }
}

FolderMutator::FolderMutator(const std::vector<Bytes>& seeds, std::vector<std::string> words, const Json& more)
    : words_(std::move(words)) {
    for (const Bytes& seed : seeds) {
        for (const File& file : unpacked(seed)) {
            if (const Result<Json> json = Json::parse(file.contents)) learn(*json, {});
        }
    }
    const auto fromSeeds = values_;
    learn(more, {});
    values_ = fromSeeds;
    std::ranges::sort(words_);
    words_.erase(std::ranges::unique(words_).begin(), words_.end());
}

void FolderMutator::learn(const Json& json, std::string_view key) {
    values_[std::string(key)].push_back(json);
    if (json.is(Json::Type::text) && json.text().find(' ') == std::string_view::npos) words_.emplace_back(json.text());
    for (const Json& item : json.items()) learn(item, std::string(key) + "[]");
    for (const Json::Member& member : json.members()) {
        words_.push_back(member.key);
        learn(member.value, member.key);
    }
}

Json FolderMutator::anyValue(std::string_view key, Random& random) const {
    const auto seen = values_.find(key);
    if (seen != values_.end() && random.below(2) == 0) return anyOf(seen->second, random);
    switch (random.below(8)) {
    case 0: return anyOf(words_, random);
    case 1: return anyOf(std::array{Json(), Json(true), Json(false), Json(""), Json::array(), Json::object()}, random);
    case 2: return Json::array({anyOf(edgeNumbers, random), anyOf(edgeNumbers, random), anyOf(edgeNumbers, random)});
    default: return anyOf(edgeNumbers, random);
    }
}

/// Descends to one random value, and replaces it, removes it or adds a sibling.
Json FolderMutator::changed(const Json& json, std::string_view key, Random& random) const {
    const std::size_t size = json.items().size() + json.members().size();
    if (size == 0 || (!key.empty() && random.below(12) == 0)) return anyValue(key, random);
    const std::size_t chosen = indexBelow(size, random);
    const std::uint32_t how = random.below(16);
    const bool isList = json.is(Json::Type::array);
    Json made = isList ? Json::array() : Json::object();
    for (std::size_t index = 0; index < size; ++index) {
        if (index == chosen && how == 0) continue;
        const std::string name = isList ? std::string(key) + "[]" : json.members()[index].key;
        Json& value = isList ? made.push(json.items()[index]) : made.set(name, json.members()[index].value);
        if (index == chosen && how > 2) value = changed(value, name, random);
    }
    if (how == 1 || how == 2) addTo(made, key, random);
    return made;
}

void FolderMutator::addTo(Json& json, std::string_view key, Random& random) const {
    if (json.is(Json::Type::array)) {
        json.push(anyValue(std::string(key) + "[]", random));
    } else if (const Json like = anyValue(key, random); !like.members().empty()) {
        // A member of another object under the same key is more likely to be valid than a random word.
        const Json::Member& member = anyOf(like.members(), random);
        json.set(member.key, member.value);
    } else {
        const std::string& word = anyOf(words_, random);
        json.set(word, anyValue(word, random));
    }
}

void FolderMutator::changeWord(std::string& text, Random& random) const {
    constexpr std::string_view between = " \t\n\",<>=/";
    const std::size_t at = text.find_last_of(between, indexBelow(text.size() + 1, random)) + 1;
    const std::size_t size = random.below(4) == 0 ? 0 : text.find_first_of(between, at) - at;
    text.replace(at, size, random.below(2) == 0 ? anyOf(words_, random) : Json(anyOf(edgeNumbers, random)).dump());
}

void FolderMutator::operator()(Bytes& input, Random& random, const Scramble& scramble) const {
    Folder folder = unpacked(input);
    if (folder.empty()) return;
    std::string& text = folder[indexBelow(folder.size(), random)].contents;
    const std::uint32_t how = random.below(8);
    if (const Result<Json> json = Json::parse(text); json && how > 1) {
        text = changed(*json, {}, random).dump();
    } else if (how % 2 == 0) {
        changeWord(text, random);
    } else {
        Bytes bytes = bytesOf(text);
        scramble(bytes, bytes.size() + 64);
        text = textOf(bytes);
    }
    input = packed(folder);
}

} // namespace wits::fuzz
