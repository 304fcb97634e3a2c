#include "core/schema.hpp"

#include <algorithm>
#include <array>

namespace wits::inline core {
namespace {

/// The only key of the sample object. Only a table that accepts user-defined keys reads it.
constexpr std::string_view anyKey = "*";

Json sampleObject() {
    return Json::object({{std::string(anyKey), {}}});
}

Json toJsonArray(std::span<const std::string_view> enumerators) {
    Json list = Json::array();
    for (const std::string_view enumerator : enumerators) list.push(enumerator);
    return list;
}

Json oneOrList(const Json& list) {
    return list.items().size() == 1 ? list.items().front() : list;
}

Json referenceTo(const std::string& name) {
    return Json::object({{"$ref", "#/definitions/" + name}});
}

bool isUsefulDefault(const Json& value) {
    return value.is(Json::Type::boolean) || value.isNumeric() || !value.text().empty() || !value.items().empty();
}

} // namespace

Json SchemaWriter::schemaOf(FieldPass& pass, void* value, FieldPass::Describe describe) {
    pass_ = &pass;
    pass.schema = this;
    Json schema = schemaOfAllForms([&](const Json* input, Json* output) { pass.run(input, output, value, describe); });
    pass.schema = nullptr;
    return schema;
}

SchemaWriter::Sample SchemaWriter::trySample(const Json& input, const Visitor& visitor, std::size_t tag) {
    Sample sample{.tag = tag};
    Sample* outer = std::exchange(sample_, &sample);
    visitor(&input, nullptr);
    sample_ = outer;
    return sample;
}

Json SchemaWriter::objectKeywords(const Sample& first, const Visitor& visitor) {
    const auto keywordsOf = [](const Sample& sample) {
        Json keywords = sample.keywords;
        if (sample.keys.members().empty()) return keywords;
        keywords.set("properties", sample.keys);
        if (!sample.required.items().empty()) keywords.set("required", sample.required);
        if (!sample.allowsOtherKeys) keywords.set("additionalProperties", false);
        return keywords;
    };
    if (first.tags.empty()) return keywordsOf(first);

    const auto tagIs = [&](Json allowed) {
        return Json::object({{"properties", Json::object({{std::string(first.tagKey), std::move(allowed)}})},
                             {"required", Json::array({first.tagKey})}});
    };
    Json branches = Json::array();
    for (std::size_t tag = 0; tag < first.tags.size(); ++tag) {
        branches.push(Json::object({{"if", tagIs(Json::object({{"const", first.tags[tag]}}))},
                                    {"then", keywordsOf(trySample(sampleObject(), visitor, tag))}}));
    }
    Json keywords = tagIs(Json::object({{"description", "What kind it is"}, {"enum", toJsonArray(first.tags)}}));
    keywords.set("allOf", std::move(branches));
    return keywords;
}

Json SchemaWriter::schemaOfAllForms(const Visitor& visitor) {
    // The object sample comes first, while the value still has the defaults that its owner gave it.
    const std::array<std::pair<std::string_view, Json>, 6> samples{{{"object", sampleObject()},
                                                                    {"array", Json::array({Json()})},
                                                                    {"number", 1},
                                                                    {"string", ""},
                                                                    {"boolean", false},
                                                                    {"null", {}}}};
    Json schema = Json::object({{"type", {}}});
    Json types = Json::array();
    Json enumerators;
    for (const auto& [type, input] : samples) {
        const Sample sample = trySample(input, visitor);
        if (!sample.accepted) continue;
        if (sample.keywords.find("enum") != nullptr) {
            enumerators = sample.keywords;
            continue;
        }
        types.push(sample.isInteger ? "integer" : type);
        schema.merge(type == "object" ? objectKeywords(sample, visitor) : sample.keywords);
    }
    if (types.items().empty()) return enumerators;
    schema.set("type", oneOrList(types));
    // Every other keyword applies to a single type, but "enum" would rule out the other types.
    if (!enumerators.is(Json::Type::null)) schema = Json::object({{"anyOf", Json::array({enumerators, schema})}});
    if (amend) amend(schema);
    return schema;
}

Json SchemaWriter::valueSchema(std::string_view key, FieldPass::Describe type, const Visitor& visitor) {
    const auto outer = std::ranges::find_if(typeStack_, [&](const auto& each) { return each.first == type; });
    if (outer != typeStack_.end())
        recursiveTypes_.try_emplace(type, std::string(outer->second) + std::to_string(recursiveTypes_.size() + 1));
    if (recursiveTypes_.contains(type)) return referenceTo(recursiveTypes_[type]);

    Json initial;
    pass_->schema = nullptr;
    visitor(nullptr, &initial);
    pass_->schema = this;

    typeStack_.emplace_back(type, key);
    Json schema = schemaOfAllForms(visitor);
    typeStack_.pop_back();

    // Restore the value, because the fields that its owner lists next may depend on it.
    pass_->schema = nullptr;
    visitor(&initial, nullptr);
    pass_->schema = this;

    if (recursiveTypes_.contains(type)) {
        definitions_.set(recursiveTypes_[type], std::move(schema));
        return referenceTo(recursiveTypes_[type]);
    }
    if (isUsefulDefault(initial)) schema.set("default", std::move(initial));
    return schema;
}

void SchemaWriter::addKey(std::string_view key, std::string_view help, bool required, FieldPass::Describe type,
                          const Visitor& visitor) {
    Json schema = Json::object();
    if (!help.empty()) schema.set("description", help);
    const Json value = valueSchema(key, type, visitor);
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

void SchemaWriter::addItem(std::string_view key, FieldPass::Describe type, const Visitor& visitor) {
    Json schema = valueSchema(key, type, visitor);
    sample_->keywords.set("items", std::move(schema));
}

void SchemaWriter::addNumber(const Bounds& bounds, bool isInteger) {
    sample_->isInteger = isInteger;
    if (std::isfinite(bounds.least))
        sample_->keywords.set(bounds.leastExcluded ? "exclusiveMinimum" : "minimum", bounds.least);
    if (std::isfinite(bounds.most)) sample_->keywords.set("maximum", bounds.most);
    if (!bounds.unit.empty()) sample_->keywords.set("x-unit", bounds.unit);
}

void SchemaWriter::addEnum(std::span<const std::string_view> enumerators) {
    sample_->keywords.set("enum", toJsonArray(enumerators));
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
