cmocka = dependency('cmocka')
support_dep = declare_dependency(
  link_with: static_library('support', 'support/fixture.c', dependencies: [engine_dep, cmocka]),
  include_directories: include_directories('.'),
  compile_args: ['-DSOURCE_DIR="@0@"'.format(meson.project_source_root())],
  dependencies: [engine_dep, cmocka],
)

game_dep = declare_dependency(
  link_with: static_library(
    'support_game',
    'support/game.c',
    'support/home.c',
    'support/player.c',
    c_args: '-DPACK_PATH="@0@"'.format(pack.full_path()),
    dependencies: [support_dep, app_dep],
  ),
  dependencies: app_dep,
)

# Each folder appends {'name', 'sources'} and, where it needs them, 'dependencies', 'depends' (targets to build
# first), 'args' and 'suite'. Suite 'threads' also runs under ThreadSanitizer, and suite 'long' under no sanitizer.
unit_tests = []
foreach folder : [
  'engine/core',
  'engine/ecs',
  'engine/stats',
  'engine/script',
  'engine/nav',
  'engine/gfx',
  'engine/media',
  'forge',
  'game/sim',
  'game/war',
  'game/ai',
  'game/store',
  'game/net',
  'game/view',
  'game/sound',
  'game/ui',
  'game/menu',
  'game/probe',
  'platform',
  'app',
  'perf',
  'program',
]
  subdir(folder)
endforeach

# Only so that they are compiled and linted: scripts/check-wine and scripts/fuzz build them to run.
static_library('port', 'port/absent.c', 'port/simulate.c', dependencies: [ai_dep, media_dep])
foreach folder : ['engine/media', 'engine/script', 'game/net', 'game/store']
  static_library('fuzz_' + folder.underscorify(), folder / 'fuzz.c', dependencies: [support_dep, samples_dep, app_dep])
endforeach

threaded_tests = []
foreach entry : unit_tests
  program = executable(
    'test_' + entry['name'],
    entry['sources'],
    dependencies: [support_dep, entry.get('dependencies', [])],
  )
  suite = entry.get('suite', 'unit')
  test(entry['name'], program, args: entry.get('args', []), depends: entry.get('depends', []), suite: suite, timeout: 300)
  if suite == 'threads'
    threaded_tests += [program, entry.get('depends', [])]
  endif
endforeach
alias_target('threaded_tests', threaded_tests)
