menu_sources = files(
  'artwork.c',
  'captions.c',
  'company.c',
  'frame.c',
  'graph.c',
  'hands.c',
  'menu.c',
  'pad.c',
  'page_battle.c',
  'page_main.c',
  'page_network.c',
  'page_result.c',
  'page_scenarios.c',
  'page_settings.c',
  'page_setup.c',
  'page_shelf.c',
  'plan.c',
  'preview.c',
  'replay_bar.c',
  'ring.c',
  'settings.c',
  'touch.c',
)
menu_deps = [net_dep, store_dep, ui_dep]
menu_dep = declare_dependency(
  link_with: static_library('menu', menu_sources, dependencies: menu_deps),
  dependencies: menu_deps,
)
