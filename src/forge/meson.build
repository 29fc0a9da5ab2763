forge_sources = files(
  'assemble.c',
  'bake.c',
  'cache.c',
  'gallery.c',
  'ground.c',
  'library.c',
  'light.c',
  'mesh.c',
  'pose.c',
  'raster.c',
  'read_animation.c',
  'read_item.c',
  'render.c',
  'shapes.c',
  'surface.c',
)

# The cache's keys include a checksum of the code that makes a graphic's bytes, so nobody has to raise a version.
renderer_version = custom_target(
  'renderer_version',
  input: [
    forge_sources,
    files('ground.h', 'light.h', 'mesh.h', 'model.h', 'raster.h', 'render.h', 'vector.h'),
    files('../engine/gfx/figure_codec.c', '../engine/gfx/figure_cut.c'),
    files('../engine/gfx/pack_encode.c', '../engine/gfx/planes.c'),
  ],
  output: 'renderer_version.h',
  command: ['sh', '-c', 'set -- $(cat "$@" | cksum) && echo "#define RENDERER_VERSION $1"', 'sh', '@INPUT@'],
  capture: true,
)

# Optimised in every build type, because every build waits for the pack.
forge_dep = declare_dependency(
  link_with: static_library(
    'forge',
    forge_sources,
    renderer_version,
    c_args: ['-fno-math-errno', '-fno-trapping-math'],
    override_options: ['optimization=3'],
    dependencies: gfx_dep,
  ),
  dependencies: gfx_dep,
)
forge_main = files('main.c')

art_cache = get_option('art_cache') != '' ? get_option('art_cache') : meson.project_build_root() / 'art-cache'
