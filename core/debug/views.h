// What the debugger must know of one console. Any function may be nullptr.
#pragma once

#include "debug/json.h"
#include "debug/record.h"

typedef struct mc_debugger Debugger;

// Writes sections, with answer_table and answer_picture.
typedef struct {
    const char *title;
    void (*write)(Debugger *debugger);
} Inspector;

typedef struct {
    // The address of the colour image that the last frame showed. Null if there is only one.
    uint32_t (*shown_image)(Machine *machine);
    // Who last wrote a pixel's memory, for one that no primitive drew.
    Origin (*pixel_writer)(Machine *machine, uint32_t x, uint32_t y);
    // Adds to a list of fields, with answer_field.
    void (*decode_command)(Json *json, const CommandEvent *command);
    // Adds the equations that are in force to a list of fields.
    void (*explain_modes)(Json *json, Machine *machine);
    void (*disassemble)(Text *text, Machine *machine, Origin instruction);
    // Adds the user's names for registers, with answer_variable.
    void (*name_registers)(Json *json, Machine *machine, Origin instruction);

    // Whether a shape is one that every frame has, and the sketch has put nothing in.
    bool (*is_unused)(Machine *machine, const char *shape);
    // Takes the cycles from the steps that only wait for the next frame.
    void (*discount_waiting)(Machine *machine, FrameRecord *record);
    // Adds to a list, with answer_budget.
    void (*budgets)(Debugger *debugger, const FrameRecord *record);
    // Writes "lens", the tangents of the view's half angles, and "lights".
    void (*scene)(Json *json, Machine *machine);
    // Ends with a nullptr title.
    const Inspector *inspectors;
} ConsoleViews;

extern const ConsoleViews ps2_views, n64_views, md_views;
