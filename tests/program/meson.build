sanitized = get_option('b_sanitize').contains('address') or get_option('b_sanitize').contains('thread')

counted_game_dep = declare_dependency(
  sources: files('allocations.c'),
  compile_args: sanitized ? '-DSANITIZED' : [],
  link_args: '-rdynamic',
  dependencies: [game_dep, cc.find_library('dl', required: false)],
)
foreach name : ['company', 'frame_loop', 'keeping', 'probing']
  unit_tests += [{'name': name, 'sources': files('test_' + name + '.c'), 'dependencies': [counted_game_dep, sitting_dep], 'depends': art}]
endforeach

# Without -noreset, the server restarts each time xdotool leaves, and may turn the game away meanwhile.
# Without -r, a key that a busy machine is slow to release would repeat.
on_display = ['--auto-servernum', '--server-args=-noreset -r -screen 0 1024x640x24']
window_program = executable('test_window', 'test_window.c', dependencies: [support_dep, game_dep])
foreach name, command : {'window': [window_program], 'first_run': [files('first_run.sh'), fyrd]}
  test(
    name,
    find_program('xvfb-run'),
    args: on_display + command,
    env: {'LSAN_OPTIONS': 'detect_leaks=0'}, # Xlib keeps memory until the process ends
    depends: art,
    suite: 'program',
    timeout: 300,
  )
endforeach
test(
  'network',
  find_program('network.sh'),
  args: [
    fyrd,
    executable('peer', 'peer.c', dependencies: [support_dep, sitting_dep, counted_game_dep]),
    executable('relay', 'relay.c', dependencies: platform_dep),
  ],
  suite: 'program',
  timeout: 300,
)
test('script_tools', find_program('script.sh'), args: fyrd, suite: 'program', timeout: 300)
test('stored_files', find_program('stored_files.sh'), args: fyrd, suite: 'program', timeout: 300)
test('painted_maps', find_program('painted_maps.sh'), args: fyrd, suite: 'program', timeout: 300)
test('mods', find_program('mods.sh'), args: [fyrd, fyrd_forge], depends: art, suite: 'program', timeout: 300)
test('traces', find_program('trace.sh'), args: fyrd, suite: 'program', timeout: 300)
test('includes', find_program('includes.sh'), args: meson.project_source_root(), suite: 'program')
test(
  'command_line',
  find_program('command_line.sh'),
  args: [fyrd, sanitized ? 'sanitized' : ''],
  depends: art,
  suite: 'program',
  timeout: 300,
)

# A program cannot use a sanitized library unless it is sanitized itself.
if not sanitized
  test(
    'install',
    find_program('install.sh'),
    args: [fyrd, meson.project_build_root(), meson.project_source_root()],
    depends: [art, sounds, help_pages, shared_libfyrd, static_libfyrd],
    suite: 'program',
    timeout: 300,
  )
  test('subproject', find_program('subproject.sh'), args: meson.project_source_root(), suite: 'program', timeout: 300)
endif
