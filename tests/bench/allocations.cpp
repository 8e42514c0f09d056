#include "tests/bench/allocations.hpp"

#include <cstdlib>
#include <new>

#include <dlfcn.h>

namespace patina {
namespace {

constinit thread_local std::uint64_t allocation_count = 0;

}  // namespace

std::uint64_t allocations_of_this_thread() { return allocation_count; }

}  // namespace patina

#ifdef PATINA_SANITIZED

const bool patina::allocations_are_counted = false;

#else

const bool patina::allocations_are_counted = true;

namespace {

// A program's own definitions come before those of every library. These count, and pass the call on
// to the definition that they hide, which is jemalloc's. Freeing goes there directly.
template <auto& Hiding, class... Arguments>
void* count_and_pass_on(const char* name, Arguments... arguments) {
  static const auto hidden = reinterpret_cast<void* (*)(Arguments...)>(dlsym(RTLD_NEXT, name));
  ++patina::allocation_count;
  return hidden(arguments...);
}

void* or_throw(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

extern "C" {

void* malloc(std::size_t size) noexcept { return count_and_pass_on<malloc>("malloc", size); }

void* calloc(std::size_t nmemb, std::size_t size) noexcept {
  return count_and_pass_on<calloc>("calloc", nmemb, size);
}

void* realloc(void* ptr, std::size_t size) noexcept {
  return count_and_pass_on<realloc>("realloc", ptr, size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return count_and_pass_on<aligned_alloc>("aligned_alloc", alignment, size);
}
}

// jemalloc's own versions of these do not call `malloc`.
void* operator new(std::size_t size) { return or_throw(malloc(size)); }
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return malloc(size); }

void* operator new(std::size_t size, std::align_val_t alignment) {
  return or_throw(aligned_alloc(static_cast<std::size_t>(alignment), size));
}

#endif
