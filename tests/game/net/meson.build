party_dep = declare_dependency(
  link_with: static_library('party', 'party.c', 'toy.c', 'wire.c', dependencies: [support_dep, net_dep]),
  dependencies: net_dep,
)
foreach name : ['lobby', 'lockstep']
  unit_tests += [{'name': name, 'sources': files('test_@0@.c'.format(name)), 'dependencies': party_dep}]
endforeach
