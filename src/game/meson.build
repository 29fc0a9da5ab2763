foreach module : ['sim', 'ai', 'store', 'net', 'view', 'sound', 'ui', 'menu']
  subdir(module)
endforeach
