#include "replay/recording.hpp"

#include "core/archive_fields.hpp"
#include "core/file_header.hpp"
#include "core/text.hpp"
#include "model/command_call.hpp"
#include "model/field_tables.hpp"
#include "scene/baked_file.hpp"

#include <algorithm>

namespace wits {

void serialize(Columns<ThinWall>& columns) {
    columns.add("from", &ThinWall::from);
    columns.add("to", &ThinWall::to);
}

} // namespace wits

namespace wits::replay {

void serialize(Columns<RecordedOp>& columns) {
    columns.add("kind", &RecordedOp::kind, valid::upTo(RecordedOp::Kind::restore));
    columns.add("dt", &RecordedOp::dt, valid::timestamp);
    columns.add("hash", &RecordedOp::hash);
    columns.add("data", &RecordedOp::data);
}

namespace {

constexpr FileFormat recordingFormat{"PLAY", "recording", 2};

/// Stores a level's large arrays as binary columns, and its other fields through its field table.
void serializeLevel(Archive& archive, Navigation& level) {
    auto rows = std::exchange(level.rows, {});
    auto walls = std::exchange(level.walls, {});
    const auto autoLinks = std::exchange(level.autoLinks, {});
    auto heights = std::exchange(level.heights, {});
    auto links = std::exchange(level.links, {});
    serializeFields(archive, "settings", level);
    level.rows = std::move(rows);
    level.walls = std::move(walls);
    level.autoLinks = autoLinks;
    level.heights = std::move(heights);
    level.links = std::move(links);
    archive.value("rows", level.rows);
    archive.value("heights", level.heights);
    archive.value("triangles", level.triangles);
    archive.value("triangleAreas", level.triangleAreas);
    archive.value("links", level.links);
    archive.value("baked", level.baked);
    archive.value("walls", level.walls);
    std::vector<float> limits;
    if (autoLinks) limits = {autoLinks->maxDrop, autoLinks->maxJump};
    archive.value("autoLinks", limits);
    if (limits.size() == 2) level.autoLinks = AutoLinks{limits[0], limits[1]};
}

void serializeRecording(Archive& archive, Recording& recording) {
    archive.value("simulation", recording.header.simulation);
    archive.value("name", recording.header.name);
    archive.section("level", [&] { serializeLevel(archive, recording.header.level); });
    archive.value("firstStep", recording.firstStep, ValidRange{0, 0x1p62});
    archive.value("start", recording.start);
    archive.value("calls", recording.ops);
    archive.value("bookmarkStep", recording.header.bookmark.step);
    archive.value("bookmarkEntity", recording.header.bookmark.entity);
    archive.value("bookmarkNote", recording.header.bookmark.note);
    if (!recordsSnapshots || (!archive.loading() && recording.track.empty())) return;
    archive.value("gameCode", recording.header.gameCode);
    archive.value("shared", recording.header.shared);
    archive.section("track", [&] { recording.track.serialize(archive); });
    archive.require(!recording.header.shared || !recording.track.empty(), "it has no snapshots");
}

} // namespace

RecordedOp RecordedOp::of(const TimedCommand& command) {
    Json json = Json::object();
    // A malformed command may not be serializable, as when a position is NaN. Only its error message is needed.
    if (const Rejection rejection = rejectionFrom(checkFields(command)); rejection && command.problem.empty()) {
        json.set("problem", *rejection);
    } else {
        json.set("command", writeFields(command));
        if (!command.problem.empty()) json.set("problem", command.problem);
    }
    if (!command.file.empty()) json.set("file", command.file);
    if (command.line > 0) json.set("line", command.line);
    const std::string text = json.dump();
    const auto bytes = std::as_bytes(std::span(text));
    return {.kind = Kind::command, .data = {bytes.begin(), bytes.end()}};
}

TimedCommand RecordedOp::command() const {
    TimedCommand command;
    const Result<Json> json = Json::parse({reinterpret_cast<const char*>(data.data()), data.size()});
    if (!json) {
        command.problem = "the recording's copy of it cannot be read";
        return command;
    }
    // Errors such as a missing entity name are left for the world to reject, as it did when recording.
    Diagnostics ignored;
    readStoredFields((*json)["command"], command, ignored);
    command.problem = (*json)["problem"].text();
    command.file = (*json)["file"].text();
    command.line = static_cast<std::uint32_t>((*json)["line"].integer());
    return command;
}

Bytes writeRecording(Recording recording) {
    Archive archive(Archive::Purpose::save);
    serializeRecording(archive, recording);
    return wrapFile(recordingFormat, archive.bytes());
}

Result<Recording> readRecording(std::span<const std::byte> file) {
    const auto contents = unwrapFile(recordingFormat, file);
    if (!contents) return contents.diagnostics();
    Archive archive(*contents);
    Recording recording;
    serializeRecording(archive, recording);
    if (!archive.good()) return makeError("this recording cannot be read: " + archive.problem());
    return recording;
}

} // namespace wits::replay
