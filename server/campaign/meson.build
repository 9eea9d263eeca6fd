
# The joint with the mail transports.
sources += files('doctor.c', 'post_in.c', 'post_out.c', 'post_state.c')
