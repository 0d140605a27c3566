; Video feedback. The frame on show is only memory to the GS, so it can be a texture.
; Each frame draws it again through a slightly bent grid, a little darker, and then adds
; a few sparks. All the rest is what became of earlier sparks.

        .include "vcl_sml.i"

kColumns .assign 17
kRows    .assign 14
kArms    .assign 7

clock:  .floats 0, 0, 1, 0
ticks:  .floats 0.0083, 0.021, 0.037, 0.013
corner: .floats -320, -224              ; in square pixels, from the middle
halves: .floats 1, 0.5                  ; a real pixel is twice as tall as wide
middle: .floats 2048, 2048
centre: .floats 320.5, 112.5            ; the same in texels
curls:  .floats 0.021, 0, 0.017

; There is a packet for each of the two frame buffers. 128 would not fade at all.
        .macro  UseFrameAt page
        .giftag ad
        .ad     TEXFLUSH
        .ad     TEX0_1, TBP0=32*\page, TBW=10, TW=10, TH=8
        .ad     TEX1_1, MMAG=1, MMIN=1
        .ad     CLAMP_1, WMS=2, WMT=2, MAXU=639, MAXV=223
        .ad     RGBAQ, R=126, G=125, B=127
        .ad     ALPHA_1, B=2, D=1       ; adds light, for the sparks
        .endm
first:  UseFrameAt 0
second: UseFrameAt 70

stripA: .giftag tristrip, textured, uv, xyz2
        .quadwords 4*kColumns
stripB: .giftag tristrip, textured, uv, xyz2
        .quadwords 4*kColumns
        .endgif

; A spark is a fan that is bright in the middle.
rim:    .floats 13, 0
        .floats 6.5, 5.6
        .floats -6.5, 5.6
        .floats -13, 0
        .floats -6.5, -5.6
        .floats 6.5, -5.6
        .floats 13, 0
sparks:
        .arepeat 2*kArms
        .giftag trifan, gouraud, blended, rgbaq, xyz2
        .rgba   0, 0, 0
        .quadwords 15
        .aendr

; Draws the spot `here` from where the flow says that it came.
        .macro  Vertex here
        add.x   angle, vf00, \here[y]
        add.z   angle, vf00, \here[x]
        mul.xz  angle, angle, curl
        add.x   angle, angle, time[y]
        add.z   angle, angle, time[w]
        AngleSinCos angle, eddy
        add.y   eddy, vf00, eddy[z]
        loi     1.7
        mul.xy  acc, eddy, i
        madd.xy acc, across, \here[x]
        madd.xy from, down, \here[y]
        mul.xy  acc, from, aspect
        madd.xy from, texel, vf00[w]
        max.xy  from, from, vf00
        ftoi4.xy from, from
        sqi.xy  from, (out++)
        mul.xy  acc, \here, aspect
        madd.xy place, screen, vf00[w]
        ftoi4.xy place, place
        sqi.xy  place, (out++)
        .endm

        lq      time, clock(vi00)
        lq      step, ticks(vi00)
        add     time, time, step
        sq      time, clock(vi00)

        ilw.x   shown, 1023(vi00)       ; the page of the frame on show
        iaddiu  buffer, vi00, first
        ibeq    shown, vi00, Chosen
        iaddiu  buffer, vi00, second
Chosen: xgkick  buffer

; ---- The last frame, a little larger and a little turned

        AngleSinCos time, slow
        loi     0.978
        add.x   across, vf00, i
        add.y   down, vf00, i
        loi     0.02
        mul.y   across, slow, i
        sub.x   down, vf00, across[y]

        lq      aspect, halves(vi00)
        lq      screen, middle(vi00)
        lq      texel, centre(vi00)
        lq      curl, curls(vi00)
        lq      start, corner(vi00)
        move.y  top, start
        iaddiu  buffer, vi00, stripA
        iaddiu  bothBuffers, buffer, stripB
        iaddiu  rows, vi00, kRows
NextRow:
        move.x  top, start
        loi     448.0/kRows
        add.y   bottom, top, i
        iaddiu  out, buffer, 1
        iaddiu  end, out, 4*kColumns
NextColumn:
        move.x  bottom, top
        Vertex  top
        Vertex  bottom
        loi     640.0/(kColumns-1)
        add.x   top, top, i
        ibne    out, end, NextColumn
        xgkick  buffer                  ; the GS draws this buffer while we fill the other
        isub    buffer, bothBuffers, buffer
        move.y  top, bottom
        isubiu  rows, rows, 1
        ibne    rows, vi00, NextRow

; ---- Two rings of sparks, which turn opposite ways

        .macro  Sparks reach, swell, spin, hue
        loi     \swell
        mul.z   radius, slow, i
        loi     \reach
        add.z   radius, radius, i
        loi     \spin
        mul.y   angle, time, i
        add.x   angle, vf00, angle[y]
        add.z   angle, vf00, time[y]
        loi     \hue
        add.z   angle, angle, i
        iaddiu  end, out, 17*kArms
NextSpark\@:
        AngleSinCos angle, turn
        mul.xy  place, turn, radius[z]
        mul.xy  acc, place, aspect
        madd.xy place, screen, vf00[w]
        add.x   colour, vf00, turn[z]
        add.y   colour, vf00, turn[w]
        sub.z   colour, vf00, turn[z]
        loi     90
        mul.xyz colour, colour, i
        loi     92
        add.xyz colour, colour, i
        ftoi0.xyz colour, colour
        sq.xyz  colour, 1(out)
        ftoi4.xy fixed, place
        sq.xy   fixed, 2(out)
n       .assigna 0
        .arepeat 7
        lq      offset, rim+\&n(vi00)
        add.xy  fixed, place, offset
        ftoi4.xy fixed, fixed
        sq.xy   fixed, 4+2*\&n(out)
n       .assigna \&n+1
        .aendr
        loi     2*3.14159265/kArms
        add.x   angle, angle, i
        loi     0.3
        add.z   angle, angle, i
        iaddiu  out, out, 17
        ibne    out, end, NextSpark\@
        .endm

        iaddiu  out, vi00, sparks
        Sparks  110, 50, 0.9, 0
        Sparks  56, -26, -1.7, 2.5
        iaddiu  buffer, vi00, sparks
        xgkick  buffer
