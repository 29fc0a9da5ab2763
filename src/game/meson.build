foreach module : ['sim', 'ai', 'view', 'sound', 'ui', 'menu']
  subdir(module)
endforeach
