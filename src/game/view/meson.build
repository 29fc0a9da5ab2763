view_sources = files(
  'actors.c',
  'camera.c',
  'chunk_cache.c',
  'corpses.c',
  'fog.c',
  'icon.c',
  'known_land.c',
  'looks.c',
  'marks.c',
  'minimap.c',
  'missiles.c',
  'nav_overlay.c',
  'paint.c',
  'pick.c',
  'projection.c',
  'scenery.c',
  'structures.c',
  'survey.c',
  'swatch.c',
  'terrain.c',
  'town.c',
  'view.c',
)
view_deps = [sim_dep, gfx_dep]
view_dep = declare_dependency(
  link_with: static_library('view', view_sources, dependencies: view_deps),
  dependencies: view_deps,
)
