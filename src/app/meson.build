app_sources = files(
  'app.c',
  'audio.c',
  'capture.c',
  'clashes.c',
  'front.c',
  'keeping.c',
  'locations.c',
  'map_command.c',
  'match.c',
  'match_load.c',
  'meter.c',
  'mod_files.c',
  'network.c',
  'network_news.c',
  'network_open.c',
  'options.c',
  'pace.c',
  'reload.c',
  'probing.c',
  'reports.c',
  'screen.c',
  'screen_art.c',
  'script_check.c',
  'script_command.c',
  'services.c',
  'theatre.c',
  'spikes.c',
  'timings.c',
  'trace_command.c',
  'trace_file.c',
  'trace_times.c',
  'watching.c',
)

# A build folder that is not directly inside the source tree cannot find the data by looking up.
app_arguments = []
if import('fs').parent(meson.project_build_root()) != meson.project_source_root()
  app_arguments += '-DFYRD_SOURCE_DATA="@0@"'.format(data_dir)
endif

app_deps = [menu_dep, probe_dep, json_c, ai_dep, sound_dep, sprites_dep, platform_dep]
app_dep = declare_dependency(
  link_with: static_library('app', app_sources, c_args: app_arguments, dependencies: app_deps),
  dependencies: app_deps,
)
app_main = files('main.c')
