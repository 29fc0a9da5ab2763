unit_tests += [{'name': 'app', 'sources': files('test_app.c'), 'dependencies': app_dep}]
unit_tests += [{'name': 'modding', 'sources': files('test_modding.c'), 'dependencies': game_dep, 'depends': art}]
unit_tests += [
  {
    'name': 'audio',
    'sources': files('test_audio.c'),
    'dependencies': game_dep,
    'args': [sounds.full_path()],
    'depends': [art, sounds],
  },
]
