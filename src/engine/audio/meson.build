audio_dep = declare_dependency(
  link_with: static_library('audio', 'bank.c', 'mixer.c', c_args: '-fno-math-errno', dependencies: engine_dep),
  dependencies: engine_dep,
)
