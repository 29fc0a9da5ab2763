engine_sources = []
foreach module : ['core', 'ecs', 'stats', 'script']
  subdir(module)
endforeach
library_sources = engine_sources
subdir('nav')

# The game links this, and may use the private headers.
engine_deps = [threads, libm, xxhash, mimalloc]
engine = static_library('engine', engine_sources, include_directories: includes, dependencies: engine_deps)
engine_dep = declare_dependency(link_with: engine, include_directories: includes, dependencies: engine_deps)

# Other programs link these. A static library of LTO objects would suit only the compiler that made it.
portable = engine
if get_option('b_lto')
  portable = static_library(
    'portable',
    library_sources,
    c_args: '-fno-lto',
    include_directories: includes,
    dependencies: engine_deps,
  )
endif
shared_libfyrd = shared_library(
  'fyrd',
  link_whole: portable,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  link_depends: 'exports.map',
  dependencies: engine_deps,
  version: meson.project_version(),
  soversion: 0, # changes when a public struct does
  install: true,
)
static_libfyrd = custom_target(
  'static_libfyrd',
  input: portable,
  output: 'libfyrd.a',
  command: [files('seal.sh'), '@INPUT@', '@OUTPUT@', find_program('objcopy'), find_program('ar'), cc.cmd_array()],
  install: true,
  install_dir: get_option('libdir'),
)
install_subdir(meson.project_source_root() / 'include/fyrd', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  shared_libfyrd,
  libraries_private: engine_deps,
  description: 'A data-oriented engine: arenas, an ECS, a profiler, stats and script',
)

if get_option('default_library') == 'static'
  fyrd_dep = declare_dependency(
    link_with: static_libfyrd,
    include_directories: public_includes,
    dependencies: engine_deps,
  )
else
  fyrd_dep = declare_dependency(link_with: shared_libfyrd, include_directories: public_includes)
endif
meson.override_dependency('fyrd', fyrd_dep)
