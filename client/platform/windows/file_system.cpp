#include "common/os/file_system.hpp"

#include <memory>

#include <fmt/format.h>
#include <shlobj.h>

namespace patina {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<void, decltype(&CloseHandle)>;

std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

// In the form that has no limit on its length, and no reserved names such as "con.key". A colon,
// which no file's name may have, is percent-encoded.
std::wstring native_name(const fs::path& file) {
  std::error_code ignored;
  std::wstring name = fs::absolute(file.parent_path(), ignored).make_preferred().wstring();
  name = name.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + name.substr(1) : LR"(\\?\)" + name;
  name += L'\\';
  for (const wchar_t letter : file.filename().wstring())
    name += letter == L':' ? L"%3A" : std::wstring{letter};
  return name;
}

File open_file(const std::wstring& name, DWORD access, DWORD creation) {
  HANDLE handle =
      CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
  return {handle != INVALID_HANDLE_VALUE ? handle : nullptr, CloseHandle};
}

std::error_code write_to_disk(const std::wstring& name, std::string_view bytes) {
  const File file = open_file(name, GENERIC_WRITE, CREATE_ALWAYS);
  DWORD count = 0;
  const bool written =
      file &&
      WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0 &&
      FlushFileBuffers(file.get()) != 0;
  return written ? std::error_code() : last_error();
}

}  // namespace

fs::path user_folder(UserFolder kind) {
  wchar_t* found = nullptr;
  const HRESULT result = SHGetKnownFolderPath(
      kind == UserFolder::cache ? FOLDERID_LocalAppData : FOLDERID_RoamingAppData, KF_FLAG_CREATE,
      nullptr, &found);
  const fs::path folder = SUCCEEDED(result) ? fs::path(found) / "Patina" : fs::path();
  CoTaskMemFree(found);
  return kind == UserFolder::cache && !folder.empty() ? folder / "cache" : folder;
}

tl::expected<std::string, std::error_code> read_start_of(const fs::path& file,
                                                         std::size_t max_bytes) {
  std::string bytes(max_bytes, '\0');
  const std::wstring name = native_name(file);
  const File source = open_file(name, GENERIC_READ, OPEN_EXISTING);
  DWORD count = 0;
  if (!source ||
      ReadFile(source.get(), bytes.data(), static_cast<DWORD>(max_bytes), &count, nullptr) == 0)
    return tl::unexpected(last_error());
  bytes.resize(count);
  return bytes;
}

std::error_code write_atomically(const fs::path& file, std::string_view bytes, IfExists if_exists) {
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (error) return error;
  const std::wstring name = native_name(file);
  const std::wstring draft =
      native_name(file.parent_path() / fmt::format(".draft-{}", GetCurrentThreadId()));
  const bool replaces = if_exists == IfExists::replace;
  error = write_to_disk(draft, bytes);
  if (!error &&
      MoveFileExW(draft.c_str(), name.c_str(),
                  MOVEFILE_WRITE_THROUGH | (replaces ? MOVEFILE_REPLACE_EXISTING : 0)) == 0 &&
      (replaces || GetLastError() != ERROR_ALREADY_EXISTS)) {
    error = last_error();
  }
  DeleteFileW(draft.c_str());
  return error;
}

bool may_exist(const fs::path& file) {
  const std::wstring name = native_name(file);
  if (GetFileAttributesW(name.c_str()) != INVALID_FILE_ATTRIBUTES) return true;
  return GetLastError() != ERROR_FILE_NOT_FOUND && GetLastError() != ERROR_PATH_NOT_FOUND;
}

}  // namespace patina
