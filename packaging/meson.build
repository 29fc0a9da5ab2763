# What `meson install` adds to the programs and the packs. The game finds it all relative to itself.
install_subdir(data_dir, install_dir: game_dir)
install_data('fyrd.desktop', install_dir: 'share/applications')
install_data('fyrd.svg', install_dir: 'share/icons/hicolor/scalable/apps')
install_data('../README.md', '../LICENSE', install_dir: 'share/doc/fyrd')
install_subdir('../docs', install_dir: 'share/doc/fyrd')

# Both are made from `fyrd --help`, so that neither can fall behind it.
help_pages = []
if meson.can_run_host_binaries()
  foreach form : [
    ['manual.awk', 'fyrd.6', 'share/man/man6'],
    ['completion.awk', 'fyrd', 'share/bash-completion/completions'],
  ]
    help_pages += custom_target(
      form[0].split('.')[0],
      input: form[0],
      output: form[1],
      command: ['sh', '-c', 'help=$("$1" --help) && echo "$help" | awk -f "$2"', 'sh', fyrd, '@INPUT@'],
      capture: true,
      install: true,
      install_dir: form[2],
    )
  endforeach
endif
