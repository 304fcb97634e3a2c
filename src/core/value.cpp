#include "wits/value.hpp"

#include <atomic>

namespace wits {

/// The immutable, reference-counted storage of a text value.
struct Value::Text {
    std::string characters;
    std::atomic<std::size_t> references{1};
};

Value::Value(std::string_view value) {
    put(Type::text, static_cast<void*>(new Text{std::string(value)}));
}

Value::Text* Value::shared() const {
    void* text = nullptr;
    std::memcpy(static_cast<void*>(&text), bits_.data(), sizeof text);
    return static_cast<Text*>(text);
}

void Value::retain() const {
    shared()->references.fetch_add(1, std::memory_order_relaxed);
}

void Value::release() const {
    if (shared()->references.fetch_sub(1, std::memory_order_acq_rel) == 1) delete shared();
}

std::string_view Value::text() const {
    return is(Type::text) ? shared()->characters : std::string_view();
}

bool Value::operator==(const Value& other) const {
    if (type_ != other.type_) return isNumeric() && other.isNumeric() && number() == other.number();
    switch (type_) {
    case Type::none: return true;
    case Type::boolean: return boolean() == other.boolean();
    case Type::integer: return integer() == other.integer();
    case Type::number: return number() == other.number();
    case Type::text: return bits_ == other.bits_ || text() == other.text();
    case Type::vector: return vector() == other.vector();
    case Type::entity: return entity() == other.entity();
    }
    return false;
}

} // namespace wits
