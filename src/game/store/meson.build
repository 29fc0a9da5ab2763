store_sources = files(
  'about.c',
  'base.c',
  'compare.c',
  'container.c',
  'entities_load.c',
  'entities_write.c',
  'loader.c',
  'migrations.c',
  'recorder.c',
  'replay.c',
  'routes.c',
  'save.c',
  'saver.c',
  'script.c',
  'shelf.c',
  'snapshot.c',
  'tables_read.c',
  'tables_write.c',
  'units.c',
)
store_deps = [ai_dep, zstd]
store_dep = declare_dependency(
  link_with: static_library('store', store_sources, dependencies: store_deps),
  dependencies: store_deps,
)
