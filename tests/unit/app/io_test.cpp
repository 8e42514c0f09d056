// Reading lines, and writing without blocking.

#include <array>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "server/app/io/async_writer.hpp"
#include "server/app/io/line_reader.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using testing::ElementsAre;

std::vector<std::string> lines_of(std::string_view bytes, std::size_t max_line_bytes) {
  TempFolder folder;
  const int file = open(folder.write("lines", bytes).c_str(), O_RDONLY);
  LineReader reader(file, max_line_bytes);
  std::vector<std::string> lines;
  while (const auto line = reader.next()) lines.push_back(*line);
  close(file);
  return lines;
}

TEST(LineReader, TakesAnyLineEndAByteOrderMarkAndAnUnfinishedLastLine) {
  EXPECT_THAT(lines_of("\xEF\xBB\xBFone\r\n\r\ntwo\rthree\nfour", 100),
              ElementsAre("one", "two", "three", "four"));
}

TEST(LineReader, CutsALongLineAndCarriesOn) {
  EXPECT_THAT(lines_of("xxxx\n" + std::string(100'000, 'y') + "\nnext\n", 4),
              ElementsAre("xxxx", "yyyyy", "next"));
}

TEST(AsyncWriter, FillsWhileNobodyReadsAndThenDeliversEverything) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  std::string sent;
  std::string received;
  {
    AsyncWriter writer(ends[1]);
    for (int line = 0; !writer.full(); ++line) {
      const std::string text = std::to_string(line) + "\n";
      writer.write(text);
      sent += text;
      ASSERT_LT(sent.size(), 4 * AsyncWriter::full_bytes);
    }
    std::array<char, 4096> block{};
    while (received.size() < sent.size()) {
      const ssize_t count = read(ends[0], block.data(), block.size());
      ASSERT_GT(count, 0);
      received.append(block.data(), static_cast<std::size_t>(count));
    }
  }
  EXPECT_TRUE(received == sent);
  for (const int end : ends) close(end);
}

}  // namespace
}  // namespace patina
