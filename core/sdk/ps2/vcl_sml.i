; The standard VCL macros: Microcade's own code, under the names that programs expect.
;
; A matrix `m` is the four aliases m[0] to m[3], and M*v is
; m[0]*v.x + m[1]*v.y + m[2]*v.z + m[3]*v.w. `base` and `sp` are integer registers.
; A result may be the same alias as an input. Aliases that start with "vclsml" are temporaries.

; ---- Loading and saving

        .macro  VectorLoad v, offset, base
        lq      \v, \offset(\base)
        .endm

        .macro  VectorSave v, offset, base
        sq      \v, \offset(\base)
        .endm

        .macro  VertexLoad v, offset, base
        lq      \v, \offset(\base)
        .endm

        .macro  VertexSave v, offset, base
        sq      \v, \offset(\base)
        .endm

        .macro  MatrixLoad m, offset, base
        lq      \m[0], \offset+0(\base)
        lq      \m[1], \offset+1(\base)
        lq      \m[2], \offset+2(\base)
        lq      \m[3], \offset+3(\base)
        .endm

        .macro  MatrixSave m, offset, base
        sq      \m[0], \offset+0(\base)
        sq      \m[1], \offset+1(\base)
        sq      \m[2], \offset+2(\base)
        sq      \m[3], \offset+3(\base)
        .endm

; ---- Matrices

        .macro  MatrixIdentity m
        move    \m[3], vf00
        mr32    \m[2], vf00
        mr32    \m[1], \m[2]
        mr32    \m[0], \m[1]
        .endm

        .macro  MatrixCopy dst, src
        move    \dst[0], \src[0]
        move    \dst[1], \src[1]
        move    \dst[2], \src[2]
        move    \dst[3], \src[3]
        .endm

        .macro  MatrixSwap a, b
        MatrixCopy vclsmlm, \a
        MatrixCopy \a, \b
        MatrixCopy \b, vclsmlm
        .endm

; r is one field of each of the four.
        .macro  vclsmlGather r, m, field
        add.x   \r, vclsmlzero, \m[0][\field]
        add.y   \r, vclsmlzero, \m[1][\field]
        add.z   \r, vclsmlzero, \m[2][\field]
        add.w   \r, vclsmlzero, \m[3][\field]
        .endm

        .macro  MatrixTranspose dst, src
        .aif    "\dst" EQ "\src"
        MatrixTranspose vclsmlm, \src
        MatrixCopy \dst, vclsmlm
        .aelse
        sub     vclsmlzero, vf00, vf00
        vclsmlGather \dst[0], \src, x
        vclsmlGather \dst[1], \src, y
        vclsmlGather \dst[2], \src, z
        vclsmlGather \dst[3], \src, w
        .aendi
        .endm

; r = M*v
        .macro  MatrixMultiplyVertex r, m, v
        mul     acc, \m[0], \v[x]
        madd    acc, \m[1], \v[y]
        madd    acc, \m[2], \v[z]
        madd    \r, \m[3], \v[w]
        .endm

; The same, with v.w taken as 1.
        .macro  MatrixMultiplyVertexXYZ1 r, m, v
        mul     acc, \m[0], \v[x]
        madd    acc, \m[1], \v[y]
        madd    acc, \m[2], \v[z]
        madd    \r, \m[3], vf00[w]
        .endm

; The same, with v.w taken as 0.
        .macro  MatrixMultiplyVector r, m, v
        mul     acc, \m[0], \v[x]
        madd    acc, \m[1], \v[y]
        madd    \r, \m[2], \v[z]
        .endm

; r applies `left`, and then `right`.
        .macro  MatrixMultiply r, left, right
        .aif    "\r" EQ "\right"
        MatrixMultiply vclsmlm, \left, \right
        MatrixCopy \r, vclsmlm
        .aelse
        MatrixMultiplyVertex \r[0], \right, \left[0]
        MatrixMultiplyVertex \r[1], \right, \left[1]
        MatrixMultiplyVertex \r[2], \right, \left[2]
        MatrixMultiplyVertex \r[3], \right, \left[3]
        .aendi
        .endm

; Takes a matrix of light directions into the space of an object that `m` turns.
        .macro  LocalizeLightMatrix r, m, light
        .aif    "\r" EQ "\light"
        LocalizeLightMatrix vclsmlm, \m, \light
        MatrixCopy \r, vclsmlm
        .aelse
        MatrixMultiplyVertex \r[0], \light, \m[0]
        MatrixMultiplyVertex \r[1], \light, \m[1]
        MatrixMultiplyVertex \r[2], \light, \m[2]
        move    \r[3], \light[3]
        .aendi
        .endm

; ---- Vectors

        .macro  VectorAdd r, a, b
        add     \r, \a, \b
        .endm

        .macro  VectorSub r, a, b
        sub     \r, \a, \b
        .endm

; Of x, y and z, into r.x.
        .macro  VectorDotProduct r, a, b
        mul.xyz vclsmlftemp, \a, \b
        add.x   vclsmlftemp, vclsmlftemp, vclsmlftemp[y]
        add.x   \r, vclsmlftemp, vclsmlftemp[z]
        .endm

; The same, sooner, but it changes ACC.
        .macro  VectorDotProductACC r, a, b
        add.x   vclsmlone, vf00, vf00[w]
        mul.xyz vclsmlftemp, \a, \b
        add.x   acc, vclsmlftemp, vclsmlftemp[y]
        madd.x  \r, vclsmlone, vclsmlftemp[z]
        .endm

; r = a x b, with w = 0
        .macro  VectorCrossProduct r, a, b
        opmula.xyz acc, \a, \b
        opmsub.xyz \r, \b, \a
        sub.w   \r, vf00, vf00
        .endm

; Makes x, y and z a unit vector. It changes Q.
        .macro  VectorNormalizeXYZ r, v
        VectorDotProduct vclsmlftemp, \v, \v
        rsqrt   q, vf00[w], vclsmlftemp[x]
        mul.xyz \r, \v, q
        .endm

; The same, with w = 0.
        .macro  VectorNormalize r, v
        VectorNormalizeXYZ \r, \v
        sub.w   \r, vf00, vf00
        .endm

; ---- From vertices to what the GS takes

; r = v / v.w
        .macro  VertexPersCorr r, v
        div     q, vf00[w], \v[w]
        mul     \r, \v, q
        .endm

; The same, but r keeps v.w; and rst = st / v.w.
        .macro  VertexPersCorrST r, rst, v, st
        div     q, vf00[w], \v[w]
        mul.xyz \r, \v, q
        move.w  \r, \v
        mul     \rst, \st, q
        .endm

        .macro  VertexFpToGsXYZ2 r, v
        ftoi4.xy \r, \v
        ftoi0.z \r, \v
        mfir.w  \r, vi00
        .endm

; Sets the bit that keeps a vertex from drawing, on top of the integer `rest`.
        .macro  vclsmlSetAdc r, rest
        iaddiu  vclsmlitemp, \rest, 0x7fff
        iaddiu  vclsmlitemp, vclsmlitemp, 1
        mfir.w  \r, vclsmlitemp
        .endm

        .macro  VertexFpToGsXYZ2Adc r, v
        VertexFpToGsXYZ2 \r, \v
        vclsmlSetAdc \r, vi00
        .endm

; v.w is the fog.
        .macro  VertexFpToGsXYZF2 r, v
        ftoi4   \r, \v
        .endm

        .macro  VertexFpToGsXYZF2Adc r, v
        ftoi4   \r, \v
        mtir    vclsmlitemp, \r[w]
        vclsmlSetAdc \r, vclsmlitemp
        .endm

        .macro  ColorFPtoGsRGBAQ r, c
        ftoi0   \r, \c
        .endm

        .macro  ColorGsRGBAQtoFP r, c
        itof0   \r, \c
        .endm

; ---- Quadwords for the GS, from constants

        .macro  vclsmlSetInteger fields, r, value
        iaddiu  vclsmlitemp, vi00, \value
        mfir.\fields \r, vclsmlitemp
        .endm

        .macro  vclsmlSetFloat field, r, value
        sub.\field \r, vf00, vf00
        loi     \value
        add.\field \r, \r, i
        .endm

        .macro  CreateGsPRIM r, prim
        vclsmlSetInteger xyzw, \r, \prim
        .endm

        .macro  CreateGsRGBA r, red, green, blue, alpha
        vclsmlSetInteger x, \r, \red
        vclsmlSetInteger y, \r, \green
        vclsmlSetInteger z, \r, \blue
        vclsmlSetInteger w, \r, \alpha
        .endm

        .macro  CreateGsUV r, u, v
        vclsmlSetInteger x, \r, \u
        vclsmlSetInteger y, \r, \v
        .endm

        .macro  CreateGsFOG r, fog
        vclsmlSetInteger w, \r, (\fog)*16
        .endm

        .macro  CreateGsSTQ r, s, t, q
        vclsmlSetFloat x, \r, \s
        vclsmlSetFloat y, \r, \t
        vclsmlSetFloat z, \r, \q
        .endm

; ---- Light and fog

        .macro  VertexLightAmb r, rgba, ambient
        mul     \r, \rgba, \ambient
        .endm

; `normals` turns a normal into how much it faces each of three lights.
        .macro  VertexLightDir3 r, rgba, normal, colors, normals
        MatrixMultiplyVertex vclsmlftemp, \normals, \normal
        max     vclsmlftemp, vclsmlftemp, vf00[x]
        MatrixMultiplyVector vclsmlftemp, \colors, vclsmlftemp
        mul     \r, \rgba, vclsmlftemp
        .endm

; The same, with colors[3] as the ambient light. It leaves r.w alone.
        .macro  VertexLightDir3Amb r, rgba, normal, colors, normals
        MatrixMultiplyVertex vclsmlftemp, \normals, \normal
        max     vclsmlftemp, vclsmlftemp, vf00[x]
        MatrixMultiplyVertex vclsmlftemp, \colors, vclsmlftemp
        mul.xyz \r, \rgba, vclsmlftemp
        .endm

; `near` and `far` are constants.
        .macro  FogSetup p, near, far
        vclsmlSetFloat x, \p, 254
        vclsmlSetFloat y, \p, 255
        vclsmlSetFloat z, \p, 255.0/((\far)-(\near))
        vclsmlSetFloat w, \p, \far
        .endm

; r.w goes from 255 at `near` to 0 at `far`.
        .macro  VertexFogLinear r, v, p
        sub.w   vclsmlftemp, \p, \v
        mul.w   vclsmlftemp, vclsmlftemp, \p[z]
        mini.w  vclsmlftemp, vclsmlftemp, \p[y]
        move.xyz \r, \v
        max.w   \r, vclsmlftemp, vf00[x]
        .endm

        .macro  VertexFogRemove v, p
        mul.w   \v, vf00, \p[y]
        .endm

; ---- A stack that grows down

        .macro  PushInteger1 sp, i1
        isubiu  \sp, \sp, 1
        isw.x   \i1, 0(\sp)
        .endm

        .macro  PushInteger2 sp, i1, i2
        PushInteger1 \sp, \i1
        isw.y   \i2, 0(\sp)
        .endm

        .macro  PushInteger3 sp, i1, i2, i3
        PushInteger2 \sp, \i1, \i2
        isw.z   \i3, 0(\sp)
        .endm

        .macro  PushInteger4 sp, i1, i2, i3, i4
        PushInteger3 \sp, \i1, \i2, \i3
        isw.w   \i4, 0(\sp)
        .endm

        .macro  PopInteger1 sp, i1
        ilw.x   \i1, 0(\sp)
        iaddiu  \sp, \sp, 1
        .endm

        .macro  PopInteger2 sp, i1, i2
        ilw.y   \i2, 0(\sp)
        PopInteger1 \sp, \i1
        .endm

        .macro  PopInteger3 sp, i1, i2, i3
        ilw.z   \i3, 0(\sp)
        PopInteger2 \sp, \i1, \i2
        .endm

        .macro  PopInteger4 sp, i1, i2, i3, i4
        ilw.w   \i4, 0(\sp)
        PopInteger3 \sp, \i1, \i2, \i3
        .endm

        .macro  PushVector sp, v
        sqd     \v, (--\sp)
        .endm

        .macro  PopVector sp, v
        lqi     \v, (\sp++)
        .endm

        .macro  PushVertex sp, v
        sqd     \v, (--\sp)
        .endm

        .macro  PopVertex sp, v
        lqi     \v, (\sp++)
        .endm

        .macro  PushMatrix sp, m
        isubiu  \sp, \sp, 4
        MatrixSave \m, 0, \sp
        .endm

; The rows come back in the order in which they went.
        .macro  PopMatrix sp, m
        MatrixLoad \m, 0, \sp
        iaddiu  \sp, \sp, 4
        .endm

; ---- Angles

        .macro  vclsmlNextTerm r, coefficient
        loi     \coefficient
        add     \r, \r, i
        mul     \r, \r, vclsmlsquare
        .endm

; r = (sin x, cos x, sin z, cos z), for radians in angle.x and angle.z
        .macro  AngleSinCos angle, r
        sub     vclsmlturns, vf00, vf00
        add.xy  vclsmlturns, vclsmlturns, \angle[x]
        add.zw  vclsmlturns, vclsmlturns, \angle[z]
        loi     0.15915494
        mul     vclsmlturns, vclsmlturns, i
        loi     0.25                            ; a sine is a cosine, a quarter turn later
        sub.xz  vclsmlturns, vclsmlturns, i
        abs     vclsmlturns, vclsmlturns
        ftoi0   vclsmlftemp, vclsmlturns
        itof0   vclsmlftemp, vclsmlftemp
        sub     vclsmlturns, vclsmlturns, vclsmlftemp
        loi     0.5                             ; the cosine of t turns is the sine of
        sub     vclsmlturns, vclsmlturns, i     ; |t - 1/2| - 1/4 turns
        abs     vclsmlturns, vclsmlturns
        loi     0.25
        sub     vclsmlturns, vclsmlturns, i
        mul     vclsmlsquare, vclsmlturns, vclsmlturns
        loi     -15.094643                      ; Taylor's series, from the last term
        mul     vclsmlftemp, vclsmlsquare, i
        vclsmlNextTerm vclsmlftemp, 42.058694
        vclsmlNextTerm vclsmlftemp, -76.705860
        vclsmlNextTerm vclsmlftemp, 81.605249
        vclsmlNextTerm vclsmlftemp, -41.341702
        loi     6.2831853
        add     vclsmlftemp, vclsmlftemp, i
        mul     \r, vclsmlftemp, vclsmlturns
        .endm

; q has length 1, and its scalar part is w.
        .macro  QuaternionToMatrix m, q
        add     vclsmltwice, \q, \q
        mul     vclsmlftemp, vclsmltwice, \q[w]
        sub.w   vclsmlftemp, vclsmlftemp, vf00
        mul.xyz \m[0], vclsmltwice, \q[x]
        mul.xyz \m[1], vclsmltwice, \q[y]
        mul.xyz \m[2], vclsmltwice, \q[z]
        add.x   \m[0], \m[0], vclsmlftemp[w]
        add.y   \m[0], \m[0], vclsmlftemp[z]
        sub.z   \m[0], \m[0], vclsmlftemp[y]
        sub.x   \m[1], \m[1], vclsmlftemp[z]
        add.y   \m[1], \m[1], vclsmlftemp[w]
        add.z   \m[1], \m[1], vclsmlftemp[x]
        add.x   \m[2], \m[2], vclsmlftemp[y]
        sub.y   \m[2], \m[2], vclsmlftemp[x]
        add.z   \m[2], \m[2], vclsmlftemp[w]
        mfir.w  \m[0], vi00
        mfir.w  \m[1], vi00
        mfir.w  \m[2], vi00
        move    \m[3], vf00
        .endm

        .macro  QuaternionMultiply r, a, b
        mul     vclsmlftemp, \a, \b
        opmula.xyz acc, \a, \b
        madd.xyz acc, \a, \b[w]
        madd.xyz acc, \b, \a[w]
        opmsub.xyz \r, \b, \a
        sub.w   \r, vclsmlftemp, vclsmlftemp[x]
        sub.w   \r, \r, vclsmlftemp[y]
        sub.w   \r, \r, vclsmlftemp[z]
        .endm

; ---- Tests

; The integer r is not 0 if dot(eye - v1, (v2 - v1) x (v3 - v1)) < 0.
        .macro  TriangleWinding r, v1, v2, v3, eye
        sub.xyz vclsmledge[0], \v2, \v1
        sub.xyz vclsmledge[1], \v3, \v1
        sub.xyz vclsmlsight, \eye, \v1
        VectorCrossProduct vclsmlftemp, vclsmledge[0], vclsmledge[1]
        VectorDotProduct vclsmlftemp, vclsmlftemp, vclsmlsight
        add.x   vf00, vclsmlftemp, vf00         ; so that -0 is not below 0
        fsand   \r, 2
        .endm

; These branch on the last float result. Bit 0 of the status says zero, and bit 1 negative.
        .macro  STATUSFLAGS_BGTZ label
        fsand   vclsmlitemp, 3
        ibeq    vclsmlitemp, vi00, \label
        .endm

        .macro  STATUSFLAGS_BLEZ label
        fsand   vclsmlitemp, 3
        ibne    vclsmlitemp, vi00, \label
        .endm

        .macro  STATUSFLAGS_BGEZ label
        fsand   vclsmlitemp, 2
        ibeq    vclsmlitemp, vi00, \label
        .endm

        .macro  STATUSFLAGS_BLTZ label
        fsand   vclsmlitemp, 2
        ibne    vclsmlitemp, vi00, \label
        .endm
