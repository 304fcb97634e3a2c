// JSON Schemas (draft 7) from field tables.
//
// Each value is offered a sample of every JSON type to read, and its schema lists the types that it did not turn down,
// with the keys, words and bounds that it asked for on the way. So a type with two spellings needs no second table.
#pragma once

#include "core/field_pass.hpp"

#include <map>

namespace wits::inline core {

class SchemaWriter {
public:
    /// Gives one value a turn at reading `input` or writing `output`.
    using Turn = std::function<void(const Json* input, Json* output)>;

    /// For a tag's key, the tags that `FieldPass::onOtherTag` reads.
    std::map<std::string_view, std::vector<std::string_view>> otherTags;
    /// Sees the schema of each value, and may add to it.
    std::function<void(Json& schema)> amend;

    /// What `describe` reads. It scribbles on `value`.
    Json schemaOf(FieldPass& pass, void* value, FieldPass::Describe describe);
    template <class T>
    Json schemaOf(FieldPass& pass) {
        T value{};
        return schemaOf(pass, &value, FieldPass::describer<T>);
    }
    template <class T>
    Json schemaOf() {
        Diagnostics ofSamples;
        FieldPass pass{ofSamples};
        return schemaOf<T>(pass);
    }
    /// The parts that hold themselves, which those schemas refer to under `#/definitions`.
    [[nodiscard]] const Json& definitions() const { return definitions_; }

    // What a field table tells it while it reads a sample.

    void turnDown() { sample_->taken = false; }
    void allowOtherKeys() { sample_->open = true; }
    void addKey(std::string_view key, std::string_view help, bool required, FieldPass::Describe type, const Turn& turn);
    void addItem(std::string_view key, FieldPass::Describe type, const Turn& turn);
    void addNumber(const Bounds& bounds, bool whole);
    void addWords(std::span<const std::string_view> words);
    void addVector();
    /// Which kind of a tagged union to be. The sample is read once for each.
    std::string_view chooseTag(std::string_view key, std::span<const std::string_view> tags);

private:
    struct Sample {
        bool taken = true;
        bool whole = false;
        bool open = false;
        Json keywords = Json::object();
        Json keys = Json::object();
        Json required = Json::array();
        std::string_view tagKey{};
        std::vector<std::string_view> tags{};
        std::size_t tag = 0;
    };

    Sample offer(const Json& input, const Turn& turn, std::size_t tag = 0);
    Json objectKeywords(const Sample& first, const Turn& turn);
    Json everySpelling(const Turn& turn);
    Json valueSchema(std::string_view key, FieldPass::Describe type, const Turn& turn);

    FieldPass* pass_ = nullptr;
    Sample* sample_ = nullptr;
    /// The types being described, from the outermost, each with its key.
    std::vector<std::pair<FieldPass::Describe, std::string_view>> open_;
    std::map<FieldPass::Describe, std::string> defined_;
    Json definitions_ = Json::object();
};

} // namespace wits::inline core
