samples_dep = declare_dependency(
  link_with: static_library('samples', 'samples.c', dependencies: media_dep),
  include_directories: include_directories('.'),
  dependencies: media_dep,
)
unit_tests += [{'name': 'media', 'sources': files('test_media.c'), 'dependencies': samples_dep}]

