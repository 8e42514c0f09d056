#include "server/script/queries.hpp"

#include <algorithm>
#include <array>

#include "server/script/bindings.hpp"

namespace patina {
namespace {

using Mode = Access::Mode;
using Test = Query::Test;

bool requires_it(const Query::Term& term) {
  return term.test != Test::none && term.test != Test::lacks;
}

// The ids follow it in memory, where they count toward the mod's limit.
struct Rows {
  static constexpr const char* lua_name = "Rows";

  std::array<Query::Term, Query::max_terms> given{};  // Those that give access.
  std::size_t given_count = 0;
  std::size_t count = 0;
  std::uint64_t call = 0;

  [[nodiscard]] std::span<EntityId> ids() { return {reinterpret_cast<EntityId*>(this + 1), count}; }
  [[nodiscard]] std::span<const Query::Term> terms() const { return {given.data(), given_count}; }
};

bool passes(const Query::Term& term, EntityId id, Stamp since) {
  const Store& store = *term.component->store;
  if (term.test == Test::added) return store.added_at(id) > since;
  if (term.test == Test::changed) return store.changed_at(id) > since;
  return term.test == Test::none || store.has(id) == (term.test == Test::has);
}

Rows& usable(lua_State* lua, Rows& rows) {
  if (rows.call != Mod::of(lua).call_number())
    raise(lua, "these rows were kept from an earlier call");
  return rows;
}

// What an exclusive system has removed meanwhile no longer counts.
bool is_whole(lua_State* lua, const Rows& rows, EntityId id) {
  return Mod::of(lua).call().rights < Rights::everything ||
         (Mod::of(lua).home().alive(id) &&
          std::ranges::all_of(
              rows.terms(), [id](const Query::Term& term) { return passes(term, id, 0); }));
}

int push_components(lua_State* lua, const Rows& rows, EntityId id) {
  for (const Query::Term& term : rows.terms())
    push_fields(lua, *term.component, id, term.mode == Mode::write);
  return static_cast<int>(rows.given_count);
}

// A mod's values lie outside their store.
void prefetch_values(const Rows& rows, EntityId id) {
  for (const Query::Term& term : rows.terms()) {
    const NamedStore* store = term.component->own_store;
    if (const auto* own = store != nullptr ? store->find(id) : nullptr)
      prefetch(own->values.entries());
  }
}

// The state of one loop over some rows. They are its user value.
struct RowCursor {
  Rows* rows = nullptr;
  std::size_t next = 0;
};

int next_row(lua_State* lua) {
  auto& [looped, next] = *static_cast<RowCursor*>(lua_touserdata(lua, lua_upvalueindex(1)));
  Rows& rows = usable(lua, *looped);
  while (next < rows.count && !is_whole(lua, rows, rows.ids()[next])) ++next;
  if (next == rows.count) return 0;
  const EntityId id = rows.ids()[next++];
  if (constexpr std::size_t lead = 2; next + lead < rows.count)
    prefetch_values(rows, rows.ids()[next + lead]);
  push(lua, id);
  return 1 + push_components(lua, rows, id);
}

int each(lua_State* lua) {
  Rows& rows = usable(lua, object_at<Rows>(lua, 1));
  new (lua_newuserdatauv(lua, sizeof(RowCursor), 1)) RowCursor{&rows};
  lua_pushvalue(lua, 1);
  lua_setiuservalue(lua, -2, 1);
  lua_pushcclosure(lua, next_row, 1);
  return 1;
}

int query_get(lua_State* lua) {
  Rows& rows = usable(lua, object_at<Rows>(lua, 1));
  const EntityId id = std::get<EntityId>(value_at(lua, 2, EntityId::none, "get"));
  if (std::ranges::binary_search(rows.ids(), id) && is_whole(lua, rows, id))
    return push_components(lua, rows, id);
  lua_pushnil(lua);
  return 1;
}

int query_count(lua_State* lua) {
  lua_pushinteger(lua, std::ssize(usable(lua, object_at<Rows>(lua, 1)).ids()));
  return 1;
}

template <Test test, Mode mode>
int add_term(lua_State* lua) {
  auto& query = object_at<Query>(lua, 1);
  const ScriptComponent& component = component_at(lua, 2);
  if (query.terms.size() == Query::max_terms)
    raise(lua, "a query may have {} parts", Query::max_terms);
  if (mode == Mode::write && component.own_store == nullptr) {
    raise(lua, "{} is the game's: ask for it with component_read or optional_read", component.name);
  }
  query.terms.push_back({&component, test, mode});
  lua_settop(lua, 1);
  return 1;
}

int run_now(lua_State* lua) {
  const auto& query = object_at<Query>(lua, 1);
  or_raise(lua, check_query(query));
  push_rows(lua, query, Mod::of(lua).world(lua, Rights::reading).last_run());
  return 1;
}

int new_query(lua_State* lua) {
  push_object(lua, Query{});
  return 1;
}

}  // namespace

Result<> check_query(const Query& query) {
  if (std::ranges::any_of(query.terms, requires_it)) return {};
  return fail("a query needs a component that its entities must have");
}

const ScriptComponent* contested(const Query& one, const Query& other) {
  const ScriptComponent* found = nullptr;
  for (const Query::Term& ours : one.terms) {
    for (const Query::Term& theirs : other.terms) {
      if (ours.component != theirs.component) continue;
      if ((requires_it(ours) && theirs.test == Test::lacks) ||
          (requires_it(theirs) && ours.test == Test::lacks))
        return nullptr;
      if (std::min(ours.mode, theirs.mode) != Mode::none &&
          std::max(ours.mode, theirs.mode) == Mode::write) {
        found = ours.component;
      }
    }
  }
  return found;
}

void push_rows(lua_State* lua, const Query& query, Stamp since) {
  const Store* rarest = nullptr;
  Rows rows{.call = Mod::of(lua).call_number()};
  for (const Query::Term& term : query.terms) {
    const Store* store = term.component->store;
    if (requires_it(term) && (rarest == nullptr || store->ids().size() < rarest->ids().size()))
      rarest = store;
    if (term.mode != Mode::none) rows.given.at(rows.given_count++) = term;
  }
  Sandbox::of(lua).charge(std::ssize(rarest->ids()));
  std::vector<EntityId> ids;
  for (const EntityId id : rarest->ids()) {
    if (std::ranges::all_of(query.terms,
                            [&](const Query::Term& term) { return passes(term, id, since); }))
      ids.push_back(id);
  }
  if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
  rows.count = ids.size();
  std::ranges::copy(ids, push_object(lua, rows, 0, ids.size() * sizeof(EntityId)).ids().begin());
}

void bind_queries(Binder& binder) {
  binder.functions({{"query", new_query}});
  binder.methods<Query>({{"component", add_term<Test::has, Mode::write>},
                         {"component_read", add_term<Test::has, Mode::read>},
                         {"optional", add_term<Test::none, Mode::write>},
                         {"optional_read", add_term<Test::none, Mode::read>},
                         {"with", add_term<Test::has, Mode::none>},
                         {"without", add_term<Test::lacks, Mode::none>},
                         {"added", add_term<Test::added, Mode::none>},
                         {"changed", add_term<Test::changed, Mode::none>},
                         {"rows", run_now}});
  binder.methods<Rows>({{"each", each}, {"get", query_get}, {"count", query_count}});
}

}  // namespace patina
