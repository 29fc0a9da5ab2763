sitting_dep = declare_dependency(
  link_with: static_library(
    'sitting',
    'exhibits.c',
    'forgery.c',
    'monkey.c',
    'sitting.c',
    dependencies: [support_dep, store_dep],
  ),
  dependencies: store_dep,
)
# It writes the files that 'releases' reads: see scripts/raise-simulation.
executable('write-exhibits', 'write_exhibits.c', dependencies: [support_dep, sitting_dep])

unit_tests += [{'name': 'releases', 'sources': files('test_releases.c'), 'dependencies': sitting_dep}]
unit_tests += [{'name': 'resume', 'sources': files('test_resume.c'), 'dependencies': sitting_dep}]
unit_tests += [
  {
    'name': 'store',
    'sources': files('test_store.c', 'damage_tests.c', 'disk_tests.c', 'format_tests.c', 'replay_tests.c'),
    'dependencies': sitting_dep,
    'suite': 'threads',
  },
]
