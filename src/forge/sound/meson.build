synthesis_dep = declare_dependency(
  link_with: static_library(
    'synthesis',
    files('recipe.c', 'sources.c', 'synthesis.c'),
    c_args: '-fno-math-errno',
    override_options: ['optimization=3'],
    dependencies: audio_dep,
  ),
  dependencies: audio_dep,
)
