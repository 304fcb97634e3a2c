#include "core/schema.hpp"

#include <algorithm>
#include <array>

namespace wits::inline core {
namespace {

/// The one key of the sample object. Only a table that takes the user's own keys asks for it.
constexpr std::string_view anyKey = "*";

const Json& sampleObject() {
    static const Json sample = Json::object({{std::string(anyKey), {}}});
    return sample;
}

Json listOfWords(std::span<const std::string_view> words) {
    Json list = Json::array();
    for (const std::string_view word : words) list.push(word);
    return list;
}

Json oneOrList(const Json& list) {
    return list.items().size() == 1 ? list.items().front() : list;
}

Json referenceTo(const std::string& name) {
    return Json::object({{"$ref", "#/definitions/" + name}});
}

bool worthShowing(const Json& value) {
    return value.is(Json::Type::boolean) || value.isNumeric() || !value.text().empty() || !value.items().empty();
}

} // namespace

Json SchemaWriter::schemaOf(FieldPass& pass, void* value, FieldPass::Describe describe) {
    pass_ = &pass;
    pass.schema = this;
    Json schema = everySpelling([&](const Json* input, Json* output) { pass.run(input, output, value, describe); });
    pass.schema = nullptr;
    return schema;
}

SchemaWriter::Sample SchemaWriter::offer(const Json& input, const Turn& turn, std::size_t tag) {
    Sample sample{.tag = tag};
    Sample* outer = std::exchange(sample_, &sample);
    turn(&input, nullptr);
    sample_ = outer;
    return sample;
}

Json SchemaWriter::objectKeywords(const Sample& first, const Turn& turn) {
    const auto keywordsOf = [](const Sample& sample) {
        Json keywords = sample.keywords;
        if (sample.keys.members().empty()) return keywords;
        keywords.set("properties", sample.keys);
        if (!sample.required.items().empty()) keywords.set("required", sample.required);
        if (!sample.open) keywords.set("additionalProperties", false);
        return keywords;
    };
    if (first.tags.empty()) return keywordsOf(first);

    const auto tagIs = [&](Json allowed) {
        return Json::object({{"properties", Json::object({{std::string(first.tagKey), std::move(allowed)}})},
                             {"required", Json::array({first.tagKey})}});
    };
    Json kinds = Json::array();
    for (std::size_t tag = 0; tag < first.tags.size(); ++tag) {
        kinds.push(Json::object({{"if", tagIs(Json::object({{"const", first.tags[tag]}}))},
                                 {"then", keywordsOf(offer(sampleObject(), turn, tag))}}));
    }
    Json keywords = tagIs(Json::object({{"description", "What kind it is"}, {"enum", listOfWords(first.tags)}}));
    keywords.set("allOf", std::move(kinds));
    return keywords;
}

Json SchemaWriter::everySpelling(const Turn& turn) {
    // The object comes first, while the value still has the defaults that its owner gave it.
    const std::array<std::pair<std::string_view, Json>, 6> samples{{{"object", sampleObject()},
                                                                    {"array", Json::array({Json()})},
                                                                    {"number", 1},
                                                                    {"string", ""},
                                                                    {"boolean", false},
                                                                    {"null", {}}}};
    Json schema = Json::object({{"type", {}}});
    Json types = Json::array();
    Json words;
    for (const auto& [type, input] : samples) {
        const Sample sample = offer(input, turn);
        if (!sample.taken) continue;
        if (sample.keywords.find("enum") != nullptr) {
            words = sample.keywords;
            continue;
        }
        types.push(sample.whole ? "integer" : type);
        schema.merge(type == "object" ? objectKeywords(sample, turn) : sample.keywords);
    }
    if (types.items().empty()) return words;
    schema.set("type", oneOrList(types));
    // Every other keyword bears on one type alone, but a list of words would rule out the other types.
    if (!words.is(Json::Type::null)) schema = Json::object({{"anyOf", Json::array({words, schema})}});
    if (amend) amend(schema);
    return schema;
}

Json SchemaWriter::valueSchema(std::string_view key, FieldPass::Describe type, const Turn& turn) {
    const auto outer = std::ranges::find_if(open_, [&](const auto& each) { return each.first == type; });
    if (outer != open_.end())
        defined_.try_emplace(type, std::string(outer->second) + std::to_string(defined_.size() + 1));
    if (defined_.contains(type)) return referenceTo(defined_[type]);

    Json initial;
    pass_->schema = nullptr;
    turn(nullptr, &initial);
    pass_->schema = this;

    open_.emplace_back(type, key);
    Json schema = everySpelling(turn);
    open_.pop_back();

    // What its owner lists next may depend on it, so it is put back as it was.
    pass_->schema = nullptr;
    turn(&initial, nullptr);
    pass_->schema = this;

    if (defined_.contains(type)) {
        definitions_.set(defined_[type], std::move(schema));
        return referenceTo(defined_[type]);
    }
    if (worthShowing(initial)) schema.set("default", std::move(initial));
    return schema;
}

void SchemaWriter::addKey(std::string_view key, std::string_view help, bool required, FieldPass::Describe type,
                          const Turn& turn) {
    Json schema = Json::object();
    if (!help.empty()) schema.set("description", help);
    const Json value = valueSchema(key, type, turn);
    for (const Json::Member& keyword : value.members()) {
        if (keyword.key != "default" || !required) schema.set(keyword.key, keyword.value);
    }
    if (key == anyKey) {
        sample_->keywords.set("additionalProperties", std::move(schema));
        return;
    }
    sample_->keys.set(key, std::move(schema));
    if (required) sample_->required.push(key);
}

void SchemaWriter::addItem(std::string_view key, FieldPass::Describe type, const Turn& turn) {
    Json schema = valueSchema(key, type, turn);
    sample_->keywords.set("items", std::move(schema));
}

void SchemaWriter::addNumber(const Bounds& bounds, bool whole) {
    sample_->whole = whole;
    if (std::isfinite(bounds.least))
        sample_->keywords.set(bounds.leastExcluded ? "exclusiveMinimum" : "minimum", bounds.least);
    if (std::isfinite(bounds.most)) sample_->keywords.set("maximum", bounds.most);
    if (!bounds.unit.empty()) sample_->keywords.set("x-unit", bounds.unit);
}

void SchemaWriter::addWords(std::span<const std::string_view> words) {
    sample_->keywords.set("enum", listOfWords(words));
}

void SchemaWriter::addVector() {
    sample_->keywords.merge(Json::object({{"items", Json::object({{"type", "number"}})},
                                          {"minItems", 3},
                                          {"maxItems", 3},
                                          {"additionalProperties", Json::object({{"type", "number"}})}}));
}

std::string_view SchemaWriter::chooseTag(std::string_view key, std::span<const std::string_view> tags) {
    sample_->tagKey = key;
    std::ranges::copy_if(tags, std::back_inserter(sample_->tags), [](std::string_view tag) { return !tag.empty(); });
    std::ranges::copy(otherTags[key], std::back_inserter(sample_->tags));
    sample_->keys.set(key, true);
    return sample_->tags[sample_->tag];
}

} // namespace wits::inline core
