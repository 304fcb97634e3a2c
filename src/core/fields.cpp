// `Fields`, the visitor that a `describe` function calls for each member, and the paths and messages of its
// diagnostics.
#include "core/field_pass.hpp"
#include "core/schema.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits {
Fields::Fields(FieldPass& pass, const Fields* parent, const Field& field)
    : pass_(&pass), parent_(parent), field_(field), errorsBefore_(pass.diagnostics.errors()),
      unknownKeys_(parent != nullptr ? parent->unknownKeys_ : Severity::error) {}

void FieldPass::run(const Json* input, Json* output, void* value, Describe describe) {
    Fields top(*this, nullptr, {});
    top.name_ = root;
    top.visit(input, output, value, describe);
}

void FieldPass::readItem(const Fields& list, std::size_t index, const Json& input, void* value, Describe describe) {
    Fields item(*list.pass_, &list, list.field_);
    item.index_ = index;
    item.visit(&input, nullptr, value, describe);
}

void Fields::visit(const Json* input, Json* output, void* value, Describe describe) {
    input_ = input;
    output_ = output;
    describe(*this, value);
    if (SchemaWriter* schema = ignoreOthers_ ? pass_->schemaWriter() : nullptr) schema->allowOtherKeys();
    if (input_ != nullptr && isObject_ && !ignoreOthers_) reportUnknownKeys();
}

void Fields::object() {
    if (isObject_) return;
    isObject_ = true;
    if (input_ != nullptr) expect(Json::Type::object, "an object");
    if (output_ != nullptr) *output_ = Json::object();
}

void Fields::member(const char* key, std::size_t keySize, void* value, Describe describe, const Bounds& bounds,
                    const char* help, std::size_t helpSize, bool required) {
    const Field field{{key, keySize}, {help, helpSize}, bounds, required};
    object();
    if (SchemaWriter* schema = pass_->schemaWriter()) {
        if (!input_->is(Json::Type::object)) return;
        schema->addKey(field.key, field.help, field.required, describe, [&](const Json* input, Json* output) {
            Fields(*pass_, this, field).visit(input, output, value, describe);
        });
        return;
    }
    Fields child(*pass_, this, field);
    if (input_ == nullptr) {
        Json written;
        child.visit(nullptr, output_ != nullptr ? &written : nullptr, value, describe);
        if (output_ != nullptr && !written.is(Json::Type::null)) output_->set(field.key, std::move(written));
        return;
    }
    // Fast path: a table usually lists keys in the order of the document, and always does for user-defined keys.
    const std::span<const Json::Member> members = input_->members();
    const bool inOrder = known_.size() < members.size() && members[known_.size()].key == field.key;
    const Json* given = inOrder ? &members[known_.size()].value : input_->find(field.key);
    known_.push_back(field.key);
    if (given != nullptr) {
        child.visit(given, nullptr, value, describe);
    } else if (field.required && input_->is(Json::Type::object)) {
        report(Severity::error, input_->place(), fmt::format("{} is missing: {}", inQuotes(field.key), field.help));
    }
}

void Fields::element(std::size_t index, void* value, Describe describe) {
    const auto visitItem = [&](const Json* input, Json* output) {
        Fields child(*pass_, this, field_);
        child.index_ = index;
        child.visit(input, output, value, describe);
    };
    if (SchemaWriter* schema = pass_->schemaWriter()) {
        schema->addItem(field_.key, describe, visitItem);
    } else {
        visitItem(input_ != nullptr ? &input_->items()[index] : nullptr,
                  output_ != nullptr ? &output_->push({}) : nullptr);
    }
}

void Fields::reportUnknownKeys() const {
    for (const Json::Member& member : input_->members()) {
        // Any document may name its schema for editors, and may then be embedded in a command.
        if (member.key == "$schema" || std::ranges::find(known_, member.key) != known_.end()) continue;
        const bool strict = unknownKeys_ == Severity::error;
        report(unknownKeys_, member.place,
               fmt::format("unknown key {}{}{}", inQuotes(member.key), strict ? "" : " is skipped",
                           strict ? suggest(member.key, known_) : didYouMean(member.key, known_)));
    }
}

bool Fields::expect(Json::Type type, std::string_view expected) {
    const bool matches = type == Json::Type::number ? input_->isNumeric() : input_->is(type);
    // Engines write null for a name or a path that is not set.
    const bool omitted = type == Json::Type::text && input_->is(Json::Type::null) && !field_.required && !index_;
    if (matches || omitted) return matches;
    if (SchemaWriter* schema = pass_->schemaWriter()) schema->rejectSample();
    fail(fmt::format("must be {}, not {}", expected, summarizeJson(*input_)));
    return false;
}

void Fields::choice(std::size_t& index, std::span<const std::string_view> names) {
    if (input_ == nullptr) {
        if (index >= names.size()) fail("must be " + alternatives(names));
        if (index < names.size() && output_ != nullptr) *output_ = names[index];
        return;
    }
    if (!input_->is(Json::Type::text)) {
        expect(Json::Type::text, alternatives(names));
        return;
    }
    if (SchemaWriter* schema = pass_->schemaWriter()) schema->addEnum(names);
    const std::string_view word = input_->text();
    const auto found =
        std::ranges::find_if(names, [&](std::string_view name) { return equalIgnoringCase(name, word); });
    if (found == names.end()) {
        fail(fmt::format("cannot be {}{}", inQuotes(word), suggest(word, names)));
    } else {
        index = static_cast<std::size_t>(found - names.begin());
    }
}

void Fields::require(bool holds, std::string_view key, std::string_view problem) {
    if (holds || output_ != nullptr) return;
    if (key.empty()) {
        fail(problem);
        return;
    }
    Place place;
    if (input_ != nullptr) place = input_->find(key) != nullptr ? input_->find(key)->place() : input_->place();
    report(Severity::error, place, fmt::format("{} {}", inQuotes(key), problem));
}

void Fields::fail(std::string_view problem) const {
    const Fields& owner = parent_ != nullptr && name_.empty() ? *parent_ : *this;
    owner.report(Severity::error, input_ != nullptr ? input_->place() : Place{},
                 fmt::format("{} {}", subject(), problem));
}

bool Fields::failed() const {
    return pass_->diagnostics.errors() > errorsBefore_;
}

void Fields::report(Severity severity, Place place, std::string_view message) const {
    const std::string where = path();
    pass_->diagnostics.add({severity, pass_->file, place,
                            where.empty() ? std::string(message) : fmt::format("{} (in {})", message, where)});
}

std::string Fields::subject() const {
    if (!name_.empty() || (field_.key.empty() && !index_)) return "this";
    if (!index_) return inQuotes(field_.key);
    return fmt::format("item {}", *index_ + 1);
}

std::string Fields::path() const {
    if (parent_ == nullptr) return name_;
    // A named item replaces its list in the path: "Guard/brain", not "nodes[3]/components[0]".
    const bool replacesList = index_ && !name_.empty() && parent_->parent_ != nullptr;
    std::string outer = (replacesList ? parent_->parent_ : parent_)->path();
    if (index_ && name_.empty()) return fmt::format("{}[{}]", outer, *index_);
    if (!outer.empty()) outer += '/';
    return outer + shortened(name_.empty() ? field_.key : name_);
}

} // namespace wits

namespace wits::inline core {

void requireAtMost(Fields& fields, std::string_view key, std::size_t count, std::size_t limit,
                   std::string_view things) {
    if (count > limit) fields.require(false, key, fmt::format("is past the limit of {} {}", limit, things));
}

std::string summarizeJson(const Json& json) {
    switch (json.type()) {
    case Json::Type::text: return "the text " + inQuotes(json.text());
    case Json::Type::array: return "a list";
    case Json::Type::object: return "an object";
    default: return json.dump();
    }
}

} // namespace wits::inline core
