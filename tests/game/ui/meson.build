unit_tests += [
  {
    'name': 'ui',
    'sources': files(
      'battle_tests.c',
      'driver.c',
      'panel_tests.c',
      'scenes.c',
      'test_ui.c',
      'town_tests.c',
    ),
    'dependencies': game_dep,
    'depends': art,
  },
]
