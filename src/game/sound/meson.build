sound_deps = [view_dep, audio_dep]
sound_dep = declare_dependency(
  link_with: static_library('sound', 'alerts.c', 'field.c', 'land.c', 'soundscape.c', dependencies: sound_deps),
  dependencies: sound_deps,
)
