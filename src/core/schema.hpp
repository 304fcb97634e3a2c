// Generates JSON Schemas (draft 7) from field tables.
//
// Each value's `describe` function is given a sample of every JSON type to read. The schema lists the types that it
// accepted, with the keys, enumerators and bounds that it declared while reading. A type with two JSON forms therefore
// needs no second table.
#pragma once

#include "core/field_pass.hpp"

#include <map>

namespace wits::inline core {

class SchemaWriter {
public:
    /// Runs one value's field table, to read `input` or to write `output`.
    using Visitor = std::function<void(const Json* input, Json* output)>;

    /// Maps the key of a tagged union's tag to the extra tags that `FieldPass::onOtherTag` reads.
    std::map<std::string_view, std::vector<std::string_view>> otherTags;
    /// Called with the schema of each value, which it may extend.
    std::function<void(Json& schema)> amend;

    /// Returns the schema of the JSON that `describe` reads. Overwrites `value`.
    Json schemaOf(FieldPass& pass, void* value, FieldPass::Describe describe);
    template <class T>
    Json schemaOf(FieldPass& pass) {
        T value{};
        return schemaOf(pass, &value, FieldPass::describer<T>);
    }
    template <class T>
    Json schemaOf() {
        Diagnostics ignored;
        FieldPass pass{ignored};
        return schemaOf<T>(pass);
    }
    /// Returns the schemas of recursive types, which other schemas refer to under `#/definitions`.
    [[nodiscard]] const Json& definitions() const { return definitions_; }

    // A field table calls these while it reads a sample.

    void rejectSample() { sample_->accepted = false; }
    void allowOtherKeys() { sample_->allowsOtherKeys = true; }
    void addKey(std::string_view key, std::string_view help, bool required, FieldPass::Describe type,
                const Visitor& visitor);
    void addItem(std::string_view key, FieldPass::Describe type, const Visitor& visitor);
    void addNumber(const Bounds& bounds, bool isInteger);
    void addEnum(std::span<const std::string_view> enumerators);
    void addVector();
    /// Returns the tag that a tagged union should read. The sample is read once for each tag.
    std::string_view chooseTag(std::string_view key, std::span<const std::string_view> tags);

private:
    /// What a field table declared while it read one sample.
    struct Sample {
        bool accepted = true;
        bool isInteger = false;
        bool allowsOtherKeys = false;
        Json keywords = Json::object();
        Json keys = Json::object();
        Json required = Json::array();
        std::string_view tagKey{};
        std::vector<std::string_view> tags{};
        std::size_t tag = 0;
    };

    Sample trySample(const Json& input, const Visitor& visitor, std::size_t tag = 0);
    Json objectKeywords(const Sample& first, const Visitor& visitor);
    Json schemaOfAllForms(const Visitor& visitor);
    Json valueSchema(std::string_view key, FieldPass::Describe type, const Visitor& visitor);

    FieldPass* pass_ = nullptr;
    Sample* sample_ = nullptr;
    /// The stack of types being described, outermost first, each with its key.
    std::vector<std::pair<FieldPass::Describe, std::string_view>> typeStack_;
    /// The name in `definitions_` of each type that was found to be recursive.
    std::map<FieldPass::Describe, std::string> recursiveTypes_;
    Json definitions_ = Json::object();
};

} // namespace wits::inline core
