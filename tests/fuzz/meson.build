# NAME.c is built as fuzz-NAME. README.md says how to run one.
foreach name : ['html', 'mail', 'orders', 'reply']
  executable('fuzz-' + name, name + '.c', dependencies: core, link_args: '-fsanitize=fuzzer')
endforeach
