unit_tests += []
unit_tests += [{'name': 'generate', 'sources': files('test_generate.c'), 'dependencies': [sim_dep]}]
unit_tests += [{'name': 'furnish', 'sources': files('test_furnish.c'), 'dependencies': [sim_dep], 'suite': 'long'}]

trial_dep = declare_dependency(
  link_with: static_library('trial', 'trial.c', dependencies: [support_dep, ai_dep]),
  include_directories: include_directories('.'),
  dependencies: ai_dep,
)
unit_tests += [
  {'name': 'combat', 'sources': files('test_combat.c'), 'dependencies': trial_dep},
  {'name': 'crowds', 'sources': files('test_crowds.c'), 'dependencies': trial_dep},
  {'name': 'mirror', 'sources': files('test_mirror.c'), 'dependencies': trial_dep, 'suite': 'long'},
  {'name': 'setup', 'sources': files('test_setup.c'), 'dependencies': trial_dep},
  {'name': 'indexes', 'sources': files('test_indexes.c'), 'dependencies': trial_dep},
  {'name': 'story', 'sources': files('reference.c', 'test_story.c'), 'dependencies': trial_dep},
  {'name': 'numbers', 'sources': files('test_numbers.c'), 'dependencies': trial_dep},
  {'name': 'orders', 'sources': files('test_orders.c'), 'dependencies': trial_dep},
  {'name': 'determinism', 'sources': files('test_determinism.c'), 'dependencies': trial_dep, 'suite': 'threads'},
]
economy_tests = files(
  'economy/building_tests.c',
  'economy/gathering_tests.c',
  'economy/production_tests.c',
  'economy/town.c',
  'economy/whole_game_tests.c',
)
unit_tests += [{'name': 'economy', 'sources': economy_tests, 'dependencies': trial_dep}]
