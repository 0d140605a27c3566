// Three weights that take turns to rise and fall. You need not change this.
.macro weight_data
phases:     .dh 26000, -17691, 4155, 0, 0, 0, 0, 0
rates:      .dh 300, 10923, 0, 0, 0, 0, 0, 0
.endmacro

.macro next_weights, weights
    lqv     $v20, phases(zero)
    lqv     $v21, rates(zero)
    vaddc   $v20, $v20, $v21[0]
    sqv     $v20, phases(zero)
    vabs    $v20, $v20, $v20
    vsubc   $v22, $v21, $v21        // zeros, and no carry
    vsub    $v20, $v20, $v21[1]
    vge     $v20, $v20, $v22
    vmulf   $v22, $v20, $v21[1]
    vadd    weights, $v20, $v22
.endmacro
