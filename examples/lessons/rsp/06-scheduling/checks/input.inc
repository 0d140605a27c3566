pattern:    .dh 77, 0x10c6, 0x0401, 0, 0, 0, 0, 0
