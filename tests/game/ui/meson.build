unit_tests += [
  {
    'name': 'ui',
    'sources': files('battle_tests.c', 'driver.c', 'scenes.c', 'test_ui.c'),
    'dependencies': game_dep,
    'depends': art,
  },
]
