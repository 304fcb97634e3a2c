// Inputs that are a few files which name each other, for the readers of text.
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

/// A store that holds these files alone, so that no input can name one on the disk.
std::shared_ptr<const GameFiles> storeOf(const Folder& folder);

/// Holds diagnostics to what is promised of them.
void expectWellWorded(const Diagnostics& diagnostics);

/// Changes one file of a folder. JSON is mostly changed value by value, since a reader soon gives up on broken syntax.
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
    /// By the key that each stood under.
    std::map<std::string, std::vector<Json>, std::less<>> values_;
};

} // namespace wits::fuzz
