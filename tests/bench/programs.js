// Sources of any size in each language. At scale 1 each is about as long as a large example.
const repeated = (count, line) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

const c = (scale) => `#include <microcade.h>
${repeated(
  40 * scale,
  (n) => `static Gfx *box${n}(Gfx *gdl, int time) {
    int x = (${n} * 37 + time) % 300, y = ${n} * 53 % 220;
    gDPSetPrimColor(gdl++, 0, 0, x, y, ${n % 256}, 255);
    gDPFillRectangle(gdl++, x, y, x + 8, y + 8);
    return gdl;
}`,
)}
Gfx *draw(Gfx *gdl) {
    gDPSetCombineMode(gdl++, G_CC_PRIMITIVE, G_CC_PRIMITIVE);
${repeated(40 * scale, (n) => `    gdl = box${n}(gdl, mc_frame());`)}
    return gdl;
}
`;

const vcl = (scale) =>
  repeated(
    25 * scale,
    (n) => `lq a, ${n}(vi00)\nmul b, a, a\nadd b, b, a\nftoi4 b, b\nsq b, ${n + 300}(vi00)`,
  );

const rsp = (scale) =>
  `.text\n${repeated(25 * scale, (n) => `addiu $t0, $zero, ${n * 16}\nlqv $v01, 0, 0, $t0\nvadd $v02, $v01, $v01\nsqv $v02, 0, 0, $t0`)}\nbreak\n`;

const m68k = (scale) => `\tinclude "engine.asm"
Obj_Index:\tdc.l Obj_Player
${repeated(80 * scale, (n) => `Part${n}:\tmove.w obX(a0),d0\n\taddi.w #${n + 9},d0\n\tbpl.s .done\n\tneg.w d0\n.done:\trts`)}
`;

export const programs = [1, 10]
  .flatMap((scale) =>
    Object.entries({ 'main.c': c, 'main.vcl': vcl, 'main.rsp': rsp, 'main.asm': m68k }).map(
      ([file, write]) => ({
        name: `${file}, ${write(scale).split('\n').length} lines`,
        files: { [file]: write(scale) },
      }),
    ),
  )
  .sort((a, b) => Object.keys(a.files)[0].localeCompare(Object.keys(b.files)[0]));

export const swarm = `#include <microcade.h>
uObjSprite sprites[2000];
Gfx list[2000];
float x[2000], y[2000], dx[2000], dy[2000];
void init(void) {
    for (int i = 0; i < 2000; i++) x[i] = i % 300, y[i] = i % 220, dx[i] = i % 7 - 3, dy[i] = i % 5 - 2;
}
Gfx *draw(Gfx *gdl) {
    Gfx *next = list;
    for (int i = 0; i < 2000; i++) {
        x[i] += dx[i], y[i] += dy[i];
        if (x[i] < 0 || x[i] > 304) dx[i] = -dx[i];
        if (y[i] < 0 || y[i] > 224) dy[i] = -dy[i];
        sprites[i].s.objX = x[i] * 4, sprites[i].s.objY = y[i] * 4;
        gSPObjRectangle(next++, &sprites[i]);
    }
    return gdl;
}
`;

export const sineTexture = `#include <math.h>
#include <ultra64.h>
u8 texels[256][256];
Gfx *draw(Gfx *gdl) {
    for (int y = 0; y < 256; y++)
        for (int x = 0; x < 256; x++) texels[y][x] = 128 + 63 * sinf(x * 0.1f) + 63 * sinf((x + y) * 0.07f);
    return gdl;
}
`;

/** The sketch with a changed last line in its main file. */
export function edited(files, turn) {
  const name = Object.keys(files).find((each) => /\.(vcl|vsm|rsp|asm|c)$/.test(each));
  return { ...files, [name]: `${Buffer.from(files[name])}\n${' '.repeat(turn)}` };
}
