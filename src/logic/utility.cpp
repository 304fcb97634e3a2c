// Ticking the utility node, which runs the child with the highest score.
#include "logic/interpreter.hpp"

namespace wits::logic {

using Input = Consideration::Input;

void describe(Fields& f, Input& input) {
    describeChoice(f, input,
                   {"constant", "key", "sinceKey", "sinceRun", "need", "distance", "health", "allies", "enemies",
                    "sinceDamage", "sinceNoise", "time"});
}

void describe(Fields& f, Consideration& each) {
    std::optional<Input> input = f.input() == nullptr ? std::optional(each.input) : std::nullopt;
    f.add("input", input, "What to measure; by default what `key`, `need` or `target` gives, or else the constant 1");
    f.add("key", each.key, "For `key` and `sinceKey`: the blackboard key", naming(Names::key));
    f.add("need", each.need, "For `need`: the name of one of the preset's needs");
    f.add("target", each.target, "For `distance`: the target to measure to");
    f.add("radius", each.radius, "For `allies` and `enemies`: the distance within which to count",
          between(0, 32'768, "m"));
    f.add("curve", each.curve, "The response to the input, as pairs of `[input, output]`; by default the input itself");
    f.add("weight", each.weight, "Multiplies the response", between(-1e6, 1e6));
    if (f.input() == nullptr || f.failed()) return;
    const Input implied = each.need ? Input::need : (each.target ? Input::distance : Input::constant);
    each.input = input.value_or(each.key ? Input::key : implied);
    f.require(static_cast<bool>(each.key) == (each.input == Input::key || each.input == Input::sinceKey), "key",
              R"(must be given for the inputs "key" and "sinceKey", and for no other)");
    f.require(static_cast<bool>(each.need) == (each.input == Input::need), "need",
              R"(must be given for the input "need", and for no other)");
    f.require(each.target.has_value() == (each.input == Input::distance), "target",
              R"(must be given for the input "distance", and for no other)");
}

float Interpreter::measure(const Consideration& consideration, const OptionState& option) {
    switch (consideration.input) {
    case Input::constant: return 1;
    case Input::key: {
        const Value* value = tick_.blackboard.find(consideration.key);
        if (value == nullptr) return 0;
        return value->isNumeric() ? static_cast<float>(std::clamp(value->number(), -1e30, 1e30))
                                  : (isFalse(*value) ? 0.F : 1.F);
    }
    case Input::sinceKey: {
        const std::optional<Duration> age = tick_.blackboard.age(consideration.key);
        return age ? static_cast<float>(age->inSeconds()) : Consideration::absent;
    }
    case Input::sinceRun:
        return static_cast<float>(std::fmin(std::fmax(tick_.now().inSeconds() - option.ranAt, 0), 1e9));
    default: return tick_.mind != nullptr ? program_.world->measure(tick_, consideration) : 0;
    }
}

Status Interpreter::runConsidered(NodeIndex index, const Choice& choice) {
    auto& chosen = stateOf<std::uint32_t>(index);
    const std::span options(reinterpret_cast<OptionState*>(memory_ + nodes_[index].state + optionsOffset),
                            choice.considerations.size());
    for (std::size_t position = 0; position < options.size(); ++position) {
        OptionState& option = options[position];
        option = {.ranAt = option.ranAt};
        for (const Consideration& each : choice.considerations[position])
            option.score += each.weight * each.curve.at(measure(each, option));
    }
    const auto rankOf = [&](const OptionState& option) {
        const bool isChosen = static_cast<std::uint32_t>(&option - options.data()) + 1 == chosen;
        return std::tuple(option.failed == 0, option.score + (isChosen ? choice.margin : 0), isChosen);
    };
    const NodeIndex running = runningChild(index);
    for (std::size_t tries = 0; tries < options.size(); ++tries) {
        const auto best = std::ranges::max_element(options, {}, rankOf);
        const auto position = static_cast<std::uint32_t>(best - options.begin());
        if (const Status status = runInsteadOf(running, childAt(index, position)); status != Status::failure) {
            chosen = position + 1;
            best->ranAt = tick_.now().inSeconds();
            return status;
        }
        best->failed = 1;
    }
    chosen = 0;
    return Status::failure;
}

Status Interpreter::runInsteadOf(NodeIndex running, NodeIndex child) {
    if (running == noNode || running == child) return run(child);
    const Preemption preemption{running, nodes_[running].end, preemptions_};
    preemptions_ = &preemption;
    const Status status = run(child);
    preemptions_ = preemption.outer;
    if (status != Status::failure) abort(running);
    return status;
}

Status Interpreter::runUtility(NodeIndex index) {
    const Choice& choice = program_.choices[static_cast<std::size_t>(nodes_[index].operand)];
    if (!choice.considerations.empty()) return runConsidered(index, choice);
    const auto score = [&](std::size_t position) {
        const Value* value = tick_.blackboard.find(choice.scores[position]);
        return value != nullptr ? value->number() : 0;
    };
    std::size_t best = 0;
    for (std::size_t position = 1; position < choice.scores.size(); ++position) {
        if (score(position) > score(best)) best = position;
    }
    auto& chosen = stateOf<std::uint32_t>(index); // The child's position plus 1, or 0 before the first choice.
    const bool keepsChoice =
        chosen > 0 && chosen <= choice.scores.size() && score(best) <= score(chosen - 1) + choice.margin;
    if (!keepsChoice) {
        abortChildren(index);
        chosen = static_cast<std::uint32_t>(best + 1);
    }
    return run(childAt(index, chosen - 1));
}

} // namespace wits::logic
