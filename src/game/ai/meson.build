ai_sources = files(
  'ai.c',
  'census.c',
  'commander.c',
  'commerce.c',
  'counsel.c',
  'director.c',
  'intelligence.c',
  'scouting.c',
  'counters.c',
  'improvements.c',
  'labour.c',
  'layout.c',
  'prospect.c',
  'purchases.c',
  'purse.c',
  'recruiting.c',
  'steward.c',
  'strategies.c',
  'strategy_words.c',
  'study.c',
  'upkeep.c',
)
ai_deps = [sim_dep]
ai_dep = declare_dependency(
  link_with: static_library('ai', ai_sources, dependencies: ai_deps),
  dependencies: ai_deps,
)
