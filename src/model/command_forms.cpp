#include "model/command_forms.hpp"

namespace wits::inline model {
namespace {

struct NamedEntityValue {
    EntityRef& entity;
};

void describe(Fields& f, NamedEntityValue& value) {
    f.need("entity", value.entity, "The entity to store");
}

} // namespace

void describe(Fields& f, UnsignedForm& form) {
    auto bits = static_cast<std::int64_t>(form.value);
    describe(f, bits);
    if (f.input() != nullptr) form.value = static_cast<std::uint64_t>(bits);
}

void describe(Fields& f, PartyForm& form) {
    if (f.input() != nullptr && f.input()->is(Json::Type::text)) {
        form.ref = std::string(f.input()->text());
        if (FieldPass::of(f).onName) FieldPass::of(f).onName(f, Names::team, form.ref.name);
    } else {
        describe(f, form.ref);
    }
}

void describe(Fields& f, ResultForm& form) {
    if (f.input() != nullptr && f.input()->is(Json::Type::boolean)) {
        describe(f, form.succeeded);
    } else {
        describeChoice(f, form.succeeded, {"failure", "success"});
    }
}

void describe(Fields& f, Aim& aim) {
    const bool named = f.input() != nullptr ? f.input()->is(Json::Type::text) || f.input()->isNumeric()
                                            : static_cast<bool>(aim.entity);
    if (named) {
        describe(f, aim.entity);
    } else {
        describe(f, aim.point);
    }
}

void addValueOrEntity(Fields& f, Set& command, std::string_view help) {
    const auto has = [&](std::string_view key) { return (*f.input())["value"].find(key) != nullptr; };
    if (f.input() != nullptr ? has("entity") && !has("sensed") : static_cast<bool>(command.refersTo)) {
        NamedEntityValue value{command.refersTo};
        f.add("value", value, help);
    } else {
        f.add("value", command.value, help);
    }
}

void addKeys(Fields& f, CustomCommand& custom) {
    f.need("entity", custom.entity, "The entity that the command acts on");
    if (f.input() == nullptr) customCommandFamily().writeOrCheck(f, custom.command);
}

} // namespace wits::inline model
