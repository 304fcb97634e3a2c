// Runs a field table, which is a type's `describe` function, to read JSON, write JSON or validate a value.
#pragma once

#include "wits/custom.hpp"

#include <functional>

namespace wits {

inline namespace core {
class SchemaWriter;
}
struct Navigation;
class Registry;

/// The context that all fields share during one pass over a field table.
struct FieldPass {
    Diagnostics& diagnostics;
    std::string file{};
    /// The prefix of the path in diagnostics.
    std::string root{};
    /// Called for each name that is read, such as a blackboard key or an asset name. It may change the name.
    std::function<void(Fields&, Names what, std::string& name)> onName{};
    /// Called for each tag that a tagged union does not know. Returns whether it read the value.
    std::function<bool(Fields&, std::string_view tag)> onOtherTag{};
    /// Set while a schema is being generated, in which case the input is only a sample.
    SchemaWriter* schema = nullptr;
    /// The game's own components, commands and preset blocks. May be null.
    const detail::Extensions* extensions = nullptr;
    /// Whether unknown components, commands and preset keys pass as custom ones, for a world to validate later.
    bool defersCustomTypes = false;
    /// Reads the keys of a `level_chunk`, and the file that they name. If it is empty, a chunk cannot name a file.
    std::function<void(Fields&, Navigation&)> onLevelChunk{};
    /// The game's code that a node's parameters may name. May be null.
    const Registry* registry = nullptr;
    /// Reads the document that a node's parameter names into `value`. If it is empty, no parameter can name one.
    std::function<void(Fields&, const std::string& name, void* value, Fields::Describe)> onDocument{};
    /// Whether a map leaves out its null entries. A preset removes an inherited entry in that way.
    bool skipsNullEntries = false;

    /// A field table with its type erased.
    using Describe = Fields::Describe;
    template <class T>
    static constexpr Describe describer = Fields::describeErased<T>;

    /// Returns `schema`. The smallest build writes no schemas, and this lets its linker drop their code.
    [[nodiscard]] SchemaWriter* schemaWriter() const { return Fields::keepsHelp ? schema : nullptr; }
    static FieldPass& of(const Fields& fields) { return *fields.pass_; }
    /// Reads `input` into `value`, or writes `value` to `output`. If both are null, validates `value`.
    void run(const Json* input, Json* output, void* value, Describe describe);
    /// Reads `input` as the item at `index` of the list that `list` visits, whose own input need not hold it.
    static void readItem(const Fields& list, std::size_t index, const Json& input, void* value, Describe describe);
};

} // namespace wits

namespace wits::inline core {

/// Reads `json` into `value`, and returns whether there were no errors. Members whose keys are absent keep their
/// values.
template <class T>
bool readFields(const Json& json, T& value, FieldPass& pass) {
    const std::size_t before = pass.diagnostics.errors();
    pass.run(&json, nullptr, &value, FieldPass::describer<T>);
    return pass.diagnostics.errors() == before;
}

template <class T>
bool readFields(const Json& json, T& value, Diagnostics& diagnostics, std::string file = {}) {
    FieldPass pass{diagnostics, std::move(file)};
    return readFields(json, value, pass);
}

/// Reads what `writeFields` wrote for a snapshot, a recording or a peer, where the game's registry is not available.
template <class T>
bool readStoredFields(const Json& json, T& value, Diagnostics& diagnostics) {
    FieldPass pass{.diagnostics = diagnostics, .defersCustomTypes = true};
    return readFields(json, value, pass);
}

// A field table takes a mutable value because one table serves every pass. Only reading changes the value.

template <class T>
Json writeFields(const T& value) {
    Diagnostics unused;
    FieldPass pass{unused};
    Json json;
    pass.run(nullptr, &json, const_cast<T*>(&value), FieldPass::describer<T>);
    return json;
}

/// Validates a value built in code by the same rules as one that is read. Allocates only to report a problem. Custom
/// types are validated only if `extensions` is given.
template <class T>
Diagnostics checkFields(const T& value, const detail::Extensions* extensions = nullptr) {
    Diagnostics diagnostics;
    FieldPass pass{.diagnostics = diagnostics, .extensions = extensions, .defersCustomTypes = extensions == nullptr};
    pass.run(nullptr, nullptr, const_cast<T*>(&value), FieldPass::describer<T>);
    return diagnostics;
}

/// Describes a value for a message about a wrong type, such as `a list` or `the text "5"`.
std::string summarizeJson(const Json& json);

/// Returns the shortest decimal number that reads back as the same float.
Json jsonOf(float value);
Json jsonOf(Vec3 value);

/// A JSON object with user-defined keys, in file order.
template <class T>
using Entries = std::vector<std::pair<std::string, T>>;

template <class T>
void describe(Fields& fields, Entries<T>& entries) {
    fields.object();
    fields.ignoreOtherKeys();
    if (const Json* input = fields.input()) {
        entries.clear();
        for (const Json::Member& member : input->members()) {
            if (!member.value.is(Json::Type::null) || !FieldPass::of(fields).skipsNullEntries)
                entries.emplace_back(member.key, T{});
        }
    }
    for (auto& [key, value] : entries) fields.add(key, value, {}, fields.bounds());
}

/// Reports an error at `key` if its `count` of `things` is over `limit`.
void requireAtMost(Fields& fields, std::string_view key, std::size_t count, std::size_t limit, std::string_view things);

} // namespace wits::inline core
