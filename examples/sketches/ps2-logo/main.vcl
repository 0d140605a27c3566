; A logo that spins and zooms over a starfield. This runs on VU1 once a frame.
; Hold Cross to freeze the logo, and Circle to freeze the stars.
;
; gen_data.c fills VU1's memory and names the addresses that start with "k".
; Try other colours and speeds there, or draw more letters.

        .syntax new

kPad    .assign 1023                    ; the buttons are in this quadword's w
kCircle .assign 0x2000
kCross  .assign 0x4000

; Scales x and y so that they are the cosine and sine of an angle.
        .macro  Normalise v
        mul.xy  square, \v, \v
        add.x   square, square, square[y]
        rsqrt   q, vf00[w], square[x]
        mul.xy  \v, \v, q
        .endm

; Adds an angle to another. Each is a cosine in x and a sine in y.
        .macro  Turn angle, step
        mul.xy  byCosine, \angle, \step[x]
        mul.xy  bySine, \angle, \step[y]
        sub.x   \angle, byCosine, bySine[y]
        add.y   \angle, byCosine, bySine[x]
        Normalise \angle
        .endm

; Keeps only what follows the point in z.
        .macro  Fraction v
        ftoi0.z whole, \v
        itof0.z whole, whole
        sub.z   \v, \v, whole
        .endm

; Sends one buffer to the GS, and fills the other while it goes.
        .macro  KickAndSwap
        xgkick  buffer
        isub    buffer, bothBuffers, buffer
        .endm

; ---- Move on by one frame

        ilw.w   buttons, kPad(vi00)
        lq      flight, kFlight(vi00)
        lq      spin, kSpin(vi00)
        lq      zoom, kZoom(vi00)

        iaddiu  held, vi00, kCircle
        iand    held, held, buttons
        ibne    held, vi00, StarsMoved
        add.z   flight, flight, flight[w]
        Fraction flight
        sq      flight, kFlight(vi00)
StarsMoved:
        iaddiu  held, vi00, kCross
        iand    held, held, buttons
        ibne    held, vi00, LogoMoved
        lq      step, kSpinStep(vi00)
        Turn    spin, step
        sq      spin, kSpin(vi00)
        lq      step, kZoomStep(vi00)
        Turn    zoom, step
        sq      zoom, kZoom(vi00)
LogoMoved:

; ---- The sky is a finished packet

        iaddiu  buffer, vi00, kSky
        xgkick  buffer
        iaddiu  buffer, vi00, kBufferA
        iaddiu  bothBuffers, buffer, kBufferB

; ---- Each star is a line, from where it is to where it just was

        lq      centre, kCentre(vi00)
        lq      lens, kStarLens(vi00)
        lq      warm, kStarColours(vi00)
        lq      cool, kStarColours+1(vi00)
        lq      tag, kStarTag(vi00)
        iaddiu  source, vi00, kStars
        iaddiu  end, vi00, kStarsEnd
NextStars:
        ilw.x   left, kStarCount(vi00)
        sq      tag, 0(buffer)
        iaddiu  out, buffer, 1
NextStar:
        lqi     star, (source++)
        add.z   star, star, flight      ; 0 is far away, and 1 is passing us
        Fraction star
        sub.xy  distance, lens, star[z] ; of the head in x, and of the tail in y

        div     q, vf00[w], distance[x] ; perspective is a division by distance
        mul.xy  head, star, q
        div     q, vf00[w], distance[y]
        mul.xy  tail, star, q
        add.xy  head, head, centre
        add.xy  tail, tail, centre
        move.zw head, vf00              ; the furthest depth
        move.zw tail, vf00
        ftoi4   head, head              ; the GS counts sixteenths of a pixel
        ftoi4   tail, tail

        mul     acc, cool, star[w]
        madd    colour, warm, vf00[w]
        mul.xyz colour, colour, star[z] ; nearer is brighter
        ftoi0   colour, colour
        sq      colour, 0(out)
        sq      head, 1(out)
        sq      vf00, 2(out)            ; the tail fades to nothing
        sq      tail, 3(out)
        iaddiu  out, out, 4
        isubiu  left, left, 1
        ibne    left, vi00, NextStar
        KickAndSwap
        ibne    source, end, NextStars

; ---- The logo's matrix: a turn about the upright axis, and then the camera

        loi     0.9                     ; pulling the angle towards 0 makes the logo
        add.x   spin, spin, i           ; linger while it faces us, then whip round
        Normalise spin
        loi     0.45
        add.x   spin, spin, i
        Normalise spin

        lq      cameraX, kCamera+0(vi00)
        lq      up, kCamera+1(vi00)
        lq      cameraZ, kCamera+2(vi00)
        lq      origin, kCamera+3(vi00)
        mul     acc, cameraX, spin[x]
        madd    across, cameraZ, spin[y]
        mul     acc, cameraZ, spin[x]
        msub    through, cameraX, spin[y]
        lq      dolly, kDolly(vi00)
        mul     acc, dolly, zoom[x]
        madd    origin, origin, vf00[w]

; ---- The logo is flat. Drawing it many times, each a little nearer, makes it solid

        iaddiu  layer, vi00, kLayers
        iaddiu  lastLayer, vi00, kLayersEnd
        iaddiu  end, vi00, kLogoEnd
NextLayer:
        lqi     tag, (layer++)
        lqi     base, (layer++)         ; the colour halfway up
        lqi     slope, (layer++)        ; how it changes with height; w is the layer's depth
        mul     acc, through, slope[w]
        madd    layerOrigin, origin, vf00[w]
        move.w  colour, base
        sq      tag, 0(buffer)
        iaddiu  out, buffer, 1
        iaddiu  source, vi00, kLogo
NextVertex:
        lqi     vertex, (source++)
        mul     acc, across, vertex[x]
        madd    acc, up, vertex[y]
        madd    point, layerOrigin, vf00[w]
        div     q, vf00[w], point[w]
        mul.xyz point, point, q
        move.w  point, vertex           ; 2048 becomes the ADC bit, which breaks the strip
        ftoi4   point, point

        mul.xyz acc, slope, vertex[y]
        madd.xyz colour, base, vf00[w]
        ftoi0   bytes, colour
        sqi     bytes, (out++)
        sqi     point, (out++)
        ibne    source, end, NextVertex
        KickAndSwap
        ibne    layer, lastLayer, NextLayer
