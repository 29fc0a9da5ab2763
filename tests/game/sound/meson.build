unit_tests += [
  {
    'name': 'sound',
    'sources': files('main.c', 'test_mixer.c', 'test_soundscape.c', 'test_synthesis.c'),
    'dependencies': [sound_dep, synthesis_dep, trial_dep, platform_dep],
    'args': [sounds.full_path()],
    'depends': sounds,
    'suite': 'threads',
  },
]
