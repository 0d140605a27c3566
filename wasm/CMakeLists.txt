# The modules that the JS API loads.
