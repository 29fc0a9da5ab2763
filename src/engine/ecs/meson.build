engine_sources += files(
  'entities.c',
  'hash.c',
  'lookup.c',
  'restore.c',
  'revive.c',
  'schema.c',
  'sets.c',
  'snapshot.c',
  'sort.c',
  'view.c',
  'world.c',
)
