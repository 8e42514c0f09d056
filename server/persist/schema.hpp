// The tables of a save, and how those of an older one become them.
#pragma once

#include <string>
#include <vector>

namespace patina {

// "Ptna", in SQLite's header.
inline constexpr int save_application_id = 0x50746E61;

// SQL that takes a save from each format version to the next, starting from an empty file. Their
// number is the present version. Never change one that has been released: add another.
inline std::vector<std::string> save_migrations() {
  return {R"(
    CREATE TABLE pieces (name TEXT PRIMARY KEY, bytes BLOB NOT NULL);
    CREATE TABLE entities (place INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
    CREATE TABLE ledger (item INTEGER PRIMARY KEY, ended INTEGER, bytes BLOB NOT NULL);
    CREATE INDEX ledger_by_end ON ledger (ended) WHERE ended IS NOT NULL;
  )"};
}

}  // namespace patina
