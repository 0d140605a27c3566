// The rules. Nothing here knows about the display list.
#include "game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WAVE_FRAMES = 170, WAVE_SIZE = 7, FLOOR = 222 };

Thing ship, things[THING_LIMIT];
int score, lives, shielded, shaking;
static int ticks, is_played;

static float between(float low, float high) {
    return low + (high - low) * (rand() % 1000) / 1000;
}

static void add(Kind kind, float x, float y, float dx, float dy, int tribe) {
    for (Thing *thing = things; thing < things + THING_LIMIT; thing++)
        if (thing->kind == NOTHING) {
            *thing = (Thing){kind, x, y, dx, dy, 0, tribe};
            return;
        }
}

static void explode(const Thing *thing, int sparks) {
    add(BURST, thing->x, thing->y, 0, 0, 0);
    while (sparks--) {
        float angle = between(0, 2 * M_PI), speed = between(0.6f, 2.8f);
        add(SPARK, thing->x, thing->y, speed * cosf(angle), speed * sinf(angle),
            thing->tribe);
    }
}

static int touch(const Thing *a, const Thing *b, float reach) {
    return fabsf(a->x - b->x) < reach && fabsf(a->y - b->y) < reach;
}

static void start_game(void) {
    memset(things, 0, sizeof things);
    ship = (Thing){.x = 160, .y = 205};
    score = ticks = shielded = 0;
    lives = 3;
}

// Until someone plays, it chases whatever is lowest.
static u32 autopilot(void) {
    float x = 160, y = 0;
    for (Thing *thing = things; thing < things + THING_LIMIT; thing++)
        if ((thing->kind == VISITOR || thing->kind == COIN) && thing->y > y)
            x = thing->x + 12 * thing->dx, y = thing->y;
    return (x < ship.x - 8 ? L_JPAD : x > ship.x + 8 ? R_JPAD : 0) |
           (ticks % 48 < 20 ? A_BUTTON : 0);
}

static void fly(u32 pad) {
    ship.dx = 0.82f * ship.dx + 0.6f * (!!(pad & R_JPAD) - !!(pad & L_JPAD));
    ship.dy = 0.82f * ship.dy + 0.5f * (!!(pad & D_JPAD) - !!(pad & U_JPAD));
    ship.x = fminf(fmaxf(ship.x + ship.dx, 16), MC_WIDTH - 16);
    ship.y = fminf(fmaxf(ship.y + ship.dy, 110), FLOOR);
    if (ship.age) ship.age--; // the gun is reloading
    if (pad & A_BUTTON && !ship.age) {
        add(SHOT, ship.x, ship.y - 14, ship.dx / 4, -6, 0);
        ship.age = 10;
    }
}

// Each wave comes in single file from one side, a little faster than the last.
static void send_visitors(void) {
    int wave = ticks / WAVE_FRAMES, turn = ticks % WAVE_FRAMES;
    float side = wave % 2 ? -1 : 1, speed = fminf(1.5f + wave / 12.0f, 3);
    if (turn % 16 == 0 && turn / 16 < WAVE_SIZE)
        add(VISITOR, 160 - 172 * side, 24 + wave % 3 * 12, side * speed, 0, wave % 3);
}

static void move_visitor(Thing *visitor) {
    if (fabsf(visitor->x - 160) > 140 && (visitor->x > 160) == (visitor->dx > 0))
        visitor->dx = -visitor->dx;
    visitor->dy = 0.22f + 1.3f * cosf(visitor->age / (14.0f + 6 * visitor->tribe));
    if (rand() % 300 == 0)
        add(BOMB, visitor->x, visitor->y, (ship.x - visitor->x) / 120, 1.6f, 0);
    for (Thing *shot = things; shot < things + THING_LIMIT; shot++)
        if (shot->kind == SHOT && touch(shot, visitor, 13)) {
            explode(visitor, 12);
            if (rand() % 4 == 0) add(COIN, visitor->x, visitor->y, 0, 1.1f, 0);
            shot->kind = visitor->kind = NOTHING;
            score += 10;
            return;
        }
}

static void meet_ship(Thing *thing) {
    if (thing->kind == COIN && touch(thing, &ship, 20)) {
        thing->kind = NOTHING;
        score += 50;
    }
    if (shielded || (thing->kind != VISITOR && thing->kind != BOMB) ||
        !touch(thing, &ship, thing->kind == BOMB ? 9 : 17))
        return;
    thing->kind = NOTHING;
    explode(&ship, 40);
    lives--;
    shielded = 150;
    shaking = 20;
}

static void move(Thing *thing) {
    thing->age++;
    thing->x += thing->dx;
    thing->y += thing->dy;
    if (thing->kind == VISITOR) move_visitor(thing);
    if (thing->kind == SPARK) thing->dy += 0.07f;
    if (lives) meet_ship(thing);
    if (thing->y < -16 || thing->y > MC_HEIGHT + 16 ||
        (thing->kind == BURST && thing->age == BURST_FRAMES) ||
        (thing->kind == SPARK && thing->age == SPARK_FRAMES))
        thing->kind = NOTHING;
}

void play_frame(void) {
    if ((!lives && !shielded) || (mc_pad() && !is_played)) start_game();
    if (mc_pad()) is_played = 1;
    if (shielded) shielded--;
    if (shaking) shaking--;
    if (lives) fly(is_played ? mc_pad() : autopilot());
    send_visitors();
    ticks++;
    for (Thing *thing = things; thing < things + THING_LIMIT; thing++)
        if (thing->kind != NOTHING) move(thing);
}
