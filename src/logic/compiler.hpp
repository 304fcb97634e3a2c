#pragma once

#include "core/field_pass.hpp"
#include "logic/branch_nodes.hpp"

#include <map>

namespace wits::logic {

/// The result of looking up a behaviour tree or state machine that another one refers to.
struct Asset {
    const TreeOrMachine* source = nullptr;
    std::string file;
    /// The reason why `source` is null. If this is empty too, the node is skipped, since the asset may be defined
    /// later.
    std::string problem;
};

using FindAsset = std::function<Asset(const std::string& name)>;
/// Returns the reason why a leaf with well-formed parameters cannot run, or an empty string if it can.
using LeafValidator = std::function<std::string(std::string_view type, const Json& params)>;

/// Flattens a behaviour tree or state machine, with all its subtrees, into a `Program`. It continues after an error, so
/// that it can report them all.
class Compiler {
public:
    Compiler(const Registry& registry, FindAsset findAsset, Diagnostics& diagnostics, LeafValidator validateLeaf = {})
        : registry_(registry), findAsset_(std::move(findAsset)), validateLeaf_(std::move(validateLeaf)),
          diagnostics_(diagnostics) {}

    /// Returns the compiled behaviour, or null if there was an error. Call it only once.
    Behavior compile(const TreeOrMachine& source, const std::string& name, const std::string& file);

    /// Returns the node types that the source uses and that are not registered.
    [[nodiscard]] const std::vector<std::string>& unknownNodeTypes() const { return unknownTypes_; }

private:
    /// A document that is being compiled. `outer` is the document that includes it as a subtree.
    struct SubtreeScope {
        std::string name;
        std::string file;
        std::map<std::string, std::string> keys;
        const SubtreeScope* outer = nullptr;

        /// Translates a blackboard key through the key mappings of all enclosing documents.
        [[nodiscard]] std::string outerKey(std::string key) const;
        /// Returns a path such as `a -> b -> a` if this document includes itself, and otherwise an empty string.
        [[nodiscard]] std::string cycle() const;
    };
    /// The position in the program at which a node is added.
    struct NodeContext {
        const SubtreeScope* scope;
        std::string path;
        NodeIndex parent = 0;
        Symbol label{};
        std::size_t depth = 0;
    };

    void addSource(const TreeOrMachine& source, const NodeContext& context);
    NodeIndex addNode(const TreeNode& node, const NodeContext& context);
    void addBranch(NodeIndex index, const BranchType& type, const TreeNode& node, const NodeContext& context);
    void addSubtree(NodeIndex index, bool wantsTree, const TreeNode& node, const NodeContext& context);
    void addLeaf(NodeIndex index, const std::shared_ptr<const Leaf>& type, const Json& params, Place place,
                 const NodeContext& context);
    /// Returns the registered name that matches `type` ignoring case, or else `type` itself.
    [[nodiscard]] std::string canonicalTypeName(const std::string& type, bool forState) const;
    std::shared_ptr<const Leaf> findLeaf(const std::string& type, bool forState, Place place,
                                         const NodeContext& context);

    void addMachine(const Machine& machine, const NodeContext& context);
    void addTransitions(const Machine& machine, CompiledMachine& compiled, const NodeContext& context);
    CompiledMachine::State addState(const Machine::State& state, const NodeContext& context);
    std::vector<NodeIndex> addList(const std::vector<TreeNode>& nodes, const NodeContext& context,
                                   std::string_view name);

    /// Both checks return false once any limit has been exceeded.
    bool checkNodeLimits(Place place, const NodeContext& context);
    bool checkCopyLimit(std::size_t bytes, Place place, const NodeContext& context);
    void reportLimit(Place place, const NodeContext& context, std::string_view limit);

    /// Appends a node. Add its descendants next, and then call `endNode`.
    NodeIndex beginNode(const std::string& type, const std::string& id, const NodeContext& context);
    void endNode(NodeIndex index);
    void reserveState(NodeIndex index, std::size_t size, std::size_t alignment);
    void layOutMemory();
    void readParams(const Json& params, Place place, const NodeContext& context,
                    const std::function<void(Fields&)>& describe);
    void error(Place place, const NodeContext& context, std::string_view message);

    const Registry& registry_;
    FindAsset findAsset_;
    LeafValidator validateLeaf_;
    Diagnostics& diagnostics_;
    Program program_;
    std::size_t stateBytes_ = 0;
    /// The total size of subtrees, each of which is compiled again wherever it is used.
    std::size_t copiedBytes_ = 0;
    std::size_t transitionCount_ = 0;
    bool tooLarge_ = false;
    std::vector<std::string> unknownTypes_;
};

} // namespace wits::logic
