
# The joint with the mail transports.
sources += files('doctor.c', 'post_in.c', 'post_out.c', 'post_state.c')

# The computer opponent, and the campaign's record.
sources += files('rehearsal.c', 'simulate.c', 'staff.c', 'verify.c')
