unit_tests += [
  {'name': 'steward', 'sources': files('test_steward.c'), 'dependencies': trial_dep},
  {'name': 'matches', 'sources': files('test_matches.c'), 'dependencies': trial_dep, 'suite': 'long'},
]
