#pragma once

#include "core/field_pass.hpp"
#include "logic/basic_nodes.hpp"
#include "logic/branch_nodes.hpp"

#include <deque>
#include <map>
#include <set>

namespace wits::logic {

/// The result of looking up a behaviour tree or state machine that another one refers to.
struct Asset {
    const TreeOrMachine* source = nullptr;
    std::string file;
    /// The reason why `source` is null. If this is empty too, the node is skipped, since the asset may be defined
    /// later.
    std::string problem;
    /// Set instead of `source` for a document that a node takes as a parameter, such as a position query.
    const Json* data = nullptr;
};

using FindAsset = std::function<Asset(const std::string& name)>;
/// Returns the reason why a leaf with well-formed parameters cannot run, or an empty string if it can.
using LeafValidator = std::function<std::string(std::string_view type, const Json& params)>;

/// Flattens a behaviour tree or state machine, with all its subtrees, into a `Program`. It continues after an error, so
/// that it can report them all.
class Compiler {
public:
    Compiler(const Registry& registry, FindAsset findAsset, Diagnostics& diagnostics, LeafValidator validateLeaf = {},
             const WorldAccess* world = nullptr)
        : registry_(registry), findAsset_(std::move(findAsset)), validateLeaf_(std::move(validateLeaf)),
          diagnostics_(diagnostics) {
        program_.world = world;
    }

    /// Returns the compiled behaviour, or null if there was an error. Call it only once.
    Behavior compile(const TreeOrMachine& source, const std::string& name, const std::string& file);

    /// Returns the node types that the source uses and that are not registered.
    [[nodiscard]] const std::vector<std::string>& unknownNodeTypes() const { return unknownTypes_; }

private:
    /// The `replace` map of a behaviour tree, and the ids that its base has turned out to have.
    struct Replacements {
        const Tree& tree;
        std::set<std::string_view> baseIds{};
    };
    /// A document that is being compiled. `outer` is the document that includes it as a subtree or as its base.
    struct SubtreeScope {
        std::string name;
        std::string file;
        std::map<std::string, std::string> keys;
        const SubtreeScope* outer = nullptr;
        /// Set while the base of a behaviour tree with replacements is being compiled.
        Replacements* replacements = nullptr;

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

    /// A state machine and its bases, starting with the most derived.
    struct Layer {
        const Machine* machine;
        const SubtreeScope* scope;
    };
    using Layers = std::span<const Layer>;
    /// The definitions of one state in those layers, in the same order.
    using StateLayers = std::vector<std::pair<const Machine::State*, const SubtreeScope*>>;

    void addSource(const TreeOrMachine& source, const NodeContext& context);
    /// Returns false if a limit has been exceeded.
    bool addInitialValues(const FirstValues& values, const NodeContext& context);
    /// Looks up the document that `inner.name` names, and sets `inner.file`. Returns null, and reports why, if it is
    /// missing or includes itself. `cycleOf` says what the cycle would consist of.
    const TreeOrMachine* findDocument(SubtreeScope& inner, std::string_view cycleOf, Place place,
                                      const NodeContext& context);

    // Inheritance: inheritance.cpp
    template <class Document>
    const Document* findBase(const Document& derived, SubtreeScope& inner, const NodeContext& context);
    void addDerivedTree(const Tree& tree, const NodeContext& context);
    /// Adds the node that a derived tree puts in the place of `node`, and returns its index, if there is such a node.
    std::optional<NodeIndex> addReplacement(const TreeNode& node, const NodeContext& context);
    void addDerivedMachine(const Machine& machine, const NodeContext& context);
    /// Reports the initial states and transitions that name a state that none of the layers has.
    void checkStateNames(Layers layers, const CompiledMachine& compiled);

    NodeIndex addNode(const TreeNode& node, const NodeContext& context);
    void addBranch(NodeIndex index, const BranchType& type, const TreeNode& node, const NodeContext& context);
    /// Adds the tree of each action as a child.
    void addPlan(NodeIndex index, PlanParams params, Place place, const NodeContext& context);
    void addSubtree(NodeIndex index, bool wantsTree, const TreeNode& node, const NodeContext& context);
    void addLeaf(NodeIndex index, const std::shared_ptr<const Leaf>& type, const Json& params, Place place,
                 const NodeContext& context);
    /// Returns the registered name that matches `type` ignoring case, or else `type` itself.
    [[nodiscard]] std::string canonicalTypeName(const std::string& type, bool forState) const;
    std::shared_ptr<const Leaf> findLeaf(const std::string& type, bool forState, Place place,
                                         const NodeContext& context);

    void addMachine(Layers layers, const NodeContext& context);
    void addTransitions(const Machine& machine, CompiledMachine& compiled, const NodeContext& context);
    CompiledMachine::State addState(const StateLayers& layers, const NodeContext& context);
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
    /// Reads a document that a parameter names.
    void readDocument(Fields& fields, const std::string& name, void* value, FieldPass::Describe table);
    void error(Place place, const NodeContext& context, std::string_view message);

    const Registry basicTypes_ = basicNodeTypes();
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
    /// Whether a document was missing, so that some ids of a base have not been seen.
    bool skippedNodes_ = false;
    std::vector<std::string> unknownTypes_;
};

} // namespace wits::logic
