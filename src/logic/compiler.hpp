#pragma once

#include "core/field_pass.hpp"
#include "logic/branch_nodes.hpp"

#include <map>

namespace wits::logic {

/// A tree or machine that another can name.
struct Asset {
    const TreeOrMachine* source = nullptr;
    std::string file;
    /// Why there is none. If this is empty too, the node is passed over: it may be defined later.
    std::string problem;
};

using FindAsset = std::function<Asset(const std::string& name)>;
/// Says why a leaf with well-formed parameters cannot run, or nothing.
using LeafValidator = std::function<std::string(std::string_view kind, const Json& params)>;

/// Flattens a source and all that it names into a `Program`, carrying on past errors so as to list them all.
class Compiler {
public:
    Compiler(const Registry& registry, FindAsset findAsset, Diagnostics& diagnostics, LeafValidator vetLeaf = {})
        : registry_(registry), findAsset_(std::move(findAsset)), vetLeaf_(std::move(vetLeaf)),
          diagnostics_(diagnostics) {}

    /// Null if there was an error. Call once.
    Behavior compile(const TreeOrMachine& source, const std::string& name, const std::string& file);

    /// The kinds that were named and are not registered.
    [[nodiscard]] const std::vector<std::string>& unknownNodeTypes() const { return unknownKinds_; }

private:
    /// One document being compiled, inside the one that named it.
    struct Inclusion {
        std::string name;
        std::string file;
        std::map<std::string, std::string> keys;
        const Inclusion* outer = nullptr;

        [[nodiscard]] std::string outerKey(std::string key) const;
        /// Such as `a -> b -> a`, if it lies inside itself.
        [[nodiscard]] std::string cycle() const;
    };
    /// Where a node goes.
    struct Site {
        const Inclusion* inclusion;
        std::string path;
        NodeIndex parent = 0;
        Symbol label{};
        std::size_t depth = 0;
    };

    void addSource(const TreeOrMachine& source, const Site& site);
    NodeIndex addNode(const TreeNode& node, const Site& site);
    void addBranch(NodeIndex index, const BranchType& kind, const TreeNode& node, const Site& site);
    void addInclusion(NodeIndex index, bool wantsTree, const TreeNode& node, const Site& site);
    void addLeaf(NodeIndex index, const std::shared_ptr<const Leaf>& kind, const Json& params, Place place,
                 const Site& site);
    /// As it is registered, if it differs only in letter case.
    [[nodiscard]] std::string spellingOf(const std::string& kind, bool forState) const;
    std::shared_ptr<const Leaf> findLeaf(const std::string& kind, bool forState, Place place, const Site& site);

    void addMachine(const Machine& machine, const Site& site);
    void addTransitions(const Machine& machine, CompiledMachine& plan, const Site& site);
    CompiledMachine::State addState(const Machine::State& state, const Site& site);
    std::vector<NodeIndex> addList(const std::vector<TreeNode>& nodes, const Site& site, std::string_view name);

    /// These two answer false from when a limit has been passed.
    bool hasRoomForNode(Place place, const Site& site);
    bool hasRoomForCopy(std::size_t bytes, Place place, const Site& site);
    void refuse(Place place, const Site& site, std::string_view limit);

    NodeIndex open(const std::string& kind, const std::string& id, const Site& site);
    void close(NodeIndex index);
    void reserveState(NodeIndex index, std::size_t size, std::size_t alignment);
    void layOutMemory();
    void readParams(const Json& params, Place place, const Site& site, const std::function<void(Fields&)>& describe);
    void error(Place place, const Site& site, std::string_view message);

    const Registry& registry_;
    FindAsset findAsset_;
    LeafValidator vetLeaf_;
    Diagnostics& diagnostics_;
    Program program_;
    std::size_t stateBytes_ = 0;
    /// Of subtrees, each of which is compiled anew wherever it is named.
    std::size_t copiedBytes_ = 0;
    std::size_t transitions_ = 0;
    bool tooLarge_ = false;
    std::vector<std::string> unknownKinds_;
};

} // namespace wits::logic
