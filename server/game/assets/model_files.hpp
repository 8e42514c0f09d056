// Tries each model and texture as a client will, and keeps only what it would cost that client.
#pragma once

#include "server/game/assets/assets.hpp"

namespace patina {

// Lists the file, and those that it names, and gives `model` its asset.
Result<> add_model_file(Setup& setup, const PackPath& path, Model& model);

// `part` has no asset yet, and a width of 0 for the whole picture.
Result<TileTexture> add_texture(Setup& setup, const PackPath& path, TileTexture part);

// Once the catalog has the open map's tiles.
Result<> check_look_parts(const World& world);

// For a recording, whose packs cannot be mended: a model that is faulty is a grey box, and no
// error.
void tolerate_faulty_files(Setup& setup);

// Before all that names a file. What `earlier` has tried is not tried again, unless it has changed.
void add_assets(Setup& setup, const World* earlier);

}  // namespace patina
