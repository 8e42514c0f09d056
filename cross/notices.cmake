# Gathers the licences of all that is in the client into the file that `notices` names.
set(notices ${PROJECT_BINARY_DIR}/bin/LICENCES.txt)

set(files cli11/LICENSE expected/COPYING fmt/LICENSE.rst freetype/docs/FTL.TXT fribidi/COPYING
    glm/copying.txt harfbuzz/COPYING json/LICENSE.MIT protobuf/LICENSE robin_map/LICENSE sdl/LICENSE.txt
    sdl_mixer/LICENSE.txt sdl_ttf/LICENSE.txt sodium/LICENSE stb/LICENSE tinygltf/LICENSE toml/LICENSE
    zstd/LICENSE)
set(packages fonts-dejavu-core)
if(WIN32)
  list(APPEND files enet/LICENSE epoxy/COPYING)
  list(APPEND packages mingw-w64-common gcc-mingw-w64-base)
endif()

set(text "This client holds the libraries and the font below, each under its own licence.\n")
function(add_notice name file)
  file(READ ${file} notice)
  set(text "${text}\n\n======== ${name} ========\n\n${notice}" PARENT_SCOPE)
endfunction()
foreach(file IN LISTS files)
  string(REGEX MATCH "^[^/]+" name ${file})
  add_notice(${name} ${PATINA_SOURCES}/${file})
endforeach()
foreach(package IN LISTS packages)
  add_notice(${package} /usr/share/doc/${package}/copyright)
endforeach()
if(EMSCRIPTEN)
  find_file(EMSCRIPTEN_NOTICE NAMES LICENSE copyright NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED
            PATHS ${EMSCRIPTEN_ROOT_PATH} /usr/share/doc/emscripten)
  add_notice(emscripten ${EMSCRIPTEN_NOTICE})
endif()
file(WRITE ${notices} "${text}")
