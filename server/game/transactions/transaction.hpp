// Any number of changes to items that happen together or not at all: first the vetoes, then the
// commit, then the events.
//
//   transact(world, [&](Transaction& purchase) -> Result<> {
//     PATINA_TRY(take(purchase, buyer, coin, 30));
//     return give(purchase, buyer, sword, 1);
//   }, "the shop");
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "server/game/items/moves.hpp"

namespace patina {

class Setup;

// Each operation shows in the world at once, so the next can depend on it. One that fails has
// changed nothing, and the transaction may go on.
class Transaction {
 public:
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  [[nodiscard]] const World& world() const { return world_; }

  Result<> move(const Move& move);
  // The same without the limits of weight, for a move that leaves every load as it began.
  Result<> rearrange(const Move& move);
  // Puts it at its holder's feet, such as to make room until it is moved on.
  Result<> set_down(EntityId item);

  // One stack, on the ground.
  Result<EntityId> create(TypeId type, int quantity, const Ground& ground);
  // So many of a stack, or all that are left. What the last one held is dropped.
  Result<> destroy(EntityId item, int count);
  // Takes some, but not all, off a stack. They lie at its holder's feet until they are moved.
  Result<EntityId> split(EntityId stack, int count);
  // Moves up to `most`, and as many as there is room for. Gives how many.
  Result<int> merge(EntityId from, EntityId into, int most);
  // Makes or destroys the difference, whatever that weighs.
  Result<> set_quantity(EntityId item, int quantity);

  // Those that it has made or split off so far. The commit despawns any that is used up.
  [[nodiscard]] std::vector<EntityId> new_items() const;
  // Whether it is an item, and has not been used up.
  [[nodiscard]] Result<> check_item(EntityId item) const;

 private:
  friend Result<> transact(World&, const std::function<Result<>(Transaction&)>&, std::string);
  friend Result<> rehearse(World&, const std::function<Result<>(Transaction&)>&);

  struct State {
    Move place{};
    int count = 0;
  };
  struct Step {
    State before{};
    State after{};
  };
  // How an item came into the transaction.
  struct Origin {
    Location location{};
    EntityId split_from{};
    bool is_new = false;
  };
  struct Change {
    enum class Kind : std::uint8_t { made, used, split, merged };

    Kind kind{};
    EntityId item{};
    int count = 0;
    EntityId other{};  // The stack that they went to.
  };

  Transaction(World& world, std::string cause) : world_(world), cause_(std::move(cause)) {}

  void change(EntityId item, const Move& place, int count);
  void change_count(EntityId item, int by);
  void apply(const State& state);
  void undo();
  Result<> ask_vetoes();
  void commit();
  void note_history() const;

  World& world_;
  std::string cause_;
  std::vector<Step> steps_;
  std::map<EntityId, Origin> origins_;
  std::vector<EntityId> touched_;  // The keys of those, in the order in which they came.
  std::vector<Change> changes_;
  bool committed_ = false;
};

// Commits what `operations` has done, unless that or a veto fails. `cause` is for the history of
// what is made or used. Until this returns, change the world only through the transaction.
Result<> transact(World& world, const std::function<Result<>(Transaction&)>& operations,
                  std::string cause = {});
// Says whether the operations would succeed, without the vetoes, and takes them back.
Result<> rehearse(World& world, const std::function<Result<>(Transaction&)>& operations);

// Raised after a commit. `from` may be gone.
struct StackEvent {
  enum class Kind : std::uint8_t { split, merged };

  Kind kind{};
  EntityId from{};
  EntityId into{};
  int count = 0;
};

void add_transactions(Setup& setup);

}  // namespace patina
