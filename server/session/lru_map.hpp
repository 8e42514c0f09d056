// A map of bounded size, which forgets the entry that was used least recently.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <utility>

namespace patina {

template <class Name, class Entry>
class LruMap {
 public:
  explicit LruMap(std::size_t capacity) : capacity_(capacity) {}
  LruMap(const LruMap&) = delete;
  LruMap& operator=(const LruMap&) = delete;

  // Makes the entry from `arguments` if there is none. It is valid until the next call.
  template <class... Arguments>
  Entry& use(const Name& name, const Arguments&... arguments) {
    if (const auto found = by_name_.find(name); found != by_name_.end()) {
      newest_first_.splice(newest_first_.begin(), newest_first_, found->second);
      return found->second->second;
    }
    if (by_name_.size() == capacity_) {
      by_name_.erase(newest_first_.back().first);
      newest_first_.pop_back();
    }
    newest_first_.emplace_front(name, Entry{arguments...});
    by_name_.emplace(name, newest_first_.begin());
    return newest_first_.front().second;
  }

  [[nodiscard]] std::size_t size() const { return by_name_.size(); }

 private:
  using List = std::list<std::pair<Name, Entry>>;

  std::size_t capacity_;
  List newest_first_;
  std::map<Name, typename List::iterator> by_name_;
};

}  // namespace patina
