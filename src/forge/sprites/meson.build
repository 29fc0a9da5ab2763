# Apart from the forge's own sources, since a change here leaves baked models as they are.
sprites_deps = [forge_dep, media_dep]
sprites_dep = declare_dependency(
  link_with: static_library(
    'sprites',
    files('cells.c', 'export.c', 'mod_art.c', 'scale.c', 'slp_frames.c', 'sprites.c'),
    dependencies: sprites_deps,
  ),
  dependencies: sprites_deps,
)
