#include "viewer/editing/workspace.hpp"

#include "core/base64.hpp"
#include "core/encoding.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/native_path.hpp"
#include "viewer/editing/json_merge.hpp"
#include "viewer/editing/json_text.hpp"
#include "viewer/editing/json_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace wits::viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxUndoSteps = 200;

/// Returns whether a relative path leads down, and through nothing hidden.
bool leadsDown(const fs::path& relative) {
    return !relative.empty() && !relative.has_root_path() &&
           std::ranges::none_of(relative, [](const fs::path& part) { return scene::toUtf8(part).starts_with('.'); });
}

struct MergedText {
    std::string text;
    std::vector<std::string> conflicts;
};

/// Merges the texts of a file, with the comments and layout of `theirs`. Returns nothing unless all are JSON.
std::optional<MergedText> mergeTexts(const std::optional<std::string>& base, const std::optional<std::string>& mine,
                                     const std::optional<std::string>& theirs, Side winner = Side::mine) {
    if (!mine || !theirs) return std::nullopt;
    const Result<Json> common = Json::parse(base.value_or("{}"));
    const Result<Json> myValue = Json::parse(*mine);
    const Result<Json> theirValue = Json::parse(*theirs);
    if (!common || !myValue || !theirValue) return std::nullopt;
    Merged merged = mergeChanges(*common, *myValue, *theirValue, winner);
    return MergedText{rewriteJson(*theirs, *theirValue, merged.value), std::move(merged.conflicts)};
}

} // namespace

Workspace::Workspace(std::optional<std::string> folder, std::shared_ptr<const GameFiles> gameFiles)
    : folder_(std::move(folder)), gameFiles_(std::move(gameFiles)) {}

std::string Workspace::fullPath(const std::string& path) const {
    return scene::joinPath(folder_.value_or(""), path);
}

std::string Workspace::relativePath(const std::string& full) const {
    if (!folder_ || full.empty()) return full;
    const auto absolute = [](const std::string& path) { return scene::toNativePath(scene::absolutePath(path)); };
    return scene::toUtf8(absolute(full).lexically_relative(absolute(fullPath("."))));
}

bool Workspace::isInProject(const std::string& path) const {
    if (!folder_ || !scene::hasSuffix(path, ".json") || validUtf8Length(path) < path.size() ||
        printable(path) != path || path.find_first_of("\\:") != std::string::npos ||
        !leadsDown(scene::toNativePath(path)))
        return false;
    if (gameFiles_) return true;
    // A symbolic link may lead out of the project.
    std::error_code error;
    const auto real = [&](const std::string& each) {
        return fs::weakly_canonical(scene::toNativePath(scene::absolutePath(fullPath(each))), error);
    };
    return leadsDown(real(path).lexically_relative(real("."))) && !error;
}

bool Workspace::reread(const std::string& path, File& file) const {
    const scene::ScopedFileSystem fileSystem(gameFiles_);
    file.stamp = file.seenStamp = scene::modificationStamp(fullPath(path));
    const Result<std::string> bytes = scene::readFile(fullPath(path));
    const Text now = bytes ? Text(*bytes) : std::nullopt;
    if (std::exchange(file.bytes, now) == now) return false;
    const Result<std::string> text = bytes ? decodeText(*bytes, path) : bytes;
    file.saved = text ? Text(*text) : now;
    return true;
}

Workspace::File& Workspace::open(const std::string& path) {
    const auto [entry, isNew] = files_.try_emplace(path);
    File& file = entry->second;
    if (!isNew) return file;
    file.isInProject = isInProject(path);
    if (file.isInProject) reread(path, file);
    file.text = file.saved;
    return file;
}

bool Workspace::has(const std::string& path) {
    return textOf(path) != nullptr;
}

const std::string* Workspace::textOf(const std::string& path) {
    if (!files_.contains(path) && !isInProject(path)) return nullptr;
    const Text& text = open(path).text;
    return text ? &*text : nullptr;
}

Result<Json> Workspace::read(const std::string& path) {
    const std::string* text = textOf(path);
    return text != nullptr ? Json::parse(*text, path) : makeError("the project has no file " + inQuotes(path));
}

Json Workspace::readSaved(const std::string& path) {
    const Result<Json> json = Json::parse(open(path).saved.value_or("null"));
    return json ? *json : Json();
}

void Workspace::seed(const std::string& path, const Json& json) {
    files_[path] = {.text = formatJson(json), .saved = formatJson(json), .isInProject = false};
}

Result<> Workspace::write(const std::string& path, const Json& json) {
    if (folder_ && !files_.contains(path) && !isInProject(path))
        return makeError(inQuotes(path) + " is not the name of a JSON file inside the project's folder");
    File& file = open(path);
    const Result<Json> old = Json::parse(file.text.value_or("{}"), path);
    if (!old) return old.diagnostics();
    std::string text = file.text ? rewriteJson(*file.text, *old, json) : formatJson(json);
    if (const Result<Json> written = Json::parse(text, path); !written) return written.diagnostics();
    // A change that is taken back by hand restores the file to the byte.
    if (file.saved && text != file.saved && sameValue(readSaved(path), json)) text = *file.saved;
    if (text != file.text) uncommitted_.try_emplace(path, std::exchange(file.text, std::move(text)));
    return Done{};
}

void Workspace::commit() {
    if (uncommitted_.empty()) return;
    done_.push_back(std::exchange(uncommitted_, {}));
    if (done_.size() > maxUndoSteps) done_.erase(done_.begin());
    undone_.clear();
}

void Workspace::rollBack() {
    for (auto& [path, text] : std::exchange(uncommitted_, {})) files_[path].text = std::move(text);
}

std::vector<std::string> Workspace::swapLast(std::vector<Change>& from, std::vector<Change>& to) {
    if (from.empty()) return {};
    to.push_back(std::move(from.back()));
    from.pop_back();
    std::vector<std::string> paths;
    for (auto& [path, text] : to.back()) {
        std::swap(files_[path].text, text);
        paths.push_back(path);
    }
    return paths;
}

std::vector<std::string> Workspace::undo() {
    return swapLast(done_, undone_);
}

std::vector<std::string> Workspace::redo() {
    return swapLast(undone_, done_);
}

void Workspace::rebaseHistory(const std::string& path, const Text& base, const Text& saved) {
    for (std::vector<Change>* changes : {&done_, &undone_}) {
        // A step that cannot be rebased would undo what was done on disk, so the history ends before it.
        const auto last = std::find_if(changes->rbegin(), changes->rend(), [&](Change& each) {
            if (!each.contains(path)) return false;
            const std::optional<MergedText> merged = mergeTexts(base, each[path], saved, Side::theirs);
            if (merged) each[path] = merged->text;
            return !merged;
        });
        changes->erase(changes->begin(), last.base());
    }
}

void Workspace::mergeWithDisk(const std::string& path, File& file, const Text& base) {
    rebaseHistory(path, base, file.saved);
    if (file.conflicts.empty() && (file.text == base || !file.text)) {
        file.text = file.saved;
        return;
    }
    if (file.conflicts.empty()) file.beforeConflict = base;
    if (const std::optional<MergedText> merged = mergeTexts(base, file.text, file.saved)) file.text = merged->text;
    const std::optional<MergedText> merged = mergeTexts(file.beforeConflict, file.text, file.saved);
    file.conflicts = merged ? merged->conflicts : std::vector<std::string>{"the whole file"};
    if (merged && file.conflicts.empty()) file.text = merged->text;
    if (file.text == file.saved) file.conflicts.clear();
}

bool Workspace::takeSavedFiles(bool settled) {
    const scene::ScopedFileSystem fileSystem(gameFiles_);
    bool anyChanged = false;
    for (auto& [path, file] : files_) {
        if (!file.isInProject) continue;
        // A file that is missing may be in the middle of being saved by a rename.
        const std::uint64_t stamp = scene::modificationStamp(fullPath(path));
        if (settled && (std::exchange(file.seenStamp, stamp) != stamp || stamp == file.stamp || stamp == 0)) continue;
        const Text base = file.saved;
        if (!reread(path, file)) continue;
        mergeWithDisk(path, file, base);
        anyChanged = true;
    }
    return anyChanged;
}

void Workspace::resolve(const std::string& path, bool keepMine) {
    const auto found = files_.find(path);
    if (found == files_.end() || std::exchange(found->second.conflicts, {}).empty()) return;
    File& file = found->second;
    const std::optional<MergedText> merged =
        mergeTexts(file.beforeConflict, file.text, file.saved, keepMine ? Side::mine : Side::theirs);
    const Text whole = keepMine ? file.text : file.saved;
    if (const Text text = merged ? Text(merged->text) : whole; text != file.text)
        uncommitted_.try_emplace(path, std::exchange(file.text, text));
}

Result<> Workspace::checkWritable(const std::string& path) const {
    const std::string full = fullPath(path);
    if (!isInProject(path) || scene::isSymlink(full + ".part"))
        return makeError(fmt::format("{} was not saved, because a link leads it out of the project's folder", path));
    std::error_code error;
    const fs::file_status status = fs::status(scene::toNativePath(full), error);
    if (fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none)
        return makeError(fmt::format("nothing was saved, because {} is read-only", path));
    const Result<> made = scene::makeFolders(scene::folderOf(full));
    return made ? scene::checkWritable(full) : made;
}

Result<Json> Workspace::save(bool downloadsAll) {
    takeSavedFiles(false);
    const auto isWritten = [&](const std::string& path) { return files_[path].isInProject && !gameFiles_; };
    const std::vector<std::string> changed = changedFiles();
    for (const std::string& path : changed) {
        if (!files_[path].conflicts.empty())
            return makeError(fmt::format("nothing was saved, because {} has also changed on disk", path));
        if (const Result<> writable = isWritten(path) ? checkWritable(path) : Done{}; !writable)
            return writable.diagnostics();
    }
    Json downloads = Json::array();
    for (const std::string& path : changed) {
        File& file = files_[path];
        const std::string bytes = encodeLike(file.bytes.value_or(""), file.text.value_or(""));
        if (downloadsAll || !isWritten(path))
            downloads.push(Json::object({{"file", path}, {"bytes", toBase64(bytes)}}));
        if (!isWritten(path)) {
            file.saved = file.text;
            file.isInProject = false; // From now on this is the only up-to-date copy.
            continue;
        }
        if (const Result<> written = scene::writeFile(fullPath(path), bytes); !written) return written.diagnostics();
        file.saved = file.text;
        file.bytes = bytes;
    }
    return downloads;
}

bool Workspace::isChanged(const std::string& path) const {
    return files_.contains(path) && files_.at(path).isChanged();
}

std::vector<std::string> Workspace::changedFiles() const {
    std::vector<std::string> paths;
    for (const auto& [path, file] : files_) {
        if (file.isChanged()) paths.push_back(path);
    }
    return paths;
}

Json Workspace::conflicts() const {
    Json list = Json::array();
    for (const auto& [path, file] : files_) {
        if (!file.isChanged() || file.conflicts.empty()) continue;
        Json values = Json::array();
        for (const std::string& each : file.conflicts) values.push(each);
        list.push(Json::object({{"file", path}, {"values", values}}));
    }
    return list;
}

std::map<std::string, std::string> Workspace::unsavedFiles() const {
    std::map<std::string, std::string> contents;
    for (const auto& [path, file] : files_) {
        if (file.text && (file.isChanged() || !file.isInProject))
            contents[scene::absolutePath(fullPath(path))] = *file.text;
    }
    return contents;
}

std::vector<std::string> Workspace::list() const {
    const scene::ScopedFileSystem fileSystem(gameFiles_);
    std::set<std::string> paths;
    for (const std::string& full : folder_ ? scene::filesUnder(fullPath(".")) : std::vector<std::string>()) {
        if (scene::hasSuffix(full, ".json") && isInProject(relativePath(full))) paths.insert(relativePath(full));
    }
    for (const auto& [path, file] : files_) {
        if (file.text) paths.insert(path);
    }
    return {paths.begin(), paths.end()};
}

} // namespace wits::viewer
