#include "server/replay/replay_file.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <memory>

#include <zstd.h>

#include "common/assert.hpp"

namespace patina {
namespace {

constexpr std::string_view title = "Patina replay ";
constexpr std::size_t word_bytes = 4;
// Memory is taken as bytes turn out to be there, and not on the word of a length.
constexpr std::size_t piece_bytes = std::size_t{256} * 1024;

void append_word(std::uint32_t word, std::string& bytes) {
  for (std::size_t at = 0; at < word_bytes; ++at) bytes += static_cast<char>(word >> (8 * at));
}

std::uint32_t word_at(std::string_view bytes) {
  std::uint32_t word = 0;
  for (std::size_t at = word_bytes; at-- > 0;)
    word = word << 8U | static_cast<unsigned char>(bytes[at]);
  return word;
}

std::optional<std::string> read_exactly(std::istream& stream, std::size_t count) {
  std::string bytes;
  while (bytes.size() < count) {
    const std::size_t start = bytes.size();
    bytes.resize(std::min(count, start + piece_bytes));
    if (!stream.read(&bytes[start], static_cast<std::streamsize>(bytes.size() - start)))
      return std::nullopt;
  }
  return bytes;
}

Result<std::string> decompress(std::string_view frame) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  ZSTD_inBuffer input{frame.data(), frame.size(), 0};
  std::string chunk;
  while (chunk.size() <= max_chunk_bytes) {
    const std::size_t start = chunk.size();
    chunk.resize(start + piece_bytes);
    ZSTD_outBuffer output{chunk.data(), chunk.size(), start};
    const std::size_t wanted = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(wanted) != 0) return fail("a chunk is damaged: {}", ZSTD_getErrorName(wanted));
    chunk.resize(output.pos);
    if (wanted == 0) return chunk;
    if (output.pos < output.size) return fail("a chunk is damaged: it ends too soon");
  }
  return fail("a chunk is over {} bytes", max_chunk_bytes);
}

}  // namespace

std::string replay_file_header() { return fmt::format("{}{}\n", title, replay_format); }

std::string frame_chunk(std::string_view chunk) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(chunk.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), chunk.data(), chunk.size());
  PATINA_ASSERT(ZSTD_isError(size) == 0);
  std::string framed;
  append_word(static_cast<std::uint32_t>(size), framed);
  append_word(~static_cast<std::uint32_t>(size), framed);
  return framed.append(frame, 0, size);
}

Result<ReplayFileReader> ReplayFileReader::open(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) return fail("{}", std::generic_category().message(errno));
  std::array<char, 32> buffer{};
  stream.getline(buffer.data(), buffer.size());
  const std::string_view line = buffer.data();
  int format = 0;
  if (stream && line.starts_with(title))
    std::from_chars(&line[title.size() - 1] + 1, line.end(), format);
  if (format < 1) return fail("it is not a Patina recording");
  if (format > replay_format) {
    return fail("it has format {}, and this server reads up to {}: use a newer server", format,
                replay_format);
  }
  return ReplayFileReader(std::move(stream), format);
}

Result<std::optional<std::string>> ReplayFileReader::next() {
  const auto lengths = read_exactly(stream_, 2 * word_bytes);
  // A power cut can leave zeros where the file had grown.
  if (!lengths || *lengths == std::string(2 * word_bytes, '\0')) return std::nullopt;
  const std::uint32_t length = word_at(*lengths);
  if (length != ~word_at(lengths->substr(word_bytes))) return fail("a chunk's length is damaged");
  const auto frame = read_exactly(stream_, length);
  if (!frame) return std::nullopt;
  return decompress(*frame);
}

}  // namespace patina
