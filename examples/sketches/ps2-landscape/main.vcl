; Rolling hills with a ripple in them. The ground's height is a sum of sines, so its
; slope is a sum of cosines, and the slope is all that lighting needs.
;
; The grid fans out from the eye: a column keeps its place on the screen, and a row has
; one depth. So perspective takes only one division for each row.

kRows   .assign 48

phases: .floats 20, 20.3, 20, 40        ; of three waves and the ripple, in turns
speeds: .floats 0.002, 0.0027, 0.008, 0.014
pond:   .floats 0, 7, 0.027, 0.52       ; the ripple's x and z, its fading, and its pitch
swell:  .floats -0.66, 0, 0.2           ; its steepest slope, and its height
shadow: .floats 8, 16, 62
lit:    .floats 0, 120, 110             ; added for a slope that faces the sky to our left
peaks:  .floats 46, 8, 30               ; added for each unit of height
glint:  .floats 255, 176, 84
haze:   .floats 246, 122, 110

; Four sines and cosines at once, of positive numbers of turns. A polynomial and its
; derivative are near enough.
        .macro  Waves sines, cosines, turns
        ftoi0   whole, \turns
        itof0   whole, whole
        sub     t, \turns, whole
        loi     0.5
        sub     t, t, i
        mul     tt, t, t
        mul     tttt, tt, tt
        loi     40.9
        mul     acc, tttt, i
        loi     -34.083
        madd    \sines, tt, i
        loi     5.9646
        add     \sines, \sines, i
        mul     \sines, \sines, t
        loi     32.55
        mul     acc, tttt, i
        loi     -16.27
        madd    \cosines, tt, i
        loi     0.949
        add     \cosines, \cosines, i
        .endm

        iaddiu  buffer, vi00, kSky
        xgkick  buffer

        lq      phase, phases(vi00)
        lq      step, speeds(vi00)
        add     phase, phase, step
        sq      phase, phases(vi00)

        lq      perX, kPerX(vi00)
        lq      waveA, kWaves+0(vi00)
        lq      waveB, kWaves+1(vi00)
        lq      waveC, kWaves+2(vi00)
        lq      ripple, pond(vi00)
        lq      rise, swell(vi00)
        iaddiu  buffer, vi00, kBufferA
        iaddiu  bothBuffers, buffer, kBufferB
        iaddiu  end, vi00, kLastRowEnd
        iaddiu  rows, vi00, kRows
        iaddiu  isFirst, vi00, 1
        loi     34
        add.y   ground, vf00, i         ; ground is a vertex's x, and in y its depth

; From far to near, so that near hills cover far ones.
NextRow:
        div     q, vf00[w], ground[y]
        loi     -200
        add.y   lens, vf00, i
        mul.y   lens, lens, q           ; pixels for each unit of height
        loi     -0.8
        mul.w   view, vf00, i           ; view.w goes from -0.8 to 0.8 along the row
        lq      perZ, kPerZ(vi00)
        mul     acc, perZ, ground[y]
        madd    rowPhase, phase, vf00[w]
        loi     1/34.0
        mul.y   fog, ground, i          ; 1 at the last row, and 0 at the eye
        mul.y   fog, fog, fog
        loi     1728
        add.x   place, vf00, i
        iaddiu  out, buffer, 1
        iaddiu  last, vi00, kLastRow

NextColumn:
        ; ---- The shape: slope.x and slope.y along x and z, and the height in slope.z
        add.x   ground, vf00, view[w]
        mul.x   ground, ground, ground[y]
        mul.xyz acc, perX, ground[x]
        madd.xyz angles, rowPhase, vf00[w]
        sub.xy  away, ground, ripple
        mul.xy  square, away, away
        add.x   square, square, square[y]
        loi     0.15                    ; rounds off the very middle
        add.x   distance, square, i
        rsqrt   q, vf00[w], distance[x]
        mul.xy  away, away, q
        mul.x   distance, distance, q
        mul.w   angles, ripple, distance[x]
        sub.w   angles, rowPhase, angles
        Waves   sine, cosine, angles

        mul.x   strength, square, ripple[z]
        sub.x   strength, strength, vf00[w]
        mini.x  strength, strength, vf00
        mul.x   strength, strength, strength
        mul.w   ring, sine, strength[x]
        mul.xy  away, away, strength[x]
        mul.xy  away, away, cosine[w]

        mul.xy  acc, waveA, cosine[x]
        madd.xy acc, waveB, cosine[y]
        madd.xy slope, waveC, cosine[z]
        mul.z   acc, waveA, sine[x]
        madd.z  acc, waveB, sine[y]
        madd.z  slope, waveC, sine[z]
        add.xyz acc, slope, vf00        ; the hills give way to the ripple
        msub.xyz acc, slope, strength[x]
        madd.xy slope, away, rise[x]
        madd.z  slope, rise, ring[w]

        ; ---- The light: soft from the sky, and a glint where the slope mirrors the sun
        add.x   soft, slope, slope[y]
        loi     0.42
        mul.x   soft, soft, i
        add.x   soft, soft, i
        max.x   soft, soft, vf00
        loi     0.5
        mul.w   mirror, view, i
        add.x   miss, slope, mirror[w]
        loi     0.2
        add.y   miss, slope, i
        mul.xy  miss, miss, miss
        add.x   shine, miss, miss[y]
        add.x   shine, shine, shine
        sub.x   shine, shine, vf00[w]
        mini.x  shine, shine, vf00
        .arepeat 3                      ; a high power makes a small glint
        mul.x   shine, shine, shine
        .aendr

        lq      paint, lit(vi00)
        mul.xyz acc, paint, soft[x]
        lq      paint, peaks(vi00)
        madd.xyz acc, paint, slope[z]
        lq      paint, glint(vi00)
        madd.xyz acc, paint, shine[x]
        lq      paint, shadow(vi00)
        madd.xyz colour, paint, vf00[w]
        max.xyz colour, colour, vf00[x]
        loi     255
        mini.xyz colour, colour, i
        lq      paint, haze(vi00)
        sub.xyz paint, paint, colour
        mul.xyz acc, paint, fog[y]
        madd.xyz colour, colour, vf00[w]
        ftoi0.xyz colour, colour

        loi     3.1                     ; the height of the eye
        sub.z   drop, slope, i
        mul.y   place, lens, drop[z]
        loi     1936+66
        add.y   place, place, i
        ftoi4.xy fixed, place

        ; ---- A strip joins this row to the last, which was kept
        lq      lastColour, 0(last)
        lq      lastFixed, 1(last)
        sq.xyz  lastColour, 0(out)
        sq.xy   lastFixed, 1(out)
        sq.xyz  colour, 2(out)
        sq.xy   fixed, 3(out)
        sq.xyz  colour, 0(last)
        sq.xy   fixed, 1(last)

        loi     10
        add.x   place, place, i
        loi     0.025
        add.w   view, view, i
        iaddiu  out, out, 4
        iaddiu  last, last, 2
        ibne    last, end, NextColumn

        ibne    isFirst, vi00, RowDone
        xgkick  buffer                  ; the GS draws this buffer while we fill the other
        isub    buffer, bothBuffers, buffer
RowDone:
        iaddiu  isFirst, vi00, 0
        loi     0.947
        mul.y   ground, ground, i
        isubiu  rows, rows, 1
        ibne    rows, vi00, NextRow
