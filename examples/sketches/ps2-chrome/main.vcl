; Environment mapping. A mirror shows whatever lies the way that it faces, so the x and y
; of a vertex's normal are its place in a picture of the surroundings. There is no light.

        .include "vcl_sml.i"

kRings  .assign 90

clock:  .floats 0.2, 0, 0.3             ; x and z tumble the shape, and y moves its bulges
ticks:  .floats 0.0093, 0.06, 0.0061
lens:   .floats 560, -280, 4e6, 4.6     ; the scales of x, y and depth; the shape's distance
middle: .floats 2048, 2048, 0
mapSize: .floats 31, -63
mapMiddle: .floats 32, 64

; The GS keeps the texture, so it is sent only once.
        iaddiu  buffer, vi00, kEnvironment
        xgkick  buffer
        lq      time, clock(vi00)
        lq      scale, lens(vi00)
        lq      screen, middle(vi00)
        lq      mapScale, mapSize(vi00)
        lq      mapCentre, mapMiddle(vi00)

Frame:  iaddiu  buffer, vi00, kBackdrop
        xgkick  buffer
        lq      step, ticks(vi00)
        add     time, time, step

; ---- The shape lies in the plane of `right` and `up`, and `axis` goes through its hole

        AngleSinCos time, turn
        add.x   up, vf00, vf00
        add.y   up, vf00, turn[w]
        add.z   up, vf00, turn[z]
        sub.y   deep, vf00, turn[z]
        add.z   deep, vf00, turn[w]
        add.x   right, vf00, turn[y]
        mul.yz  right, deep, turn[x]
        VectorCrossProduct axis, right, up

        iaddiu  buffer, vi00, kBufferA
        iaddiu  bothBuffers, buffer, kBufferB
        iaddiu  end, vi00, kLastRing
        iaddiu  ring, vi00, 0
        iaddiu  lastRing, vi00, kRings+1

NextRing:
        iaddiu  index, ring, 0          ; the last ring is the first again
        isubiu  past, ring, kRings
        ibne    past, vi00, Placed
        iaddiu  index, vi00, 0
Placed: mfir.xz angle, index
        itof0.xz angle, angle
        loi     2*3.14159265/kRings
        mul.xz  angle, angle, i
        loi     5                       ; how many bulges there are
        mul.z   angle, angle, i
        add.z   angle, angle, time[y]
        AngleSinCos angle, wave

        mul.xyz acc, right, wave[y]
        madd.xyz outward, up, wave[x]
        mul.xyz acc, right, wave[x]
        msub.xyz back, up, wave[y]
        loi     0.085
        mul.z   radius, wave, i
        loi     0.43
        add.z   radius, radius, i
        loi     0.4                     ; on the side of a bulge, normals lean along the tube
        mul.w   lean, wave, i
        mul.xyz tilt, back, lean[w]
        mul.w   lean, lean, lean
        loi     -0.5
        mul.w   lean, lean, i
        add.w   lean, lean, vf00        ; and this keeps their length near 1
        move.xy centre, outward
        add.z   centre, outward, scale[w]

        iaddiu  circle, vi00, kCircle
        iaddiu  last, vi00, kLastRing
        iaddiu  out, buffer, 1
NextVertex:
        lqi     around, (circle++)
        mul.xyz acc, outward, around[x]
        madd.xyz spoke, axis, around[y]

        mul.xy  acc, spoke, lean[w]
        madd.xy normal, tilt, vf00[w]
        mul.xy  acc, normal, mapScale   ; this is all there is to the mapping
        madd.xy uv, mapCentre, vf00[w]
        ftoi4.xy uv, uv

        mul.xyz acc, spoke, radius[z]
        madd.xyz point, centre, vf00[w]
        div     q, vf00[w], point[z]
        add.z   point, vf00, vf00[w]    ; depth is 1/z, so nearer is larger
        mul.xyz point, point, scale
        mul.xyz acc, point, q
        madd.xyz point, screen, vf00[w]
        ftoi4.xyz point, point

        lq      lastUv, 0(last)         ; a strip joins this ring to the last, which was kept
        lq      lastPoint, 1(last)
        sq.xy   lastUv, 0(out)
        sq.xyz  lastPoint, 1(out)
        sq.xy   uv, 2(out)
        sq.xyz  point, 3(out)
        sq.xy   uv, 0(last)
        sq.xyz  point, 1(last)
        iaddiu  last, last, 2
        iaddiu  out, out, 4
        ibne    circle, end, NextVertex

        ibeq    ring, vi00, RingDone
        xgkick  buffer                  ; the GS draws this buffer while we fill the other
        isub    buffer, bothBuffers, buffer
RingDone:
        iaddiu  ring, ring, 1
        ibne    ring, lastRing, NextRing

        --cont                          ; the next frame goes on from here
        b       Frame
