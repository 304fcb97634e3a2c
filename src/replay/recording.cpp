#include "replay/recording.hpp"

#include "core/archive_fields.hpp"
#include "core/file_header.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "scene/baked_file.hpp"

#include <algorithm>

namespace wits::replay {

void serialize(Columns<RecordedOp>& columns) {
    columns.add("kind", &RecordedOp::kind, valid::upTo(RecordedOp::Kind::restore));
    columns.add("dt", &RecordedOp::dt, valid::timestamp);
    columns.add("hash", &RecordedOp::hash);
    columns.add("data", &RecordedOp::data);
}

namespace {

constexpr FileFormat tapeFormat{"PLAY", "recording", 1};

/// What may be large goes in columns, and the rest through its field table.
void visitLevel(Archive& archive, Navigation& level) {
    auto rows = std::exchange(level.rows, {});
    auto heights = std::exchange(level.heights, {});
    auto links = std::exchange(level.links, {});
    serializeFields(archive, "settings", level);
    level.rows = std::move(rows);
    level.heights = std::move(heights);
    level.links = std::move(links);
    archive.value("rows", level.rows);
    archive.value("heights", level.heights);
    archive.value("triangles", level.triangles);
    archive.value("links", level.links);
    archive.value("baked", level.baked);
}

void visitTape(Archive& archive, Recording& tape) {
    archive.value("simulation", tape.header.simulation);
    archive.value("name", tape.header.name);
    archive.section("level", [&] { visitLevel(archive, tape.header.level); });
    archive.value("firstStep", tape.firstStep, ValidRange{0, 0x1p62});
    archive.value("start", tape.start);
    archive.value("calls", tape.ops);
}

} // namespace

RecordedOp RecordedOp::of(const TimedCommand& command) {
    Json kept = Json::object();
    // One that is malformed may have no spelling, such as a position that is not a number, and only its problem counts.
    if (const Rejection rejection = rejectionFrom(checkFields(command)); rejection && command.problem.empty()) {
        kept.set("problem", *rejection);
    } else {
        kept.set("command", writeFields(command));
        if (!command.problem.empty()) kept.set("problem", command.problem);
    }
    if (!command.file.empty()) kept.set("file", command.file);
    if (command.line > 0) kept.set("line", command.line);
    const std::string text = kept.dump();
    const auto bytes = std::as_bytes(std::span(text));
    return {.kind = Kind::command, .data = {bytes.begin(), bytes.end()}};
}

TimedCommand RecordedOp::command() const {
    TimedCommand command;
    const Result<Json> kept = Json::parse({reinterpret_cast<const char*>(data.data()), data.size()});
    if (!kept) {
        command.problem = "the recording's copy of it cannot be read";
        return command;
    }
    // What is amiss with it, such as naming nobody, is for the world to reject as it did the first time.
    Diagnostics ignored;
    readStoredFields((*kept)["command"], command, ignored);
    command.problem = (*kept)["problem"].text();
    command.file = (*kept)["file"].text();
    command.line = static_cast<std::uint32_t>((*kept)["line"].integer());
    return command;
}

Bytes writeRecording(Recording tape) {
    Archive archive(Archive::Purpose::save);
    visitTape(archive, tape);
    return wrapFile(tapeFormat, archive.bytes());
}

Result<Recording> readRecording(std::span<const std::byte> file) {
    const auto contents = unwrapFile(tapeFormat, file);
    if (!contents) return contents.diagnostics();
    Archive archive(*contents);
    Recording tape;
    visitTape(archive, tape);
    if (!archive.good()) return makeError("this recording cannot be read: " + archive.problem());
    return tape;
}

} // namespace wits::replay
