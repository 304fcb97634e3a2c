#pragma once

#include "wits/scene.hpp"
#include "zones/zone.hpp"

namespace wits::zones {

/// A project's scenes and layout, from which its zones are made. Any thread may read the layout and the registry, but
/// only one at a time may call the other functions.
class Project {
public:
    using ZoneResult = Result<std::unique_ptr<Zone>>;

    /// `path` is a project folder, a project file or a scene.
    static Result<std::unique_ptr<Project>> read(const std::string& path, const WorldOptions& options);

    [[nodiscard]] const Layout& layout() const { return *layout_; }
    [[nodiscard]] const Registry& registry() const { return registry_; }
    /// Returns a hash of the scenes' nodes, definitions and timelines.
    [[nodiscard]] std::uint64_t contentHash() const { return contentHash_; }

    /// Returns a zone as its scene begins: with all the scenery, and the characters that start inside it. `lostTenures`
    /// counts the servers that may have run the zone from that state already, and given out ids.
    ZoneResult build(ZoneId id, std::uint64_t tenure, std::uint64_t lostTenures);
    /// Returns a zone from the file of a checkpoint.
    ZoneResult restore(ZoneId id, std::span<const std::byte> file, std::uint64_t tenure, std::uint64_t lostTenures);
    /// Frees the whole scene that `build` has loaded.
    void releaseSource() { source_.reset(); }

private:
    struct SceneFile {
        Scene scene;
        /// An empty world on the scene's level.
        World level;
    };
    /// One whole scene, from which its zones are cut.
    struct Source {
        std::size_t scene = 0;
        World world;
        /// A snapshot of a world with everything but the characters.
        Bytes scenery;
        std::map<ZoneId, std::vector<Slot>> characters;
    };

    Result<> loadSource(std::size_t scene);

    Registry registry_;
    std::uint64_t contentHash_ = 0;
    /// A file that is listed several times is read once.
    std::vector<std::shared_ptr<const SceneFile>> scenes_;
    std::optional<Layout> layout_;
    std::optional<Source> source_;
};

} // namespace wits::zones
