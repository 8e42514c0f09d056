#include "proto/catalog/patch.hpp"

#include <memory>

#include <zstd.h>

#include "common/assert.hpp"
#include "proto/catalog.hpp"

namespace patina {

std::string make_catalog_patch(std::string_view before, std::string_view after) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  // The window spans two catalogs of the largest size.
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, 23);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
  ZSTD_CCtx_refPrefix(context.get(), before.data(), before.size());
  std::string patch(ZSTD_compressBound(after.size()), 0);
  const std::size_t size =
      ZSTD_compress2(context.get(), patch.data(), patch.size(), after.data(), after.size());
  PATINA_ASSERT(ZSTD_isError(size) == 0);
  patch.resize(size);
  return patch;
}

Result<std::string> apply_catalog_patch(std::string_view before, std::string_view patch) {
  const auto announced = ZSTD_getFrameContentSize(patch.data(), patch.size());
  if (announced > Catalog::max_bytes) return fail("the new catalog is damaged or too large");
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  ZSTD_DCtx_refPrefix(context.get(), before.data(), before.size());
  std::string after(announced, 0);
  if (ZSTD_decompressDCtx(context.get(), after.data(), after.size(), patch.data(), patch.size()) !=
      announced) {
    return fail("the new catalog is damaged");
  }
  return after;
}

}  // namespace patina
