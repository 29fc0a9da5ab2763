unit_tests += [
  {'name': 'forge', 'sources': files('test_forge.c'), 'dependencies': forge_dep, 'suite': 'threads'},
  {'name': 'sprites', 'sources': files('test_sprites.c'), 'dependencies': [sprites_dep, samples_dep]},
]
