#include "model/custom_components.hpp"

#include "core/file_header.hpp"
#include "core/text.hpp"

namespace wits::inline model {

const detail::CustomType* CustomComponents::typeOf(const Component& component) const {
    const auto* data = std::get_if<CustomData>(&component.kind);
    return data != nullptr ? findCustomType(sim_.extensions.components, data->name.text()) : nullptr;
}

const void* CustomComponents::find(Slot slot, const void* tag) const {
    const Row* row = rows_.find(slot);
    return row != nullptr ? findCustomObject(row->values, tag) : nullptr;
}

void CustomComponents::store(Row& row, const CustomValue& value) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(row.values, value.type, &CustomValue::type) - row.values.begin());
    if (index == row.values.size()) {
        row.names.emplace_back(value.type->name);
        row.texts.emplace_back();
        row.values.emplace_back();
    }
    row.texts[index] = value.toJson().dump();
    row.values[index] = value;
}

bool CustomComponents::replace(Slot slot, const void* tag, const void* value) {
    if (find(slot, tag) == nullptr) return false;
    Row& row = *rows_.find(slot);
    const detail::CustomType& type =
        *std::ranges::find(row.values, tag, [](const CustomValue& each) { return each.type->tag; })->type;
    // Going through JSON keeps exactly what a snapshot would keep, so a restored world behaves the same.
    const Result<CustomValue> checked = readCustom(type, detail::customToJson(type, value));
    if (checked) store(row, *checked);
    return static_cast<bool>(checked);
}

Rejection CustomComponents::validate(const Component& component) {
    const auto* data = std::get_if<CustomData>(&component.kind);
    if (data == nullptr) return {};
    const detail::CustomType* type = typeOf(component);
    if (type == nullptr) return "no custom component is registered as " + inQuotes(data->name.text());
    return rejectionFrom(readCustom(*type, data->fields).diagnostics());
}

void CustomComponents::attach(const Attachment& attachment) {
    if (const detail::CustomType* type = typeOf(attachment.component); type != nullptr && !type->ownedBySystem)
        store(rows_.ensure(attachment.slot), *readCustom(*type, attachment.as<CustomData>()->fields));
}

bool CustomComponents::detach(Slot slot, const Component& type) {
    Row* row = rows_.find(slot);
    if (row == nullptr) return false;
    const auto index = std::ranges::find(row->values, typeOf(type), &CustomValue::type) - row->values.begin();
    if (index == std::ssize(row->values)) return false;
    row->names.erase(row->names.begin() + index);
    row->texts.erase(row->texts.begin() + index);
    row->values.erase(row->values.begin() + index);
    return true;
}

std::uint64_t CustomComponents::replicationKey(Slot slot) const {
    const Row* row = rows_.find(slot);
    if (row == nullptr) return 0;
    std::uint64_t key = 0;
    for (const std::string& text : row->texts) key = hashCombine(key, hashBytes(std::as_bytes(std::span(text))));
    return key;
}

void CustomComponents::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    const Row* row = rows_.find(slot);
    for (std::size_t index = 0; row != nullptr && index < row->names.size(); ++index)
        values.push_back({std::string(row->names[index].text()), row->texts[index]});
}

void CustomComponents::listColumns(Columns<Row>& columns) const {
    Archive& archive = columns.archive();
    columns.add("names", &Row::names);
    columns.add("texts", &Row::texts);
    for (Row* row : columns.loaded()) {
        const Row saved = std::exchange(*row, {row->slot});
        archive.require(saved.names.size() == saved.texts.size(), "its components and their names do not pair up");
        for (std::size_t index = 0; index < saved.names.size() && !archive.failed(); ++index) {
            const std::string_view name = saved.names[index].text();
            const detail::CustomType* type = findCustomType(sim_.extensions.components, name);
            const Result<Json> json = Json::parse(saved.texts[index]);
            archive.require(static_cast<bool>(json), "it holds a component that is not JSON");
            if (type == nullptr) {
                archive.reportMissing("it needs a component that is not registered");
                archive.unregistered.emplace(name);
            } else if (const auto value = readCustom(*type, json ? *json : Json(), Severity::warning)) {
                store(*row, *value);
            } else {
                archive.reportMissing("it holds a component that cannot be read: " +
                                      *rejectionFrom(value.diagnostics()));
            }
        }
    }
}

} // namespace wits::inline model
