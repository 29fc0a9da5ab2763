unit_tests += [
  {'name': 'memory', 'sources': files('test_memory.c')},
  {'name': 'fixed', 'sources': files('test_fixed.c')},
  {'name': 'folders', 'sources': files('test_folders.c')},
  {'name': 'radix', 'sources': files('test_radix.c')},
  {'name': 'jobs', 'sources': files('test_jobs.c'), 'suite': 'threads'},
  {'name': 'profile', 'sources': files('test_profile.c'), 'suite': 'threads'},
]
