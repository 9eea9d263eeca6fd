# What `meson install` puts beside the program. The program itself needs none of it.
paths = {'bindir': get_option('prefix') / get_option('bindir')}
doc_dir = get_option('datadir') / 'doc/umpire'

custom_target('manual', output: 'umpire.1', command: [umpire, 'manual'], capture: true,
  install: true, install_dir: get_option('mandir') / 'man1')
install_symlink('umpirectl.1', pointing_to: 'umpire.1', install_dir: get_option('mandir') / 'man1')

configure_file(input: 'umpirectl.in', output: 'umpirectl', configuration: paths,
  install_dir: get_option('sbindir'), install_mode: 'rwxr-xr-x')
configure_file(input: 'umpire.service.in', output: 'umpire.service', configuration: paths,
  install_dir: 'lib/systemd/system')
install_data('umpire.sysusers', rename: 'umpire.conf', install_dir: 'lib/sysusers.d')
install_data('umpire.tmpfiles', rename: 'umpire.conf', install_dir: 'lib/tmpfiles.d')

install_subdir('../docs', strip_directory: true, install_dir: doc_dir)
install_data('../templates/umpire.ini', install_dir: doc_dir / 'examples')
install_subdir('../scenarios/tools', exclude_directories: '__pycache__',
  install_dir: get_option('datadir') / 'umpire')
