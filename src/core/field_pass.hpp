// Running a field table: to read, to write or to check.
#pragma once

#include "wits/custom.hpp"

#include <functional>

namespace wits {

inline namespace core {
class SchemaWriter;
}

/// What all the fields of one pass share.
struct FieldPass {
    Diagnostics& diagnostics;
    std::string file{};
    /// Starts the path that diagnostics give.
    std::string root{};
    /// Sees each name that is read, and may change it.
    std::function<void(Fields&, Names what, std::string& name)> onName{};
    /// Offered each tag that a tagged union does not know. Answers whether it read the value.
    std::function<bool(Fields&, std::string_view tag)> onOtherTag{};
    /// Set while the input is only a sample, from which a schema is being written.
    SchemaWriter* schema = nullptr;
    /// The game's own components, commands and preset blocks. May be null.
    const detail::Extensions* extensions = nullptr;
    /// Whether unknown components, commands and preset keys pass as custom ones, for a world to validate later.
    bool defersCustomTypes = false;

    /// A field table with its type erased.
    using Describe = Fields::Describe;
    template <class T>
    static constexpr Describe describer = Fields::describeErased<T>;

    static FieldPass& of(const Fields& fields) { return *fields.pass_; }
    void run(const Json* input, Json* output, void* value, Describe describe);
};

} // namespace wits

namespace wits::inline core {

/// Reads `json` over `value`, and answers whether it was free of errors.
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

/// Reads what `writeFields` wrote for a snapshot, a recording or a peer, where the game's registry is not at hand.
template <class T>
bool readStoredFields(const Json& json, T& value, Diagnostics& diagnostics) {
    FieldPass pass{.diagnostics = diagnostics, .defersCustomTypes = true};
    return readFields(json, value, pass);
}

// Tables take their value as mutable since one table serves every pass; only reading changes it.

template <class T>
Json writeFields(const T& value) {
    Diagnostics unused;
    FieldPass pass{unused};
    Json json;
    pass.run(nullptr, &json, const_cast<T*>(&value), FieldPass::describer<T>);
    return json;
}

/// Holds a value made in code to the same rules as one that was read. Allocates only to report. Custom types are
/// validated only if `extensions` is given.
template <class T>
Diagnostics checkFields(const T& value, const detail::Extensions* extensions = nullptr) {
    Diagnostics diagnostics;
    FieldPass pass{.diagnostics = diagnostics, .extensions = extensions, .defersCustomTypes = extensions == nullptr};
    pass.run(nullptr, nullptr, const_cast<T*>(&value), FieldPass::describer<T>);
    return diagnostics;
}

/// `a number`, `the text "5"`: what a value is, for a message that says it is the wrong thing.
std::string whatIs(const Json& json);

/// A float as the shortest number that reads back the same.
Json jsonOf(float value);
Json jsonOf(Vec3 value);

/// An object whose keys are the user's own, in file order.
template <class T>
using Entries = std::vector<std::pair<std::string, T>>;

template <class T>
void describe(Fields& fields, Entries<T>& entries) {
    fields.object();
    fields.ignoreOtherKeys();
    if (const Json* input = fields.input()) {
        entries.clear();
        for (const Json::Member& member : input->members()) entries.emplace_back(member.key, T{});
    }
    for (auto& [key, value] : entries) fields.add(key, value, {}, fields.bounds());
}

} // namespace wits::inline core
