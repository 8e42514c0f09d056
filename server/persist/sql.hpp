// Small steps on SQLiteCpp, which reports every failure by throwing.
#pragma once

#include <string>

#include <SQLiteCpp/SQLiteCpp.h>

namespace patina {

// The bytes must last until the statement has run.
inline void bind_bytes(SQLite::Statement& statement, int index, const std::string& bytes) {
  statement.bindNoCopy(index, static_cast<const void*>(bytes.data()),
                       static_cast<int>(bytes.size()));
}

inline void run_and_reset(SQLite::Statement& statement) {
  statement.exec();
  statement.reset();
}

}  // namespace patina
