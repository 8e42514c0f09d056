#include "server/game/items/unmatched_names.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/game/items/inventory.hpp"

namespace patina {
namespace {

using NameList = std::vector<std::string>;

void add_new(NameList& names, const NameList& more) {
  for (const std::string& name : more) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
}

void warn_unless_among(const NameList& names, const Reader& word, std::string_view lack) {
  if (!word.is_text()) return;
  const std::string name = lower_case(word.text());
  if (std::ranges::count(names, name) == 0)
    word.skip(fmt::format("{} '{}'{}", lack, name, did_you_mean(name, names)));
}

void check_filter(const NameList& tags, const Reader& filter) {
  for (const Reader& list : {filter["accepts"], filter["rejects"]}) {
    for (const Reader& tag : list.one_or_list(Reader::max_list_length))
      warn_unless_among(tags, tag, "no item has the tag");
  }
}

}  // namespace

void warn_of_unmatched_names(Setup& setup) {
  NameList tags;
  NameList slots;
  for (const Type& type : setup.world.types()) {
    if (const auto* item = type.part<Item>()) add_new(tags, item->traits.tags);
    const auto* capacity = type.part<Capacity>();
    if (capacity == nullptr) continue;
    for (const Compartment& compartment : capacity->compartments) {
      if (compartment.kind == Compartment::Kind::equipment) add_new(slots, compartment.accepts);
    }
  }
  setup.each_type("item", [&](Type& /*type*/, const Reader& reader) {
    warn_unless_among(slots, reader["wearable"]["slot"], "no type's equipment has the slot");
  });
  setup.each_type("", [&](Type& /*type*/, const Reader& reader) {
    for (const char* key : {"inventory", "stash"}) check_filter(tags, reader[key]);
    for (const char* key : {"containers", "mounts"}) {
      for (const auto& [name, filter] : reader[key].members()) check_filter(tags, filter);
    }
  });
  for (const Definition& affix : setup.content.all("affix"))
    check_filter(tags, setup.content.read(affix));
}

}  // namespace patina
