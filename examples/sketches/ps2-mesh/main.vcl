; A textured, lit knot in perspective. Hold Cross to stop it turning.
;
; Its vertices would never fit in VU1's 16 KiB, so gen_data.c stores only rings along
; the knot and one circle. VU1 sweeps the circle from ring to ring, a strip at a time.

        .syntax new

kPad    .assign 1023                    ; the buttons are in this quadword's w
kCross  .assign 0x4000

; result = v.x * m[0] + v.y * m[1] + v.z * m[2]. It leaves w alone.
        .macro  Transform result, m, v
        mul.xyz acc, \m[0], \v[x]
        madd.xyz acc, \m[1], \v[y]
        madd.xyz \result, \m[2], \v[z]
        .endm

        .macro  LoadMatrix m, address
        lq      \m[0], \address+0(vi00)
        lq      \m[1], \address+1(vi00)
        lq      \m[2], \address+2(vi00)
        .endm

        .macro  Normalise v
        mul.xyz square, \v, \v
        add.x   square, square, square[y]
        add.x   square, square, square[z]
        rsqrt   q, vf00[w], square[x]
        mul.xyz \v, \v, q
        .endm

        .macro  Cross result, a, b
        opmula.xyz acc, \a, \b
        opmsub.xyz \result, \b, \a
        .endm

; A ring is its centre, with the texture's S in w, and two directions across the tube.
        .macro  LoadRing centre, outward, sideways, offset
        lq      \centre, \offset+0(ring)
        lq      \outward, \offset+1(ring)
        lq      \sideways, \offset+2(ring)
        Transform \centre, model, \centre
        Transform \outward, model, \outward
        Transform \sideways, model, \sideways
        add.z   \centre, \centre, lens[w]
        .endm

; Writes ST, RGBAQ and XYZ2 for the point of a ring that `around` names.
        .macro  Vertex centre, outward, sideways
        mul.xyz acc, \outward, around[x]
        madd.xyz normal, \sideways, around[y]
        mul.xyz acc, normal, around[w]
        madd.xyz point, \centre, vf00[w]
        div     q, vf00[w], point[z]

        ; The GS steps S/z, T/z and 1/z across the screen, and divides at each pixel.
        add.x   st, vf00, \centre[w]
        add.y   st, vf00, around[z]
        add.z   st, vf00, vf00[w]
        mul.xyz st, st, q
        sq.xyz  st, 0(out)

        ; How squarely the point faces two lights, and the direction of the highlight.
        Transform facing, lights, normal
        max.xyz facing, facing, vf00[x]
        mul.z   facing, facing, facing  ; a high power makes a small highlight
        mul.z   facing, facing, facing
        mul.z   facing, facing, facing
        mul.z   facing, facing, facing
        mul     acc, colours[0], facing[x]
        madd    acc, colours[1], facing[y]
        madd    acc, colours[2], facing[z]
        madd    colour, ambient, vf00[w]
        ftoi0   colour, colour
        sq      colour, 1(out)

        add.z   point, vf00, vf00[w]    ; depth is 1/z too, so nearer is larger
        mul.xyz point, point, lens
        mul.xyz acc, point, q
        madd.xyz point, middle, vf00[w]
        move.w  point, vf00
        ftoi4   point, point            ; the GS counts sixteenths of a pixel
        sq      point, 2(out)
        iaddiu  out, out, 3
        .endm

; ---- The backdrop, the texture and its registers are a finished packet

        iaddiu  buffer, vi00, kScene
        xgkick  buffer

; ---- Turn the knot a little

        LoadMatrix model, kModel
        ilw.w   buttons, kPad(vi00)
        iaddiu  held, vi00, kCross
        iand    held, held, buttons
        ibne    held, vi00, Turned
        LoadMatrix step, kStep
        Transform model[0], step, model[0]
        Transform model[1], step, model[1]
        Normalise model[0]              ; rounding would slowly shrink and skew it
        Cross   model[2], model[0], model[1]
        Normalise model[2]
        Cross   model[1], model[2], model[0]
        sq      model[0], kModel+0(vi00)
        sq      model[1], kModel+1(vi00)
        sq      model[2], kModel+2(vi00)
Turned:

; ---- One strip between each ring and the next

        LoadMatrix lights, kLights
        LoadMatrix colours, kColours
        lq      ambient, kAmbient(vi00)
        lq      lens, kLens(vi00)
        lq      middle, kMiddle(vi00)
        iaddiu  buffer, vi00, kBufferA
        iaddiu  bothBuffers, buffer, kBufferB
        iaddiu  ring, vi00, kRings
        iaddiu  lastRing, vi00, kRingsEnd-3
        iaddiu  circleEnd, vi00, kCircleEnd
NextStrip:
        LoadRing centreA, outwardA, sidewaysA, 0
        LoadRing centreB, outwardB, sidewaysB, 3
        iaddiu  out, buffer, 1          ; each buffer already starts with its tag
        iaddiu  circle, vi00, kCircle
NextPair:
        lqi     around, (circle++)      ; cosine, sine, the texture's T, the tube's radius
        Vertex  centreA, outwardA, sidewaysA
        Vertex  centreB, outwardB, sidewaysB
        ibne    circle, circleEnd, NextPair

        xgkick  buffer                  ; the GS draws this buffer while we fill the other
        isub    buffer, bothBuffers, buffer
        iaddiu  ring, ring, 3
        ibne    ring, lastRing, NextStrip
