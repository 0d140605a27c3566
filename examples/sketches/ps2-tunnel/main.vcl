; A tunnel. Nothing really moves towards you: the rings stay at their depths, while
; the texture, the colours and the bulges slide along them.

        .include "vcl_sml.i"

kRings  .assign 40

clock:  .floats 0.6, 0, 2, 0            ; x and z steer the bends; y is how far we have flown
ticks:  .floats 0.011, 0.045, 0.0077, 0
lens:   .floats 330, 165
middle: .floats 2048, 2048, 0
waves:  .floats 0.16, 0, 1.1, 0         ; for each unit of depth: the twist, and the bulges
hues:   .floats 0.55, 0, 0.55, 0
tint:   .floats 90, 62, 40              ; how far red, green and blue swing
base:   .floats 120, 100, 170

; Works out what all the points of the ring at depth[x] have in common.
        .macro  Ring
        div     q, vf00[w], depth[x]
        add.x   along, depth, time[y]
        mul.xz  angle, waveRates, along[x]
        AngleSinCos angle, turn
        loi     0.09
        mul.z   size, turn, i
        add.z   size, size, vf00[w]
        mul.xy  turn, turn, size[z]
        mul.xy  turn, turn, q
        mul.x   across, scale, turn[y]
        mul.y   across, scale, turn[x]
        mul.x   up, scale, turn[x]
        sub.x   up, vf00, up
        mul.y   up, scale, turn[y]

        mul.xy  acc, bend, depth[x]     ; a bend grows as depth squared, over depth
        madd.xy centre, screen, vf00[w]

        add.x   perspective, vf00, q    ; S, T and 1, each over the depth
        add.y   perspective, scroll, depth[x]
        mul.y   perspective, perspective, q
        add.z   perspective, vf00, q

        mul.xz  angle, hueRates, along[x]
        AngleSinCos angle, hue
        mul.xyz acc, swing, hue
        madd.xyz colour, average, vf00[w]

        mul.x   fog, depth, depth       ; 255 is clear air, and 0 is all fog
        loi     -1.9
        mul.w   centre, vf00, i
        mul.w   centre, centre, fog[x]
        loi     255
        add.w   centre, centre, i
        max.w   centre, centre, vf00[x]
        .endm

; Writes the ring into every second vertex of the strip.
        .macro  Sweep first
        iaddiu  out, buffer, 1+3*\first
        iaddiu  source, vi00, kOutline
        move.z  centre, vf00
        move.zw place, centre
        move.yz st, perspective
NextPoint\@:
        lqi     point, (source++)
        mul.x   st, perspective, point[z]
        sq.xyz  st, 0(out)
        mul.xyz shade, colour, point[w]
        ftoi0.xyz shade, shade
        sq.xyz  shade, 1(out)
        mul.xy  acc, across, point[x]
        madd.xy acc, up, point[y]
        madd.xy place, centre, vf00[w]
        ftoi4   fixed, place
        sq      fixed, 2(out)
        iaddiu  out, out, 6
        ibne    source, end, NextPoint\@
        .endm

        iaddiu  buffer, vi00, kScene
        xgkick  buffer

        lq      time, clock(vi00)
        lq      step, ticks(vi00)
        add     time, time, step
        sq      time, clock(vi00)
        ftoi0.y scroll, time            ; the texture repeats, so the fraction is enough
        itof0.y scroll, scroll
        sub.y   scroll, time, scroll

        lq      scale, lens(vi00)
        lq      screen, middle(vi00)
        lq      waveRates, waves(vi00)
        lq      hueRates, hues(vi00)
        lq      swing, tint(vi00)
        lq      average, base(vi00)
        AngleSinCos time, steer
        add.y   steer, vf00, steer[z]
        mul.xy  bend, steer, scale
        loi     0.036
        mul.xy  bend, bend, i

        iaddiu  buffer, vi00, kBufferA
        iaddiu  bothBuffers, buffer, kBufferB
        iaddiu  end, vi00, kOutlineEnd
        iaddiu  rings, vi00, kRings
        loi     12.5
        add.x   depth, vf00, i
        Ring

; From far to near, so that near walls cover far ones.
NextStrip:
        Sweep   0
        loi     0.925
        mul.x   depth, depth, i
        Ring
        Sweep   1
        xgkick  buffer                  ; the GS draws this buffer while we fill the other
        isub    buffer, bothBuffers, buffer
        isubiu  rings, rings, 1
        ibne    rings, vi00, NextStrip
