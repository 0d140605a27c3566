; A whole game on VU1. Left and Right move the bat; until you press one, it plays itself.
;
; `--cont` ends a frame and keeps every alias, so the game is one ordinary loop. Floats
; are compared by subtracting them and reading the sign flags.

        .include "vcl_sml.i"

kRight  .assign 0x20
kLeft   .assign 0x80
kTrail  .assign 10

halves: .floats 1, 0.5                  ; a real pixel is twice as tall as wide
middle: .floats 2048, 2048
white:  .floats 255, 255, 255, 128
cyan:   .floats 90, 225, 255, 128
scoreAt: .floats -190, -200
livesAt: .floats 290, -200
score:  .quadwords 5                    ; a digit in each, the units first
trail:  .quadwords kTrail

        .macro  Set field, name, value
        loi     \value
        add.\field \name, vf00, i
        .endm

        .macro  Bump field, name, value
        loi     \value
        add.\field \name, \name, i
        .endm

        .macro  Clamp name, limit
        loi     \limit
        mini.x  \name, \name, i
        loi     -\limit
        max.x   \name, \name, i
        .endm

; Branches unless the ball touches the box of `size` at `at`. `gap` says by how much.
        .macro  UnlessTouching label
        lq      reach, kBallSize(vi00)
        add.xy  reach, reach, size
        sub.xy  gap, ball, at
        abs.xy  gap, gap
        iaddiu  mask, vi00, 0xc0        ; the sign flags of x and y
        sub.xy  gap, gap, reach
        fmand   flags, mask
        ibne    flags, mask, \label
        .endm

        iaddiu  buffer, vi00, kBufferA
        iaddiu  spark, vi00, kSparks
        iaddiu  isPlaying, vi00, 0
        Set     x, bat, 0
        Set     y, bat, 196
        Set     x, aim, 20
        move.xy ball, bat
        move.xy velocity, vf00

NewGame:
        iaddiu  lives, vi00, 3
        Set     x, speed, 5.6
NewWall:
        Bump    x, speed, 0.7
        iaddiu  item, vi00, kBricks
        iaddiu  end, vi00, kBricksEnd
Build:  isw.w   end, 0(item)
        iaddiu  item, item, 2
        ibne    item, end, Build
Serve:  iaddiu  wait, vi00, 50

; ---- The bat

Frame:  ilw.w   buttons, 1023(vi00)
        iaddiu  mask, vi00, kLeft+kRight
        iand    buttons, buttons, mask
        ibne    isPlaying, vi00, Steer
        ibeq    buttons, vi00, Follow
        iaddiu  isPlaying, vi00, 1
n       .assigna 0
        .arepeat 5
        isw.x   vi00, score+\&n(vi00)
n       .assigna \&n+1
        .aendr
        b       NewGame

Follow: add.x   push, ball, aim
        sub.x   push, push, bat
        Clamp   push, 8
        ibne    wait, vi00, Moved
        add.x   bat, bat, push
        b       Moved

Steer:  isubiu  flags, buttons, kRight
        ibne    flags, vi00, NotRight
        Bump    x, bat, 8
NotRight:
        isubiu  flags, buttons, kLeft
        ibne    flags, vi00, Moved
        Bump    x, bat, -8
Moved:  Clamp   bat, 256

; ---- The ball

        ibeq    wait, vi00, Fly
        isubiu  wait, wait, 1
        move.xy ball, bat
        Bump    y, ball, -13
        Set     x, velocity, 0.5
        b       Launch

Fly:    add.xy  ball, ball, velocity
        abs.x   gap, ball
        Bump    x, gap, -294
        STATUSFLAGS_BLTZ InsideSides
        Clamp   ball, 293.9
        sub.x   velocity, vf00, velocity
InsideSides:
        loi     -166
        sub.y   vf00, ball, i
        STATUSFLAGS_BGEZ BelowRoof
        abs.y   velocity, velocity
BelowRoof:
        loi     240
        sub.y   vf00, ball, i
        STATUSFLAGS_BLTZ InPlay
        isubiu  lives, lives, 1
        ibgtz   lives, Serve
        iaddiu  isPlaying, vi00, 0      ; game over; the score stays on show
        b       NewGame

InPlay: move.xy at, bat
        lq      size, kBatSize(vi00)
        UnlessTouching Draw
        ilw.z   flags, 1023(vi00)       ; a random number, to vary its own play
        iaddiu  mask, vi00, 63
        iand    flags, flags, mask
        isubiu  flags, flags, 32
        mfir.x  aim, flags
        itof0.x aim, aim
        sub.x   velocity, ball, bat
        loi     0.032
        mul.x   velocity, velocity, i
Launch: Set     y, velocity, -1
        mul.x   length, velocity, velocity
        add.x   length, length, vf00[w]
        rsqrt   q, speed[x], length[x]
        mul.xy  velocity, velocity, q

; ---- The bricks. The ball breaks at most one in a frame.

Draw:   iaddiu  item, vi00, kCourt
        xgkick  item
        iaddiu  item, vi00, kBricks
        iaddiu  standing, vi00, 0
        iaddiu  hasHit, vi00, 0
        lq      size, kBrickSize(vi00)
NextBrick:
        ilw.w   flags, 0(item)
        ibeq    flags, vi00, BrickDone
        iaddiu  standing, standing, 1
        lq      at, 0(item)
        lq      colour, 1(item)
        bal     back, DrawBox
        ibne    hasHit, vi00, BrickDone
        UnlessTouching BrickDone
        iaddiu  hasHit, vi00, 1
        isw.w   vi00, 0(item)
        sub.x   vf00, gap, gap[y]       ; it bounces off the side that it is least far into
        STATUSFLAGS_BLTZ OffTheFace
        sub.x   velocity, vf00, velocity
        b       Burst
OffTheFace:
        sub.y   velocity, vf00, velocity

Burst:  iaddiu  end, spark, 4*12
NextBurst:
        lq      start, 3(spark)
        sq.xy   at, 0(spark)
        sq      start, 1(spark)
        sq      colour, 2(spark)
        iaddiu  spark, spark, 4
        ibne    spark, end, NextBurst
        isubiu  flags, spark, kSparksEnd
        ibne    flags, vi00, Count
        iaddiu  spark, vi00, kSparks

Count:  ibeq    isPlaying, vi00, BrickDone
        iaddiu  end, vi00, score+1      ; ten points
Carry:  ilw.x   mask, 0(end)
        iaddiu  mask, mask, 1
        isw.x   mask, 0(end)
        isubiu  flags, mask, 10
        ibne    flags, vi00, BrickDone
        isw.x   vi00, 0(end)
        iaddiu  end, end, 1
        isubiu  flags, end, score+5
        ibne    flags, vi00, Carry
BrickDone:
        iaddiu  item, item, 2
        isubiu  flags, item, kBricksEnd
        ibne    flags, vi00, NextBrick

; ---- Sparks fall and fade

        iaddiu  item, vi00, kSparks
        Set     xy, size, 3
NextSpark:
        lq      colour, 2(item)
        Bump    w, colour, -2.5
        STATUSFLAGS_BLTZ SparkDone
        sq      colour, 2(item)
        lq      at, 0(item)
        lq      start, 1(item)
        Bump    y, start, 0.13
        add.xy  at, at, start
        sq.xy   at, 0(item)
        sq      start, 1(item)
        bal     back, DrawBox
SparkDone:
        iaddiu  item, item, 4
        isubiu  flags, item, kSparksEnd
        ibne    flags, vi00, NextSpark

; ---- The ball's trail, from its oldest place; then the ball and the bat

        iaddiu  item, vi00, trail
        lq      colour, cyan(vi00)
        sub.w   colour, vf00, vf00
        Set     xy, size, 1
NextGhost:
        lq      at, 1(item)
        sq      at, 0(item)
        Bump    w, colour, 8
        Bump    xy, size, 0.5
        bal     back, DrawBox
        iaddiu  item, item, 1
        isubiu  flags, item, trail+kTrail-1
        ibne    flags, vi00, NextGhost
        sq.xy   ball, 0(item)

        move.xy at, bat
        lq      size, kBatSize(vi00)
        lq      colour, cyan(vi00)
        bal     back, DrawBox
        move.xy at, ball
        lq      size, kBallSize(vi00)
        lq      colour, white(vi00)
        bal     back, DrawBox

; ---- The balls that are left, and the score

        lq      at, livesAt(vi00)
        iaddiu  item, lives, 0
NextLife:
        bal     back, DrawBox
        Bump    x, at, -22
        isubiu  item, item, 1
        ibne    item, vi00, NextLife

        lq      start, scoreAt(vi00)
        iaddiu  item, vi00, score
NextDigit:
        ilw.x   bars, 0(item)
        ilw.x   bars, kDigits(bars)
        iaddiu  mask, vi00, 1
        iaddiu  end, vi00, kBars
NextBar:
        iand    flags, bars, mask
        ibeq    flags, vi00, BarDone
        lq      at, 0(end)
        add.xy  at, at, start
        lq      size, 1(end)
        bal     back, DrawBox
BarDone:
        iadd    mask, mask, mask
        iaddiu  end, end, 2
        isubiu  flags, end, kBarsEnd
        ibne    flags, vi00, NextBar
        Bump    x, start, -26
        iaddiu  item, item, 1
        isubiu  flags, item, score+5
        ibne    flags, vi00, NextDigit

        --cont
        ibeq    standing, vi00, NewWall
        b       Frame

; ---- Draws a box at `at` that reaches `size` each way, and is darker at the bottom

DrawBox:
        lq      aspect, halves(vi00)
        lq      screen, middle(vi00)
        mul.xy  acc, at, aspect
        madd.xy acc, screen, vf00[w]
        msub.xy low, size, aspect
        madd.xy high, size, aspect
        ftoi4.xy low, low
        ftoi4.xy high, high
        ftoi0   shade, colour
        sq      shade, 1(buffer)
        sq      shade, 3(buffer)
        loi     0.62
        mul.xyz shade, colour, i
        ftoi0.xyz shade, shade
        sq      shade, 5(buffer)
        sq      shade, 7(buffer)
        sq.xy   low, 2(buffer)
        sq.x    high, 4(buffer)
        sq.y    low, 4(buffer)
        sq.x    low, 6(buffer)
        sq.y    high, 6(buffer)
        sq.xy   high, 8(buffer)
        xgkick  buffer                  ; the GS draws this buffer while we fill the other
        isub    buffer, vi00, buffer
        iaddiu  buffer, buffer, kBufferA+kBufferB
        jr      back
