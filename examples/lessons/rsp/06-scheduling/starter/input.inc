// The checks also try other numbers in place of these.
pattern:    .dh 0, 8, 0x203f, 0, 0, 0, 0, 0
