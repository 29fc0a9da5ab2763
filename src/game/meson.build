foreach module : ['sim', 'ai', 'view', 'sound', 'ui']
  subdir(module)
endforeach
