// Owns something that a C library made.
#pragma once

#include <memory>

namespace patina {

// Takes the library's function that destroys it.
template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

}  // namespace patina
