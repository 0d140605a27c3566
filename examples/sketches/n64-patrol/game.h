// What the rules in game.c share with the drawing in main.c.
#include <microcade.h>

typedef enum { NOTHING, SHOT, VISITOR, BOMB, COIN, BURST, SPARK } Kind;

// Places are those of the centre, in pixels.
typedef struct {
    Kind kind;
    float x, y, dx, dy;
    int age, tribe;
} Thing;

enum { THING_LIMIT = 200, BURST_FRAMES = 14, SPARK_FRAMES = 32 };

extern Thing ship, things[THING_LIMIT];
extern int score, lives;
extern int shielded; // frames until the ship can be hit again
extern int shaking;

void play_frame(void);
