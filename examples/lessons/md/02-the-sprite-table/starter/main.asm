        include "setup.asm"

count = 24

Sprites:
n = 0
        rept    count
        dc.w    104+128                 ; y
        dc.b    (0*4)+1                 ; size
        dc.b    (n+1)%count             ; link: the next, and 0 for the last
        dc.w    1+(n%4)*2               ; name: each slice has two tiles
        dc.w    64+(n*8)+128            ; x
n = n+1
        endr
SpritesEnd:

Main:   send    $C0000000,Colours,ColoursEnd
        send    $40200000,Tiles,TilesEnd
        send    $78000003,Sprites,SpritesEnd
        rts

        include "art.asm"
