#pragma once

#include <utility>

namespace wits::inline core {

template <class Signature>
class FunctionRef;

/// A parameter that refers to any callable. It never allocates, and the function that takes it is compiled only once.
template <class Returned, class... Arguments>
class FunctionRef<Returned(Arguments...)> {
public:
    template <class Callable>
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* erased, Arguments... arguments) -> Returned {
              return (*static_cast<const Callable*>(erased))(std::forward<Arguments>(arguments)...);
          }) {}

    Returned operator()(Arguments... arguments) const {
        return call_(callable_, std::forward<Arguments>(arguments)...);
    }

private:
    const void* callable_;
    Returned (*call_)(const void*, Arguments...);
};

} // namespace wits::inline core
