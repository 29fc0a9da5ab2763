unit_tests += [
  {
    'name': 'menu',
    'sources': files('hands_tests.c', 'page_tests.c', 'settings_tests.c', 'test_menu.c'),
    'dependencies': game_dep,
    'depends': art,
  },
]
