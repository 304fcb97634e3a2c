// The field tables of a preset's barks. A line is a string, or an object if it has an id or a reply.
#include "model/field_tables.hpp"

namespace wits::inline model {
namespace {

/// Reads or writes a line as a string, and returns false if it is an object.
bool describeAsText(Fields& f, SpeechLine& line, bool hasMore) {
    if (f.input() != nullptr ? !f.input()->is(Json::Type::text) : hasMore) return false;
    describe(f, line.text);
    return true;
}

void addLineKeys(Fields& f, SpeechLine& line) {
    f.need("text", line.text, "The text to say");
    f.add("id", line.id, "The `lineId` of the `said` event, for voice and translation");
}

} // namespace

void describe(Fields& f, SpeechLine& line) {
    if (!describeAsText(f, line, static_cast<bool>(line.id))) addLineKeys(f, line);
}

void describe(Fields& f, BarkLine& bark) {
    if (describeAsText(f, bark.line, bark.line.id || bark.reply)) return;
    addLineKeys(f, bark.line);
    f.add("reply", bark.reply, "The line with which the nearest ally in earshot answers");
}

} // namespace wits::inline model
