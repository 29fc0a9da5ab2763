foreach module : ['sim', 'ai', 'store', 'view', 'sound', 'ui', 'menu']
  subdir(module)
endforeach
