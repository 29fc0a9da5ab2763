platform_sources = files(
  'events.c',
  'gpu.c',
  'gpu_batch.c',
  'gpu_passes.c',
  'gpu_textures.c',
  'process.c',
  'sdl_memory.c',
  'speaker.c',
  'window.c',
)
platform_deps = [gfx_dep, audio_dep, sdl]
platform_dep = declare_dependency(
  link_with: static_library('platform', platform_sources, dependencies: platform_deps),
  dependencies: platform_deps,
)
