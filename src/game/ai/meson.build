ai_sources = files(
  'ai.c',
  'commander.c',
  'counsel.c',
  'director.c',
  'intelligence.c',
  'scouting.c',
  'study.c',
)
ai_deps = [sim_dep]
ai_dep = declare_dependency(
  link_with: static_library('ai', ai_sources, dependencies: ai_deps),
  dependencies: ai_deps,
)
