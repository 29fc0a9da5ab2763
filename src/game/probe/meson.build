probe_sources = files(
  'board.c',
  'frame_graph.c',
  'history.c',
  'inspector.c',
  'labels.c',
  'profiler_panel.c',
  'profiler_tables.c',
  'ranking.c',
  'values.c',
)
probe_dep = declare_dependency(
  link_with: static_library('probe', probe_sources, dependencies: ui_dep),
  dependencies: ui_dep,
)
