unit_tests += [
  {
    'name': 'view',
    'sources': files('main.c', 'studio.c', 'test_camera.c', 'test_ground.c', 'test_scene.c', 'test_terrain.c'),
    'dependencies': view_dep,
    'suite': 'threads',
  },
  {
    'name': 'town',
    'sources': files('test_town.c'),
    'dependencies': [view_dep, declare_dependency(compile_args: '-DPACK_PATH="@0@"'.format(pack.full_path()))],
    'depends': art,
  },
]
