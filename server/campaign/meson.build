sources += files()

# The joint with the mail transports.
sources += files('post_in.c', 'post_out.c', 'post_state.c')
