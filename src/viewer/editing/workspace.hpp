#pragma once

#include "wits/scene.hpp"

#include <map>

namespace wits::viewer {

/// The JSON files that the editor has open, with their unsaved changes and an undo history. A path is relative to the
/// project's folder, and nothing outside that folder is read or written.
class Workspace {
public:
    /// Without a folder there are no files, only the documents that `seed` and `write` add.
    Workspace(std::optional<std::string> folder, std::shared_ptr<const GameFiles> gameFiles);

    /// Returns whether the file is open, or can be opened.
    bool has(const std::string& path);
    /// Returns a file's present text, or null if `has` is false.
    const std::string* textOf(const std::string& path);
    Result<Json> read(const std::string& path);
    /// Returns the file as it was last saved, or JSON null if it is new.
    Json readSaved(const std::string& path);
    /// Opens a document that has no file in the project. Saving it downloads it.
    void seed(const std::string& path, const Json& json);

    /// Changes or creates a file. The changes up to the next `commit` are undone together.
    Result<> write(const std::string& path, const Json& json);
    void commit();
    /// Takes back the changes since the last `commit`.
    void rollBack();
    /// These return the files that they have changed, which are none if there is nothing to undo or redo.
    std::vector<std::string> undo();
    std::vector<std::string> redo();
    [[nodiscard]] bool canUndo() const { return !done_.empty(); }
    [[nodiscard]] bool canRedo() const { return !undone_.empty(); }

    /// Takes in the open files that have changed on disk, and merges them with any unsaved changes. With `settled`, a
    /// file counts only once two calls have found it the same. Returns whether any had changed.
    bool takeSavedFiles(bool settled);
    /// Ends a conflict, in favour of the unsaved values or of those on disk.
    void resolve(const std::string& path, bool keepMine);
    /// Writes the changed files, or none if one is in conflict. Returns the `file` and `bytes` of each that the page
    /// must download instead.
    Result<Json> save(bool downloadsAll);

    [[nodiscard]] bool isChanged(const std::string& path) const;
    [[nodiscard]] std::vector<std::string> changedFiles() const;
    /// Returns the `file` and the `values` of each file in which a value has changed both here and on disk.
    [[nodiscard]] Json conflicts() const;
    /// Returns the argument for `scene::UnsavedFiles`.
    [[nodiscard]] std::map<std::string, std::string> unsavedFiles() const;
    /// Returns the paths of the project's JSON files and of the open documents.
    [[nodiscard]] std::vector<std::string> list() const;

    [[nodiscard]] bool hasFolder() const { return folder_.has_value(); }
    /// These convert between the paths of this class and those that the scene loader uses.
    [[nodiscard]] std::string fullPath(const std::string& path) const;
    [[nodiscard]] std::string relativePath(const std::string& full) const;

private:
    /// A file's text in UTF-8. It is absent if there is no such file.
    using Text = std::optional<std::string>;
    struct File {
        Text text;
        Text saved;
        /// The bytes on disk when they were last read or written.
        Text bytes;
        std::uint64_t stamp = 0;
        std::uint64_t seenStamp = 0;
        bool isInProject = true;
        /// While the file is in conflict: what was on disk before, and the paths of the values in question.
        Text beforeConflict;
        std::vector<std::string> conflicts;

        [[nodiscard]] bool isChanged() const { return text && text != saved; }
    };
    /// The texts that some files had before a change.
    using Change = std::map<std::string, Text>;

    [[nodiscard]] bool isInProject(const std::string& path) const;
    File& open(const std::string& path);
    /// Reads the file's `bytes` and `saved` again. Returns whether they have changed.
    bool reread(const std::string& path, File& file) const;
    void mergeWithDisk(const std::string& path, File& file, const Text& base);
    /// Exchanges the texts of the last change of `from` with the present ones, and moves it to `to`.
    std::vector<std::string> swapLast(std::vector<Change>& from, std::vector<Change>& to);
    /// Applies a change on disk, from `base` to `saved`, to the versions of a file in the undo history.
    void rebaseHistory(const std::string& path, const Text& base, const Text& saved);
    [[nodiscard]] Result<> checkWritable(const std::string& path) const;

    std::optional<std::string> folder_;
    std::shared_ptr<const GameFiles> gameFiles_;
    std::map<std::string, File> files_;
    Change uncommitted_;
    std::vector<Change> done_;
    std::vector<Change> undone_;
};

} // namespace wits::viewer
