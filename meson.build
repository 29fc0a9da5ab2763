project(
  'fyrd',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c17', 'cpp_std=c++20', 'warning_level=2', 'buildtype=release', 'b_ndebug=if-release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DFYRD_VERSION="@0@"'.format(meson.project_version()),
  # Fused multiply-add would make the forge's pixels depend on the CPU.
  '-ffp-contract=off',
  # Lets position-independent code inline its own functions.
  cc.get_supported_arguments('-fno-semantic-interposition'),
  cc.get_supported_arguments('-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  language: 'c',
)

public_includes = include_directories('include')
includes = [public_includes, include_directories('src')]

threads = dependency('threads')
libm = cc.find_library('m', required: false)
xxhash = dependency('libxxhash')

# Debian's mimalloc has no pkg-config file.
mimalloc = dependency('', required: false)
if not get_option('mimalloc').disabled()
  if get_option('wrap_mode') != 'forcefallback' and 'mimalloc' not in get_option('force_fallback_for')
    mimalloc = cc.find_library('mimalloc', has_headers: ['mimalloc.h'], required: false)
  endif
  if not mimalloc.found()
    mimalloc = dependency('mimalloc', required: get_option('mimalloc'))
  endif
endif
if mimalloc.found()
  add_project_arguments('-DFYRD_MIMALLOC', language: 'c')
endif

subdir('src/engine')

if get_option('game').enabled() or (get_option('game').auto() and not meson.is_subproject())
  sdl = dependency('sdl2', version: '>= 2.0.18', include_type: 'system')
  png = dependency('libpng', include_type: 'system')
  zstd = dependency('libzstd', include_type: 'system')
  json_c = dependency('json-c', version: '>= 0.15', include_type: 'system')
  freetype = dependency('freetype2', include_type: 'system')
  lcms = dependency('lcms2', include_type: 'system')
  stb = dependency('stb', include_type: 'system')
  data_dir = meson.current_source_dir() / 'data'
  game_dir = 'share/fyrd' # beside bin, where the game looks for it

  subdir('src/engine/gfx')
  subdir('src/engine/audio')
  subdir('src/engine/media')
  subdir('src/forge')
  subdir('src/forge/sound')
  subdir('src/forge/sprites')

  # Here rather than in src/forge, so that they all land in the root of the build folder.
  fyrd_forge = executable('fyrd-forge', forge_main, dependencies: [sprites_dep, synthesis_dep], install: true)
  art = custom_target(
    'art',
    output: ['fyrd.pack', 'contact-sheet.png'],
    depfile: 'fyrd.pack.d',
    command: [
      fyrd_forge,
      ['--data', data_dir, '--cache', art_cache],
      ['--output', '@OUTPUT0@', '--sheet', '@OUTPUT1@', '--depfile', '@DEPFILE@'],
    ],
    install: true,
    install_dir: [game_dir, false],
  )
  pack = art[0]
  sounds = custom_target(
    'sounds',
    output: 'fyrd.sounds',
    depfile: 'fyrd.sounds.d',
    command: [fyrd_forge, '--sounds', '--data', data_dir, '--output', '@OUTPUT@', '--depfile', '@DEPFILE@'],
    install: true,
    install_dir: game_dir,
  )

  subdir('src/game')
  subdir('src/platform')
  subdir('src/app')
  subdir('perf')

  fyrd = executable('fyrd', app_main, dependencies: app_dep, install: true)
  fyrd_bench = executable('fyrd-bench', bench_sources, dependencies: bench_deps)
  subdir('packaging')

  if get_option('tests')
    subdir('tests')
  endif
endif
