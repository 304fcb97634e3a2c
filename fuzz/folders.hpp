// Fuzz inputs for the text readers: a few files that refer to each other.
#pragma once

#include "target.hpp"
#include "wits/scene.hpp"

namespace wits::fuzz {

struct File {
    std::string name;
    std::string contents;
};

/// The first file is the one to read.
using Folder = std::vector<File>;

/// Each file follows a line of `=== ` and its name, so that a finding can be read and edited.
Bytes packed(const Folder& folder);
Folder unpacked(Input input);

/// Returns a file system with only these files, so that no input can name a file on disk.
std::shared_ptr<const GameFiles> storeOf(const Folder& folder);

/// Checks that diagnostics have their documented form.
void expectWellWorded(const Diagnostics& diagnostics);

/// Mutates one file of a folder. JSON is mostly mutated value by value, because a reader stops early at broken syntax.
class FolderMutator {
public:
    /// The dictionary is `words`, with the keys and values of the seeds' JSON and of `more`.
    FolderMutator(const std::vector<Bytes>& seeds, std::vector<std::string> words, const Json& more = {});

    void operator()(Bytes& input, Random& random, const Scramble& scramble) const;

private:
    void learn(const Json& json, std::string_view key);
    [[nodiscard]] Json changed(const Json& json, std::string_view key, Random& random) const;
    [[nodiscard]] Json anyValue(std::string_view key, Random& random) const;
    void addTo(Json& json, std::string_view key, Random& random) const;
    void changeWord(std::string& text, Random& random) const;

    std::vector<std::string> words_;
    /// The dictionary's values, by the key that each was found under.
    std::map<std::string, std::vector<Json>, std::less<>> values_;
};

} // namespace wits::fuzz
