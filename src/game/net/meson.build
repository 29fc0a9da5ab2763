# Two builds may play together only if the code that simulates is the same.
simulation_checksum = custom_target(
  'simulation_checksum',
  output: 'simulation_checksum.c',
  depfile: 'simulation_checksum.d',
  command: [find_program('checksum.sh'), meson.project_source_root() / 'src', '@OUTPUT@', '@DEPFILE@'],
)

net_sources = files(
  'guest.c',
  'host.c',
  'message.c',
  'password.c',
  'session.c',
  'stake.c',
  'stream.c',
  'turns.c',
  'udp.c',
  'udp_memory.c',
)
net_deps = [store_dep, dependency('libenet', include_type: 'system'), dependency('libsodium', include_type: 'system')]
net_dep = declare_dependency(
  link_with: static_library('net', net_sources, simulation_checksum, dependencies: net_deps),
  dependencies: net_deps,
)
