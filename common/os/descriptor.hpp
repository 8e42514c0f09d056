// An open file descriptor, closed with its owner.
#pragma once

#include <string_view>
#include <utility>

#include <unistd.h>

namespace patina {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

// Waits as long as it takes. If it fails, errno says why.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace patina
