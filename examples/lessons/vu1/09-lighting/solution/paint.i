; Red, green and blue. Together the two must stay below 256.
paint:  .floats 14, 16, 52
        .floats 240, 170, 90
