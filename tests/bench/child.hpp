// A second process for the other end of the sockets, so that its work is not counted as the
// server's, and memory that both can see.
#pragma once

#include <functional>
#include <new>
#include <string>
#include <type_traits>

#include <sys/mman.h>
#include <sys/types.h>

#include "common/assert.hpp"
#include "common/result.hpp"

namespace patina {

// Make it before the child.
template <class T>
  requires std::is_trivially_destructible_v<T>
class SharedMemory {
 public:
  SharedMemory() {
    void* memory =
        mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    PATINA_ASSERT(memory != MAP_FAILED);
    value_ = new (memory) T{};
  }
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory() { munmap(value_, sizeof(T)); }

  T& operator*() const { return *value_; }
  T* operator->() const { return value_; }

 private:
  T* value_;
};

// It ends with this object or this process, whichever goes first. Make it while there is one
// thread.
class Child {
 public:
  // Forks and runs `work`, which prints its error if it returns one.
  Child(std::string name, const std::function<Result<>()>& work);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Fails once the process has ended.
  Result<> check();

 private:
  std::string name_;
  pid_t pid_;  // Not above 0 if there is no process.
};

}  // namespace patina
