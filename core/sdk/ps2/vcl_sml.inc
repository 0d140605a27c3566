; The other name by which programs ask for these macros.
        .include "vcl_sml.i"
