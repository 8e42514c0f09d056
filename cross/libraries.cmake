# The client's libraries, from the sources in PATINA_SOURCES. Their own build systems are not run:
# most would spend minutes on probes whose answers are known for these two platforms.
set(generated ${PROJECT_BINARY_DIR}/generated)

# A library of the files that FILES matches, in its own sources. Without any, it is headers alone.
function(source_library name)
  cmake_parse_arguments(ARG "SHARED" "" "FILES;INCLUDES;DEFINES;LINKS" ${ARGN})
  list(TRANSFORM ARG_FILES PREPEND ${PATINA_SOURCES}/${name}/ REGEX "^[^/]")
  list(TRANSFORM ARG_INCLUDES PREPEND ${PATINA_SOURCES}/${name}/ REGEX "^[^/]")
  set(scope INTERFACE)
  if(ARG_FILES)
    set(scope PUBLIC)
    set(kind STATIC)
    if(ARG_SHARED AND WIN32)
      set(kind SHARED)
    endif()
    set(files "")
    foreach(pattern IN LISTS ARG_FILES)
      if(pattern MATCHES "\\*\\*")
        file(GLOB_RECURSE pattern ${pattern})
      elseif(pattern MATCHES "\\*")
        file(GLOB pattern ${pattern})
      endif()
      list(APPEND files ${pattern})
    endforeach()
    add_library(${name} ${kind} ${files})
    target_compile_options(${name} PRIVATE -w)
    target_compile_definitions(${name} PRIVATE ${ARG_DEFINES})
  else()
    add_library(${name} INTERFACE)
  endif()
  target_include_directories(${name} SYSTEM ${scope} ${ARG_INCLUDES})
  target_link_libraries(${name} ${scope} ${ARG_LINKS})
endfunction()

source_library(cli11 INCLUDES include)
source_library(expected INCLUDES include)
source_library(glm INCLUDES .)
source_library(json INCLUDES single_include single_include/nlohmann)
source_library(robin_map INCLUDES include)
source_library(stb INCLUDES .)
source_library(toml INCLUDES include)

source_library(fmt FILES src/format.cc INCLUDES include)
# From version 20, clang rejects how this release checks format strings. The native build checks them.
target_compile_definitions(fmt PUBLIC FMT_CONSTEVAL=)

# It also holds stb's code.
source_library(tinygltf FILES tiny_gltf.cc INCLUDES . LINKS json stb
               DEFINES STBI_ONLY_PNG STBI_ONLY_JPEG)

source_library(zstd FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c INCLUDES lib
               DEFINES ZSTD_DISABLE_ASM ZSTD_TRACE=0)

configure_file(${PATINA_SOURCES}/sodium/builds/msvc/version.h ${generated}/sodium/version.h COPYONLY)
source_library(sodium FILES src/libsodium/**.c DEFINES CONFIGURED NATIVE_LITTLE_ENDIAN
               INCLUDES src/libsodium/include src/libsodium/include/sodium ${generated} ${generated}/sodium)
target_compile_definitions(sodium PUBLIC SODIUM_STATIC)

file(STRINGS ${PATINA_SOURCES}/protobuf/cmake/libprotobuf-lite.cmake lite_files REGEX "\\.cc$")
list(TRANSFORM lite_files REPLACE ".*}/" "")
source_library(protobuf FILES ${lite_files} INCLUDES src)

file(CONFIGURE OUTPUT ${generated}/freetype_modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
set(freetype_files base/ftbase base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke
    base/ftsystem autofit/autofit cff/cff gzip/ftgzip psaux/psaux pshinter/pshinter psnames/psnames
    sfnt/sfnt smooth/smooth truetype/truetype)
list(TRANSFORM freetype_files REPLACE ".+" "src/\\0.c")
source_library(freetype FILES ${freetype_files} INCLUDES include ${generated}
               DEFINES FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H=<freetype_modules.h>)

# Its glue for FreeType needs this one part that HB_TINY leaves out.
file(CONFIGURE OUTPUT ${generated}/harfbuzz_config.h CONTENT "#undef HB_NO_OPEN\n")
source_library(harfbuzz FILES src/harfbuzz.cc INCLUDES src LINKS freetype
               DEFINES HB_TINY HAVE_FREETYPE HB_CONFIG_OVERRIDE_H=<harfbuzz_config.h>)

# On Windows it is a DLL, which users can replace, as its licence asks.
block()
  set(FRIBIDI_MAJOR_VERSION 1)
  set(SIZEOF_INT 4)
  configure_file(${PATINA_SOURCES}/fribidi/lib/fribidi-config.h.in ${generated}/fribidi-config.h)
endblock()
source_library(fribidi SHARED FILES lib/*.c INCLUDES lib ${generated}
               DEFINES FRIBIDI_BUILD HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS)

# SDL has a configuration for each platform in its headers, and each driver's files follow that.
set(sdl_folders . atomic audio audio/disk audio/dummy cpuinfo dynapi events file filesystem/${platform_name}
    haptic hidapi joystick libm locale locale/${platform_name} misc misc/${platform_name} power
    power/${platform_name} render render/opengles2 render/software sensor stdlib thread timer video
    video/${platform_name} video/dummy video/yuv2rgb joystick/${platform_name})
if(WIN32)
  list(APPEND sdl_folders audio/directsound audio/wasapi audio/winmm core/windows haptic/windows
       joystick/hidapi joystick/virtual loadso/windows render/direct3d render/direct3d11 render/direct3d12
       render/opengl sensor/windows thread/windows timer/windows)
  set(sdl_extras src/thread/generic/SDL_syscond.c)
  set(sdl_links imm32 ole32 oleaut32 setupapi shell32 uuid version winmm gdi32)
else()
  list(APPEND sdl_folders audio/emscripten haptic/dummy loadso/dlopen sensor/dummy thread/generic timer/unix)
endif()
list(TRANSFORM sdl_folders REPLACE ".+" "src/\\0/*.c")
source_library(sdl FILES ${sdl_folders} ${sdl_extras} INCLUDES include LINKS ${sdl_links}
               DEFINES SDL_LEAN_AND_MEAN)
target_include_directories(sdl PRIVATE ${PATINA_SOURCES}/sdl/src/video/khronos)
target_compile_definitions(sdl PUBLIC SDL_MAIN_HANDLED)
# MinGW claims the Windows 10 SDK, but lacks its Windows.Gaming.Input. Controllers use XInput instead.
file(CONFIGURE OUTPUT ${generated}/sdl_config/winsdkver.h CONTENT "#define _WIN32_MAXVER 0x0603\n")
target_include_directories(sdl PRIVATE ${generated}/sdl_config)
source_library(sdl_ttf FILES SDL_ttf.c INCLUDES . LINKS sdl harfbuzz DEFINES TTF_USE_HARFBUZZ=1)
source_library(sdl_mixer FILES src/*.c src/codecs/*.c INCLUDES include src src/codecs LINKS sdl
               DEFINES MUSIC_WAV MUSIC_OGG OGG_USE_STB)

if(WIN32)
  source_library(enet FILES *.c INCLUDES include LINKS ws2_32 winmm)

  find_program(PYTHON python3 REQUIRED)
  set(dispatch ${generated}/gl_generated_dispatch.c ${generated}/wgl_generated_dispatch.c)
  file(MAKE_DIRECTORY ${generated}/epoxy)
  file(CONFIGURE OUTPUT ${generated}/epoxy_config/config.h CONTENT "#define ENABLE_GLX 0\n#define ENABLE_EGL 0\n")
  if(NOT EXISTS ${generated}/wgl_generated_dispatch.c)
    execute_process(COMMAND ${PYTHON} src/gen_dispatch.py --source --header --srcdir ${generated}
                            --includedir ${generated}/epoxy registry/gl.xml registry/wgl.xml
                    WORKING_DIRECTORY ${PATINA_SOURCES}/epoxy COMMAND_ERROR_IS_FATAL ANY)
  endif()
  source_library(epoxy FILES src/dispatch_common.c src/dispatch_wgl.c ${dispatch}
                 INCLUDES include ${generated} LINKS opengl32)
  target_include_directories(epoxy PRIVATE ${PATINA_SOURCES}/epoxy/src ${generated}/epoxy_config)
  # Its thousands of stubs take a minute to optimise, and gain nothing.
  target_compile_options(epoxy PRIVATE -O0)
endif()
