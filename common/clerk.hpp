// Does jobs in order on a thread of its own, so that the tick never waits for a disk. Whoever posts
// them bounds their number.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace patina {

class Clerk {
 public:
  enum class Pace : std::uint8_t {
    own_thread,
    by_hand,  // Only in `catch_up`, for a seeded simulation.
  };

  explicit Clerk(Pace pace = Pace::own_thread);
  Clerk(const Clerk&) = delete;
  Clerk& operator=(const Clerk&) = delete;
  // Ends the job in hand, and drops the rest.
  ~Clerk();

  void post(std::function<void()> job);
  // Returns when all that was posted is done.
  void catch_up();
  [[nodiscard]] bool idle() const;

 private:
  struct Desk;

  std::unique_ptr<Desk> desk_;
};

}  // namespace patina
