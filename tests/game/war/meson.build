unit_tests += [
  {
    'name': 'war',
    'sources': files('field.c', 'test_commander.c', 'test_counters.c', 'test_decisions.c', 'test_holds.c', 'test_sieges.c', 'test_victory.c'),
    'dependencies': trial_dep,
  },
]
